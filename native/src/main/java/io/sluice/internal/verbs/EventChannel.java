package io.sluice.internal.verbs;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import io.sluice.internal.linux.Descriptors;
import io.sluice.internal.linux.ErrnoException;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An rdma_cm event channel: the root from which every other object here is made. */
public final class EventChannel extends Resource {

  private final Map<Long, CmId> ids = new ConcurrentHashMap<>();

  private EventChannel(Memory channel) {
    super(channel);
  }

  public static EventChannel open() throws IOException {
    RdmaCore.load();
    EventChannel channel = new EventChannel(LibVerbs.rdma_create_event_channel());
    try {
      Descriptors.makeNonBlocking(channel.descriptor());
      return channel;
    } catch (ErrnoException e) {
      channel.close();
      throw e;
    }
  }

  /** Becomes readable when an event is waiting. */
  public int descriptor() {
    return rdma_event_channel.fd(handle());
  }

  public CmId createId() throws ErrnoException {
    return createId(LibVerbs.RDMA_PS_TCP);
  }

  public CmId createDatagramId() throws ErrnoException {
    return createId(LibVerbs.RDMA_PS_UDP);
  }

  private CmId createId(int portSpace) throws ErrnoException {
    try (Arena arena = new Arena()) {
      Memory id = arena.allocate(Long.BYTES);
      LibVerbs.rdma_create_id(handle(), id, Memory.NULL, portSpace);
      return own(id.getPointer(0));
    }
  }

  /** Takes the next event, or returns null at once if there is none. */
  public @Nullable CmEvent poll() throws ErrnoException {
    try (Arena arena = new Arena()) {
      Memory pointer = arena.allocate(Long.BYTES);
      LibVerbs.rdma_get_cm_event(handle(), pointer);
      Memory event = pointer.getPointer(0);
      try {
        return CmEvent.copyOf(event, own(rdma_cm_event.id(event)));
      } finally {
        // At once, because rdma_destroy_id waits without a deadline for acknowledgements.
        LibVerbs.rdma_ack_cm_event(event);
      }
    } catch (ErrnoException e) {
      if (e.wouldBlock()) {
        return null;
      }
      throw e;
    }
  }

  private CmId own(Memory id) {
    CmId known = ids.get(id.address());
    if (known == null) {
      known = new CmId(id, this);
      ids.put(id.address(), known);
    }
    return known;
  }

  void forget(Memory id) {
    ids.remove(id.address());
  }

  @Override
  void release(Memory channel) {
    LibVerbs.rdma_destroy_event_channel(channel);
  }
}
