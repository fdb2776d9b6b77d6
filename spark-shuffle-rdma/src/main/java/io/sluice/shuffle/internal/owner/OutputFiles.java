package io.sluice.shuffle.internal.owner;

import java.nio.file.Path;

/** Finds the files that Spark committed for a map output. */
public interface OutputFiles {
  Path path(int shuffleId, long mapId, Part part);
}
