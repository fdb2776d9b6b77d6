package io.sluice.internal.verbs;

import static java.lang.foreign.ValueLayout.ADDRESS;

import io.sluice.internal.linux.Descriptors;
import io.sluice.internal.linux.ErrnoCall;
import io.sluice.internal.linux.ErrnoException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** A descriptor that becomes readable when an armed completion queue gets an entry. */
public final class CompletionChannel extends Resource {
  private static final ErrnoCall CREATE =
      new ErrnoCall(
          "ibv_create_comp_channel",
          LibVerbs.ibv_create_comp_channel$address(),
          LibVerbs.ibv_create_comp_channel$descriptor());

  private final Device device;
  private final MemorySegment queue = Arena.ofAuto().allocate(ADDRESS);
  private final MemorySegment queueContext = Arena.ofAuto().allocate(ADDRESS);

  private CompletionChannel(Device device) throws ErrnoException {
    super(CREATE.callForPointer(device.handle()), device);
    this.device = device;
  }

  public static CompletionChannel open(Device device) throws ErrnoException {
    CompletionChannel channel = new CompletionChannel(device);
    try {
      Descriptors.makeNonBlocking(channel.descriptor());
      return channel;
    } catch (ErrnoException e) {
      channel.close();
      throw e;
    }
  }

  public int descriptor() {
    return ibv_comp_channel.fd(handle());
  }

  /** Takes and acknowledges a waiting notification, and returns whether there was one. */
  public boolean takeNotification() {
    if (LibVerbs.ibv_get_cq_event(handle(), queue, queueContext) != 0) {
      return false;
    }
    LibVerbs.ibv_ack_cq_events(queue.get(ADDRESS, 0), 1);
    return true;
  }

  Device device() {
    return device;
  }

  @Override
  void release(MemorySegment channel) {
    LibVerbs.ibv_destroy_comp_channel(channel);
  }
}
