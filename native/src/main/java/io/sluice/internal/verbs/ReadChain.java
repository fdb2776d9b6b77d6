package io.sluice.internal.verbs;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import io.sluice.internal.ffi.Pin;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A reusable list of READ work requests that one call posts. For one thread at a time, and gone
 * with its queue pair.
 */
public final class ReadChain {
  private static final long REQUEST = ibv_send_wr.SIZE;
  private static final long SCATTER = ibv_sge.SIZE;
  private static final long REMOTE_ADDRESS =
      ibv_send_wr.wr$offset + ibv_send_wr.wr.rdma.remote_addr$offset;

  private final int capacity;
  private final Memory requests;
  private final Memory scatters;

  // Views of the two, so that all of a request's stores share one pin.
  private final ByteBuffer requestView;
  private final ByteBuffer scatterView;
  private int size;

  public ReadChain(QueuePair owner, int capacity, MemoryRegion destination, int remoteKey) {
    Arena arena = owner.arena();
    this.capacity = capacity;
    this.requests = ibv_send_wr.allocateArray(capacity, arena);
    this.scatters = ibv_sge.allocateArray(capacity, arena);
    this.requestView = requests.asByteBuffer().order(ByteOrder.nativeOrder());
    this.scatterView = scatters.asByteBuffer().order(ByteOrder.nativeOrder());
    for (int i = 0; i < capacity; i++) {
      Memory request = ibv_send_wr.asSlice(requests, i);
      Memory scatter = ibv_sge.asSlice(scatters, i);
      ibv_sge.lkey(scatter, destination.localKey());
      ibv_send_wr.opcode(request, LibVerbs.IBV_WR_RDMA_READ);
      ibv_send_wr.sg_list(request, scatter);
      ibv_send_wr.num_sge(request, 1);
      ibv_send_wr.wr.rdma.rkey(ibv_send_wr.wr.rdma(ibv_send_wr.wr(request)), remoteKey);
    }
  }

  public int capacity() {
    return capacity;
  }

  public int size() {
    return size;
  }

  @SuppressWarnings("try")
  public void add(long remoteAddress, long localAddress, int length) {
    long request = size * REQUEST;
    long scatter = size * SCATTER;
    try (Pin pin = requests.pin()) {
      scatterView.putLong((int) (scatter + ibv_sge.addr$offset), localAddress);
      scatterView.putInt((int) (scatter + ibv_sge.length$offset), length);
      requestView.putLong((int) (request + REMOTE_ADDRESS), remoteAddress);
      requestView.putInt((int) (request + ibv_send_wr.send_flags$offset), 0);
      requestView.putLong(
          (int) (request + ibv_send_wr.next$offset), requests.address() + request + REQUEST);
    }
    size++;
  }

  /** Ends the list with the one request that signals its completion, and empties this chain. */
  Memory finish(long requestId) {
    long last = (size - 1) * REQUEST;
    requests.setLong(last + ibv_send_wr.wr_id$offset, requestId);
    requests.setInt(last + ibv_send_wr.send_flags$offset, LibVerbs.IBV_SEND_SIGNALED);
    requests.setLong(last + ibv_send_wr.next$offset, 0);
    size = 0;
    return requests;
  }
}
