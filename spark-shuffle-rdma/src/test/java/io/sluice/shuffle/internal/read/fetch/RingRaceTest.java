package io.sluice.shuffle.internal.read.fetch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sluice.internal.ffi.Memory;
import io.sluice.internal.util.Threads;
import io.sluice.shuffle.internal.conf.Verification;
import io.sluice.shuffle.internal.net.rdma.Link;
import io.sluice.shuffle.internal.net.rdma.ReadBuffer;
import io.sluice.shuffle.internal.net.rdma.ReadBuffers;
import io.sluice.shuffle.internal.net.rdma.ReadList;
import io.sluice.shuffle.internal.net.rdma.Transport;
import io.sluice.shuffle.internal.net.rdma.shm.ShmTransport;
import io.sluice.shuffle.internal.protocol.BlockBatch;
import io.sluice.shuffle.internal.protocol.BlockList;
import io.sluice.shuffle.internal.protocol.BlockRequest;
import io.sluice.shuffle.internal.protocol.ByteCounter;
import io.sluice.shuffle.internal.protocol.Placement;
import io.sluice.shuffle.internal.protocol.ShuffleInfo;
import io.sluice.shuffle.internal.protocol.SpareArrays;
import io.sluice.shuffle.internal.store.pool.Pool;
import io.sluice.shuffle.internal.store.pool.Ring;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import org.apache.spark.storage.BlockManagerId;
import org.junit.jupiter.api.Test;
import scala.Option;

/**
 * An owner writes flat out to a tiny ring, while the product's reader fetches over {@code shm} the
 * output that is about to be overwritten. Two broken protocols show that the race can be lost.
 */
class RingRaceTest {
  private static final int RING = 64 * 1024;
  private static final int OUTPUT = 8 * 1024;
  private static final int INDEX = 2 * Long.BYTES;
  private static final int OUTPUTS_IN_RING = RING / OUTPUT;
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private enum Protocol {
    SOUND,
    TAIL_UNCHECKED,
    TAIL_ADVANCED_LATE
  }

  private long accepted;
  private long lapped;
  private long wrong;
  private volatile long written;
  private volatile boolean done;

  @Test
  void noWrongByteIsAccepted() throws Exception {
    race(Protocol.SOUND, () -> accepted >= 20_000 && lapped >= 20_000);
    assertEquals(0, wrong);
  }

  @Test
  void wrongBytesAreAcceptedWithoutTheTailCheck() throws Exception {
    race(Protocol.TAIL_UNCHECKED, () -> wrong > 0);
  }

  @Test
  void wrongBytesAreAcceptedIfTheTailIsAdvancedLate() throws Exception {
    race(Protocol.TAIL_ADVANCED_LATE, () -> wrong > 0);
  }

  private void race(Protocol protocol, BooleanSupplier enough) throws Exception {
    try (Pool pool = new Pool(RING);
        ReadBuffers buffers = new ReadBuffers();
        Transport shm = new ShmTransport(pool);
        Link link = shm.connect(shm.address())) {
      Link seen = protocol == Protocol.TAIL_UNCHECKED ? withFrozenTail(link, pool) : link;
      PeerPool peer = new PeerPool(seen, pool.nonce(), null, buffers, PATIENCE);
      Future<?> writing =
          CompletableFuture.runAsync(() -> write(pool, protocol), Threads.unbounded("owner"));
      try {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (long round = 0; !enough.getAsBoolean(); round++) {
          assertTrue(
              deadline - System.nanoTime() > 0,
              () -> accepted + " accepted, " + lapped + " lapped");
          long output = written - OUTPUTS_IN_RING + round % OUTPUTS_IN_RING;
          if (output >= 0) {
            read(peer, pool, output);
          }
        }
      } finally {
        done = true;
      }
      writing.get();
    }
  }

  private void write(Pool pool, Protocol protocol) {
    for (long output = 0; !done; written = ++output) {
      if (protocol == Protocol.TAIL_ADVANCED_LATE) {
        fill(pool.segment().asSlice(pool.offsetOf(output * OUTPUT), OUTPUT), output);
        pool.ring().reserve(OUTPUT).close();
      } else {
        try (Ring.Reservation space = pool.ring().reserve(OUTPUT)) {
          fill(space.memory(), output);
        }
      }
    }
  }

  /** An index of one block, and then the block. */
  private static void fill(Memory memory, long output) {
    memory.setLong(0, 0);
    memory.setLong(Long.BYTES, Long.reverseBytes(OUTPUT - INDEX));
    for (long at = INDEX; at < OUTPUT; at += Long.BYTES) {
      memory.setLong(at, output ^ at);
    }
  }

  private void read(PeerPool peer, Pool pool, long output) throws IOException {
    long position = output * OUTPUT;
    Placement placement =
        new Placement(position, pool.offsetOf(position), INDEX, 0, OUTPUT - INDEX);
    BlockList blocks =
        new BlockList(
            BlockManagerId.apply("1", "host", 1, Option.empty()),
            new ShuffleInfo(0, 1, Verification.NONE));
    blocks.add(0, 0, 0, OUTPUT);
    BlockBatch batch =
        new PoolSource(null, null, null, ByteCounter.SHM, new SpareArrays())
            .fromRing(
                peer, BlockRequest.of(blocks, 0, 1), new MapOutput[] {new MapOutput(placement)});
    if (batch == null) {
      lapped++;
      return;
    }
    accepted++;
    ByteBuffer bytes = ByteBuffer.wrap(batch.bytes()).order(ByteOrder.LITTLE_ENDIAN);
    for (long at = INDEX; at < OUTPUT; at += Long.BYTES) {
      wrong += bytes.getLong() == (output ^ at) ? 0 : 1;
    }
  }

  /** Answers every read of the tail with its first value, so that the check passes everything. */
  private static Link withFrozenTail(Link link, Pool pool) {
    long first = pool.segment().getLong(Pool.TAIL_OFFSET);
    return new Link() {
      @Override
      public void read(ReadList ranges, ReadBuffer buffer) throws IOException {
        link.read(ranges, buffer);
        buffer.memory().setLong(ReadBuffer.DATA_BYTES, first);
      }

      @Override
      public boolean isOpen() {
        return true;
      }

      @Override
      public void close() {}
    };
  }
}
