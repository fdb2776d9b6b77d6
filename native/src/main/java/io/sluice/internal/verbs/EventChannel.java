package io.sluice.internal.verbs;

import static java.lang.foreign.ValueLayout.ADDRESS;

import io.sluice.internal.linux.Descriptors;
import io.sluice.internal.linux.ErrnoCall;
import io.sluice.internal.linux.ErrnoException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An rdma_cm event channel: the root from which every other object here is made. */
public final class EventChannel extends Resource {
  /** Linked on first use, after {@link RdmaCore#load} has succeeded. */
  private static final class Calls {
    static final ErrnoCall CREATE =
        new ErrnoCall(
            "rdma_create_event_channel",
            LibVerbs.rdma_create_event_channel$address(),
            LibVerbs.rdma_create_event_channel$descriptor());
    static final ErrnoCall CREATE_ID =
        new ErrnoCall(
            "rdma_create_id",
            LibVerbs.rdma_create_id$address(),
            LibVerbs.rdma_create_id$descriptor());
    static final ErrnoCall GET_EVENT =
        new ErrnoCall(
            "rdma_get_cm_event",
            LibVerbs.rdma_get_cm_event$address(),
            LibVerbs.rdma_get_cm_event$descriptor());
  }

  private final Map<Long, CmId> ids = new ConcurrentHashMap<>();

  private EventChannel(MemorySegment channel) {
    super(channel);
  }

  public static EventChannel open() throws IOException {
    RdmaCore.load();
    EventChannel channel = new EventChannel(Calls.CREATE.callForPointer());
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
    return createId(LibVerbs.RDMA_PS_TCP());
  }

  public CmId createDatagramId() throws ErrnoException {
    return createId(LibVerbs.RDMA_PS_UDP());
  }

  private CmId createId(int portSpace) throws ErrnoException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment id = arena.allocate(ADDRESS);
      Calls.CREATE_ID.call(handle(), id, MemorySegment.NULL, portSpace);
      return own(id.get(LibVerbs.C_POINTER, 0));
    }
  }

  /** Takes the next event, or returns null at once if there is none. */
  public @Nullable CmEvent poll() throws ErrnoException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment pointer = arena.allocate(ADDRESS);
      Calls.GET_EVENT.call(handle(), pointer);
      MemorySegment event = pointer.get(LibVerbs.C_POINTER, 0);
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

  private CmId own(MemorySegment id) {
    CmId known = ids.get(id.address());
    if (known == null) {
      known = new CmId(id, this);
      ids.put(id.address(), known);
    }
    return known;
  }

  void forget(MemorySegment id) {
    ids.remove(id.address());
  }

  @Override
  void release(MemorySegment channel) {
    LibVerbs.rdma_destroy_event_channel(channel);
  }
}
