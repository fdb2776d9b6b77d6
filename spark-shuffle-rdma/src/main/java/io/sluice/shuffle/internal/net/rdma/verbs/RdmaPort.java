package io.sluice.shuffle.internal.net.rdma.verbs;

import io.sluice.internal.linux.ErrnoException;
import io.sluice.internal.verbs.CmId;
import io.sluice.internal.verbs.Device;
import io.sluice.internal.verbs.DeviceEvent;
import io.sluice.internal.verbs.DeviceEvents;
import io.sluice.internal.verbs.EventChannel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An RDMA port, under one of its IP addresses.
 *
 * @param id bound to {@code address}. It keeps {@code device} and {@code events} open; the other
 *     fields outlast it.
 */
record RdmaPort(
    CmId id,
    Device device,
    DeviceEvents events,
    Device.Limits limits,
    String deviceName,
    boolean isIwarp,
    String interfaceName,
    InetAddress address) {
  private static final Logger LOG = LoggerFactory.getLogger(RdmaPort.class);

  /**
   * Binds a new id. Empty for an ordinary network interface, or a port number that is taken.
   *
   * @throws IOException if the address has a device that does not answer
   */
  static Optional<RdmaPort> bind(
      EventChannel channel, String interfaceName, InetSocketAddress local) throws IOException {
    CmId id = channel.createId();
    Device device;
    try {
      device = id.bind(local).orElse(null);
    } catch (ErrnoException ignored) {
      device = null;
    }
    if (device == null) {
      id.close();
      return Optional.empty();
    }
    try {
      InetAddress address = local.getAddress();
      DeviceEvents events = DeviceEvents.subscribe(device, address);
      return Optional.of(
          new RdmaPort(
              id,
              device,
              events,
              device.limits(),
              device.name(),
              device.isIwarp(),
              interfaceName,
              address));
    } catch (IOException e) {
      id.close();
      throw e;
    }
  }

  /**
   * Takes the device's asynchronous events.
   *
   * @throws IOException if one of them has made this port useless
   */
  void checkEvents() throws IOException {
    for (DeviceEvent event; (event = events.poll()) != null; ) {
      switch (event.kind()) {
        case FATAL -> throw new IOException("the device reports '" + event.description() + "'");
        case PORT_CHANGE -> checkUsable(); // It may be about another port, or be over already.
        case QUEUE_ERROR -> LOG.warn("A connection on {} failed: {}", this, event.description());
        case NOTICE -> LOG.debug("{} reports: {}", this, event.description());
      }
    }
  }

  private void checkUsable() throws IOException {
    if (!device.limits().portActive()) {
      throw new IOException("the port is down");
    }
    if (NetworkInterface.getByInetAddress(address) == null) {
      throw new IOException("its IP address is gone");
    }
  }

  /** As in {@code mlx5_0/1}. */
  String key() {
    return deviceName + "/" + device.portNumber();
  }

  @Override
  public String toString() {
    return "%s (%s, %s)".formatted(deviceName, interfaceName, address.getHostAddress());
  }
}
