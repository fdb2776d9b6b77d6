package io.sluice.gds.internal.device;

import io.sluice.gds.DeviceRange;
import io.sluice.internal.cufile.CuFileBatch;
import io.sluice.internal.ffi.Memory;
import java.io.IOException;
import java.util.List;

/**
 * A piece of a transfer, for one worker. It may leave copies in the lane's stream, which the worker
 * then waits for.
 */
sealed interface Step {
  void run(Source source, Lane lane) throws IOException;

  /**
   * Reads into the pinned buffer, side by side, so that each read's copies overlap the next read.
   */
  record Pinned(List<Read> reads) implements Step {
    @Override
    public void run(Source source, Lane lane) throws IOException {
      Memory free = lane.pinned();
      for (Read read : reads) {
        source.readToHost(read.offset(), free.asSlice(0, read.length()));
        for (DeviceRange part : read.parts()) {
          lane.stream()
              .copyToDevice(
                  free.asSlice(part.offset() - read.offset(), part.length()), part.address());
        }
        free = free.asSlice(read.length());
      }
    }
  }

  /**
   * A cuFile read straight to its one target, which lies in the buffer that starts at {@code base}.
   */
  record InPlace(Read read, long base) implements Step {
    @Override
    public void run(Source source, Lane lane) throws IOException {
      source.readToDevice(read, base, read.parts().get(0).address() - base);
    }
  }

  /** A cuFile read into the large bounce buffer. */
  record Bounced(Read read) implements Step {
    @Override
    public void run(Source source, Lane lane) throws IOException {
      long buffer = lane.bounce().large();
      source.readToDevice(read, buffer, 0);
      scatter(read, buffer, lane);
    }
  }

  /** Small cuFile reads, in one batch, into the bounce slots. */
  record Batched(List<Read> reads) implements Step {
    @Override
    public void run(Source source, Lane lane) throws IOException {
      CuFileBatch batch = reads.size() > 1 ? source.readTogether(reads, lane.bounce()) : null;
      Bounce bounce = lane.bounce(); // Another one, if the batch has failed.
      for (int i = 0; i < reads.size(); i++) {
        // A single read finishes a short one, and tells why a failed one failed.
        if (batch == null || batch.count(i) < reads.get(i).needed()) {
          source.readToDevice(reads.get(i), bounce.slot(i), 0);
        }
        scatter(reads.get(i), bounce.slot(i), lane);
      }
    }
  }

  private static void scatter(Read read, long buffer, Lane lane) throws IOException {
    for (DeviceRange part : read.parts()) {
      lane.stream()
          .copyOnDevice(buffer + (part.offset() - read.offset()), part.address(), part.length());
    }
  }
}
