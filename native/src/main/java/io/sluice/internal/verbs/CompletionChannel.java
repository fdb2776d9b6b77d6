package io.sluice.internal.verbs;

import io.sluice.internal.ffi.Memory;
import io.sluice.internal.linux.Descriptors;
import io.sluice.internal.linux.ErrnoException;

/** A descriptor that becomes readable when an armed completion queue gets an entry. */
public final class CompletionChannel extends Resource {

  private final Device device;
  private final Memory queue = arena().allocate(Long.BYTES);
  private final Memory queueContext = arena().allocate(Long.BYTES);

  private CompletionChannel(Device device) throws ErrnoException {
    super(LibVerbs.ibv_create_comp_channel(device.handle()), device);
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
    LibVerbs.ibv_ack_cq_events(queue.getPointer(0), 1);
    return true;
  }

  Device device() {
    return device;
  }

  @Override
  void release(Memory channel) {
    LibVerbs.ibv_destroy_comp_channel(channel);
  }
}
