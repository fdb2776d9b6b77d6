package io.sluice.internal.verbs;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import org.jspecify.annotations.Nullable;

/**
 * A copy of an asynchronous event of a device.
 *
 * @param description the event in rdma-core's words
 */
public record DeviceEvent(Kind kind, String description) {
  /** What an event means for the device's users. */
  public enum Kind {
    /** Nothing that was made on the device works any more. */
    FATAL,
    /** One of the device's ports went down, or its addresses changed. */
    PORT_CHANGE,
    /** A queue failed, and with it one connection. */
    QUEUE_ERROR,
    NOTICE
  }

  /** Takes the next event of a context whose descriptor does not block, or returns null. */
  static @Nullable DeviceEvent take(Memory context) {
    try (Arena arena = new Arena()) {
      Memory event = ibv_async_event.allocate(arena);
      if (LibVerbs.ibv_get_async_event(context, event) != 0) {
        return null;
      }
      // At once, because destroying a queue waits without a deadline for acknowledgements.
      LibVerbs.ibv_ack_async_event(event);
      int type = ibv_async_event.event_type(event);
      return new DeviceEvent(kindOf(type), LibVerbs.ibv_event_type_str(type).getString());
    }
  }

  private static Kind kindOf(int type) {
    if (type == LibVerbs.IBV_EVENT_DEVICE_FATAL) {
      return Kind.FATAL;
    } else if (type == LibVerbs.IBV_EVENT_PORT_ERR || type == LibVerbs.IBV_EVENT_GID_CHANGE) {
      return Kind.PORT_CHANGE;
    } else if (type == LibVerbs.IBV_EVENT_CQ_ERR
        || type == LibVerbs.IBV_EVENT_QP_FATAL
        || type == LibVerbs.IBV_EVENT_QP_REQ_ERR
        || type == LibVerbs.IBV_EVENT_QP_ACCESS_ERR) {
      return Kind.QUEUE_ERROR;
    }
    return Kind.NOTICE;
  }
}
