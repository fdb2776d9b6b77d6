package io.sluice.internal.verbs;

import io.sluice.internal.ffi.Memory;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Collection;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** One user's copy of a device's asynchronous events. It ends when its {@link Device} is closed. */
public final class DeviceEvents extends Resource {
  private final Collection<DeviceEvents> subscribers;
  private final Queue<DeviceEvent> waiting = new ConcurrentLinkedQueue<>();

  DeviceEvents(Device device, Collection<DeviceEvents> subscribers) {
    super(device.handle(), device);
    this.subscribers = subscribers;
  }

  /**
   * Subscribes to a device that was found at a local address. Do so before making anything else on
   * it: once the device is being removed, and has no subscriber left, this process lets go of it.
   */
  public static DeviceEvents subscribe(Device device, InetAddress address) throws IOException {
    return DeviceWatch.get().subscribe(device, address);
  }

  /** Takes the next event, or returns null at once if there is none. */
  public @Nullable DeviceEvent poll() {
    return waiting.poll();
  }

  void deliver(DeviceEvent event) {
    waiting.add(event);
  }

  @Override
  void release(Memory context) {
    subscribers.remove(this);
  }
}
