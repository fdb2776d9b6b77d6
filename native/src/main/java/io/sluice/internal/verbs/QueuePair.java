package io.sluice.internal.verbs;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import io.sluice.internal.linux.ErrnoException;
import java.util.Map;

/** The reliable queue pair of a connection. Once it is closed, no READ of its can land any more. */
public final class QueuePair extends Resource {
  /**
   * What {@code ibv_query_qp} reports, for people to read. Decide nothing by it: providers leave
   * any field at 0, and siw swaps the two depths.
   */
  public record State(
      int state,
      int sendQueue,
      int readDepth,
      int responderDepth,
      int mtu,
      int ackTimeout,
      int retries,
      int trafficClass) {
    @Override
    public String toString() {
      String name =
          Map.of(0, "unreported", LibVerbs.IBV_QPS_RTS, "RTS", LibVerbs.IBV_QPS_ERR, "ERR")
              .getOrDefault(state, String.valueOf(state));
      return ("qp_state %s, max_send_wr %d, max_rd_atomic %d, max_dest_rd_atomic %d,"
              + " path_mtu %d, timeout %d, retry_cnt %d, traffic_class %d")
          .formatted(
              name, sendQueue, readDepth, responderDepth, mtu, ackTimeout, retries, trafficClass);
    }
  }

  private final CmId id;
  private final Memory postFunction;
  private final Memory refusedRequest = arena().allocate(Long.BYTES);

  public QueuePair(CmId id, ProtectionDomain domain, CompletionQueue completions, int sendQueue)
      throws ErrnoException {
    // Nothing is ever received, but some providers refuse an empty queue.
    super(
        create(id, domain, completions, LibVerbs.IBV_QPT_RC, sendQueue, 1),
        id,
        domain,
        completions);
    this.id = id;
    this.postFunction = ibv_context_ops.post_send(domain.device().operations());
  }

  static Memory create(
      CmId id,
      ProtectionDomain domain,
      CompletionQueue completions,
      int type,
      int sendQueue,
      int receiveQueue)
      throws ErrnoException {
    try (Arena arena = new Arena()) {
      Memory attributes = ibv_qp_init_attr.allocate(arena);
      ibv_qp_init_attr.qp_type(attributes, type);
      ibv_qp_init_attr.send_cq(attributes, completions.handle());
      ibv_qp_init_attr.recv_cq(attributes, completions.handle());
      Memory capacity = ibv_qp_init_attr.cap(attributes);
      ibv_qp_cap.max_send_wr(capacity, sendQueue);
      ibv_qp_cap.max_send_sge(capacity, 1);
      ibv_qp_cap.max_recv_wr(capacity, receiveQueue);
      ibv_qp_cap.max_recv_sge(capacity, 1);
      LibVerbs.rdma_create_qp(id.handle(), domain.handle(), attributes);
      return rdma_cm_id.qp(id.handle());
    }
  }

  /** Posts a chain that is not empty, and empties it. Its completion carries {@code requestId}. */
  public void post(ReadChain chain, long requestId) throws ErrnoException {
    ErrnoException.check(
        "ibv_post_send",
        ibv_context_ops.post_send.invoke(
            postFunction, handle(), chain.finish(requestId), refusedRequest));
  }

  /** Some providers refuse this, for a queue pair that works. */
  public State query() throws ErrnoException {
    int mask =
        LibVerbs.IBV_QP_STATE
            | LibVerbs.IBV_QP_AV
            | LibVerbs.IBV_QP_CAP
            | LibVerbs.IBV_QP_MAX_QP_RD_ATOMIC
            | LibVerbs.IBV_QP_MAX_DEST_RD_ATOMIC
            | LibVerbs.IBV_QP_PATH_MTU
            | LibVerbs.IBV_QP_TIMEOUT
            | LibVerbs.IBV_QP_RETRY_CNT;
    try (Arena arena = new Arena()) {
      Memory attributes = ibv_qp_attr.allocate(arena);
      ErrnoException.check(
          "ibv_query_qp",
          LibVerbs.ibv_query_qp(handle(), attributes, mask, ibv_qp_init_attr.allocate(arena)));

      return new State(
          ibv_qp_attr.qp_state(attributes),
          ibv_qp_cap.max_send_wr(ibv_qp_attr.cap(attributes)),
          Byte.toUnsignedInt(ibv_qp_attr.max_rd_atomic(attributes)),
          Byte.toUnsignedInt(ibv_qp_attr.max_dest_rd_atomic(attributes)),
          Device.mtuBytes(ibv_qp_attr.path_mtu(attributes)),
          ibv_qp_attr.timeout(attributes),
          ibv_qp_attr.retry_cnt(attributes),
          Byte.toUnsignedInt(
              ibv_global_route.traffic_class(ibv_ah_attr.grh(ibv_qp_attr.ah_attr(attributes)))));
    }
  }

  @Override
  void release(Memory queuePair) {
    LibVerbs.rdma_disconnect(id.handle()); // Fails harmlessly if there is no connection.
    LibVerbs.rdma_destroy_qp(id.handle());
  }
}
