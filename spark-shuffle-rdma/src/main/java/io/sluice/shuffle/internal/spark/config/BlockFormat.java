package io.sluice.shuffle.internal.spark.config;

import java.util.zip.Checksum;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.io.CompressionCodec;
import org.apache.spark.io.CompressionCodec$;
import org.apache.spark.network.shuffle.checksum.ShuffleChecksumHelper;
import org.jspecify.annotations.Nullable;

/** How this application's shuffle blocks are encoded. */
public final class BlockFormat {
  private final SparkSettings settings;
  private final @Nullable CompressionCodec codec;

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

  /** Whether a shuffle's encoded blocks can be joined, and then decoded as one. */
  public boolean concatenates(ShuffleDependency<?, ?, ?> dependency) {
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
