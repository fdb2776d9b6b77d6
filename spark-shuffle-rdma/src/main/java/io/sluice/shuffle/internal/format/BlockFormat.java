package io.sluice.shuffle.internal.format;

import io.sluice.shuffle.internal.conf.SparkSettings;
import io.sluice.shuffle.internal.shim.ForeignReaders;
import java.util.Optional;
import java.util.Set;
import java.util.zip.Checksum;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.io.CompressionCodec;
import org.apache.spark.io.CompressionCodec$;
import org.apache.spark.network.shuffle.checksum.ShuffleChecksumHelper;
import org.apache.spark.serializer.Serializer;
import org.jspecify.annotations.Nullable;

/** How this application's shuffle blocks are encoded. */
public final class BlockFormat {
  /** By name, since an application may lack Spark SQL. */
  private static final Set<String> SPARKS_OWN =
      Set.of(
          "org.apache.spark.serializer.KryoSerializer",
          "org.apache.spark.sql.execution.UnsafeRowSerializer",
          "org.apache.spark.io.LZ4CompressionCodec",
          "org.apache.spark.io.LZFCompressionCodec",
          "org.apache.spark.io.SnappyCompressionCodec",
          "org.apache.spark.io.ZStdCompressionCodec");

  private final SparkSettings settings;
  private final @Nullable CompressionCodec codec;
  private final Optional<RowFormat> rows = RowFormat.forSql();

  /** Call it from a task: a custom codec may come in a jar that arrives with the first one. */
  public BlockFormat(SparkSettings settings) {
    this.settings = settings;
    this.codec =
        settings
            .codec()
            .map(name -> CompressionCodec$.MODULE$.createCodec(settings.conf(), name))
            .orElse(null);
  }

  public SparkSettings settings() {
    return settings;
  }

  public @Nullable CompressionCodec codec() {
    return codec;
  }

  /** A quicker way to a shuffle's records than its serializer, if there is one. */
  public Optional<RowFormat> shortCut(ShuffleDependency<?, ?, ?> dependency) {
    return rows.filter(format -> format.replaces(dependency.serializer()));
  }

  /**
   * Whether the shuffle's records are rows, the driver has chosen to pack those, and all can
   * unpack.
   */
  public boolean packs(ShuffleDependency<?, ?, ?> dependency) {
    return settings.packsRows()
        && shortCut(dependency).isPresent()
        && !ForeignReaders.mayRead(dependency);
  }

  /**
   * Whether a shuffle's encoded blocks can be joined, and then decoded as one. Of other serializers
   * and codecs Spark tests that claim only at times, so they may rely on a stream for each block.
   */
  public boolean concatenates(ShuffleDependency<?, ?, ?> dependency) {
    return relocates(dependency.serializer()) && !settings.encrypted() && codecConcatenates();
  }

  /** Whether records of one stream can be moved apart, and those of several joined. */
  public static boolean relocates(Serializer serializer) {
    return SPARKS_OWN.contains(serializer.getClass().getName())
        && serializer.supportsRelocationOfSerializedObjects();
  }

  /** Whether compressed streams can be joined, and then decompressed as one. */
  public boolean codecConcatenates() {
    return codec == null || SPARKS_OWN.contains(codec.getClass().getName());
  }

  /** Spark's own rule for joining blocks. */
  public boolean claimsToConcatenate(ShuffleDependency<?, ?, ?> dependency) {
    return dependency.serializer().supportsRelocationOfSerializedObjects()
        && !settings.encrypted()
        && (codec == null
            || CompressionCodec$.MODULE$.supportsConcatenationOfSerializedStreams(codec));
  }

  public @Nullable Checksum newChecksum() {
    return settings
        .checksumAlgorithm()
        .map(ShuffleChecksumHelper::getChecksumByAlgorithm)
        .orElse(null);
  }
}
