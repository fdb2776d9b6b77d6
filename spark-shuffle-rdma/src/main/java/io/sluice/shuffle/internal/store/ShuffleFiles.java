package io.sluice.shuffle.internal.store;

import io.sluice.shuffle.internal.conf.SparkSettings;
import io.sluice.shuffle.internal.protocol.OutputPart;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.apache.spark.network.shuffle.ExecutorDiskUtils;
import org.apache.spark.network.shuffle.checksum.ShuffleChecksumHelper;
import org.apache.spark.shuffle.IndexShuffleBlockResolver;
import org.apache.spark.storage.BlockManager;
import org.apache.spark.storage.ShuffleChecksumBlockId;
import org.apache.spark.storage.ShuffleDataBlockId;
import org.apache.spark.storage.ShuffleIndexBlockId;

/** Spark's names for shuffle files, in the directories of this executor or of a neighbour. */
public final class ShuffleFiles {
  private final BlockManager blockManager;
  private final String checksumAlgorithm;

  public ShuffleFiles(SparkEnv env) {
    blockManager = env.blockManager();
    checksumAlgorithm = env.conf().get(SparkSettings.ENTRIES.SHUFFLE_CHECKSUM_ALGORITHM());
  }

  public List<String> ownDirectories() {
    return Arrays.stream(blockManager.diskBlockManager().localDirs())
        .map(File::getAbsolutePath)
        .toList();
  }

  public OutputFiles in(List<String> directories) {
    String[] roots = directories.toArray(String[]::new);
    int subdirectories = blockManager.subDirsPerLocalDir();
    return (shuffleId, mapId, part) ->
        Path.of(ExecutorDiskUtils.getFilePath(roots, subdirectories, name(shuffleId, mapId, part)));
  }

  private String name(int shuffleId, long mapId, OutputPart part) {
    int none = IndexShuffleBlockResolver.NOOP_REDUCE_ID();
    return switch (part) {
      case INDEX -> new ShuffleIndexBlockId(shuffleId, mapId, none).name();
      case DATA -> new ShuffleDataBlockId(shuffleId, mapId, none).name();
      case CHECKSUMS ->
          ShuffleChecksumHelper.getChecksumFileName(
              new ShuffleChecksumBlockId(shuffleId, mapId, none).name(), checksumAlgorithm);
    };
  }
}
