package io.sluice.internal.verbs;

import io.sluice.internal.ffi.Memory;
import io.sluice.internal.linux.ErrnoException;
import java.io.IOException;

/** A completion queue, for one thread at a time. */
public final class CompletionQueue extends Resource {
  /** What {@link #poll} returns for an empty queue; never use it as a request id. */
  public static final long EMPTY = -1;

  private final Memory pollFunction;
  private final Memory notifyFunction;
  private final Memory completion = ibv_wc.allocate(arena());

  public CompletionQueue(CompletionChannel channel, int entries) throws ErrnoException {
    super(
        LibVerbs.ibv_create_cq(
            channel.device().handle(), entries, Memory.NULL, channel.handle(), 0),
        channel);
    pollFunction = ibv_context_ops.poll_cq(channel.device().operations());
    notifyFunction = ibv_context_ops.req_notify_cq(channel.device().operations());
  }

  /**
   * Takes one completion.
   *
   * @return its request's id, or {@link #EMPTY}
   * @throws IOException if the request failed, which ends its connection
   */
  public long poll() throws IOException {
    int count = ibv_context_ops.poll_cq.invoke(pollFunction, handle(), 1, completion);
    if (count == 0) {
      return EMPTY;
    }
    if (count < 0) {
      throw new IOException("ibv_poll_cq returned " + count);
    }
    int status = ibv_wc.status(completion);
    if (status != LibVerbs.IBV_WC_SUCCESS) {
      throw new IOException(
          "a request failed with '%s' (vendor error 0x%x)"
              .formatted(
                  LibVerbs.ibv_wc_status_str(status).getString(), ibv_wc.vendor_err(completion)));
    }
    return ibv_wc.wr_id(completion);
  }

  /** The bytes that the last completion received. */
  int lastLength() {
    return ibv_wc.byte_len(completion);
  }

  /** Asks for one notification. Poll again afterwards: earlier entries do not cause one. */
  public void arm() throws ErrnoException {
    ErrnoException.check(
        "ibv_req_notify_cq", ibv_context_ops.req_notify_cq.invoke(notifyFunction, handle(), 0));
  }

  @Override
  void release(Memory queue) {
    LibVerbs.ibv_destroy_cq(queue);
  }
}
