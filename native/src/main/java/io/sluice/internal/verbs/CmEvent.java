package io.sluice.internal.verbs;

import io.sluice.internal.ffi.Memory;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A copy of an rdma_cm event.
 *
 * @param id for a connect request, a new id that the receiver must accept or close
 * @param description the event's name in rdma-core, and its status
 * @param isRemoval whether it ended because the kernel is removing the id's device
 * @param destination where the peer takes datagrams, once an id for those is established
 */
public record CmEvent(
    Kind kind,
    CmId id,
    ByteBuffer privateData,
    String description,
    boolean isRemoval,
    Datagrams.@Nullable Destination destination) {
  /** What an event means for its id. */
  public enum Kind {
    ADDRESS_RESOLVED,
    ROUTE_RESOLVED,
    CONNECT_REQUEST,
    ESTABLISHED,
    /**
     * A disconnect, a rejection, an error, or a lost device or address: the id is of no more use.
     */
    ENDED
  }

  static CmEvent copyOf(Memory event, CmId id) {
    int type = rdma_cm_event.event(event);
    Kind kind = kindOf(type);
    byte[] privateData = {};
    Memory parameters = rdma_cm_event.param.conn(rdma_cm_event.param(event));
    if (kind == Kind.CONNECT_REQUEST && rdma_conn_param.private_data(parameters).address() != 0) {
      int length = Byte.toUnsignedInt(rdma_conn_param.private_data_len(parameters));
      privateData = rdma_conn_param.private_data(parameters).asSlice(0, length).toArray();
    }
    String name = LibVerbs.rdma_event_str(type).getString();
    return new CmEvent(
        kind,
        id,
        ByteBuffer.wrap(privateData),
        name + ", status " + rdma_cm_event.status(event),
        type == LibVerbs.RDMA_CM_EVENT_DEVICE_REMOVAL,
        kind == Kind.ESTABLISHED && id.isForDatagrams()
            ? new Datagrams.Destination(rdma_cm_event.param.ud(rdma_cm_event.param(event)))
            : null);
  }

  private static Kind kindOf(int type) {
    if (type == LibVerbs.RDMA_CM_EVENT_ADDR_RESOLVED) {
      return Kind.ADDRESS_RESOLVED;
    } else if (type == LibVerbs.RDMA_CM_EVENT_ROUTE_RESOLVED) {
      return Kind.ROUTE_RESOLVED;
    } else if (type == LibVerbs.RDMA_CM_EVENT_CONNECT_REQUEST) {
      return Kind.CONNECT_REQUEST;
    } else if (type == LibVerbs.RDMA_CM_EVENT_ESTABLISHED) {
      return Kind.ESTABLISHED;
    }
    return Kind.ENDED;
  }
}
