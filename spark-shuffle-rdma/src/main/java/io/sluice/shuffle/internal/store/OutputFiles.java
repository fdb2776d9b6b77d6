package io.sluice.shuffle.internal.store;

import io.sluice.shuffle.internal.protocol.OutputPart;
import java.nio.file.Path;

/** Finds the files that Spark committed for a map output. */
public interface OutputFiles {
  Path path(int shuffleId, long mapId, OutputPart part);
}
