package io.sluice.internal.verbs;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** A reusable list of READ work requests that one call posts. For one thread at a time. */
public final class ReadChain {
  private static final long REQUEST = ibv_send_wr.sizeof();
  private static final long SCATTER = ibv_sge.sizeof();
  private static final long REMOTE_ADDRESS =
      ibv_send_wr.wr$offset() + ibv_send_wr.wr.rdma.remote_addr$offset();

  private final int capacity;
  private final MemorySegment requests;
  private final MemorySegment scatters;
  private int size;

  public ReadChain(int capacity, MemoryRegion destination, int remoteKey) {
    Arena arena = Arena.ofAuto();
    this.capacity = capacity;
    this.requests = ibv_send_wr.allocateArray(capacity, arena);
    this.scatters = ibv_sge.allocateArray(capacity, arena);
    for (int i = 0; i < capacity; i++) {
      MemorySegment request = ibv_send_wr.asSlice(requests, i);
      MemorySegment scatter = ibv_sge.asSlice(scatters, i);
      ibv_sge.lkey(scatter, destination.localKey());
      ibv_send_wr.opcode(request, LibVerbs.IBV_WR_RDMA_READ());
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

  public void add(long remoteAddress, long localAddress, int length) {
    long request = size * REQUEST;
    long scatter = size * SCATTER;
    scatters.set(JAVA_LONG, scatter + ibv_sge.addr$offset(), localAddress);
    scatters.set(JAVA_INT, scatter + ibv_sge.length$offset(), length);
    requests.set(JAVA_LONG, request + REMOTE_ADDRESS, remoteAddress);
    requests.set(JAVA_INT, request + ibv_send_wr.send_flags$offset(), 0);
    requests.set(
        JAVA_LONG, request + ibv_send_wr.next$offset(), requests.address() + request + REQUEST);
    size++;
  }

  /** Ends the list with the one request that signals its completion, and empties this chain. */
  MemorySegment finish(long requestId) {
    long last = (size - 1) * REQUEST;
    requests.set(JAVA_LONG, last + ibv_send_wr.wr_id$offset(), requestId);
    requests.set(JAVA_INT, last + ibv_send_wr.send_flags$offset(), LibVerbs.IBV_SEND_SIGNALED());
    requests.set(JAVA_LONG, last + ibv_send_wr.next$offset(), 0);
    size = 0;
    return requests;
  }
}
