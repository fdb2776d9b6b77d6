package io.sluice.shuffle.internal.transport.verbs;

import io.sluice.internal.linux.ErrnoException;
import io.sluice.internal.verbs.CmId;
import io.sluice.internal.verbs.Device;
import io.sluice.internal.verbs.EventChannel;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The RDMA port that an executor uses. It is found by binding to each of the host's addresses, so
 * the host's name plays no part, and may point at another network.
 *
 * @param id bound to {@code address}; it keeps {@code device} open
 */
record Port(
    CmId id, Device device, Device.Limits limits, String interfaceName, InetAddress address) {
  private record Candidate(String interfaceName, InetAddress address) {}

  static Port find(EventChannel events, DeviceSelector selector, List<String> deviceNames)
      throws IOException {
    List<String> passedOver = new ArrayList<>();
    for (Candidate candidate : candidates()) {
      CmId id = events.createId();
      Optional<Device> device = bind(id, candidate.address);
      if (device.isPresent()) {
        Port port =
            new Port(
                id,
                device.get(),
                device.get().limits(),
                candidate.interfaceName,
                candidate.address);
        if (port.limits.portActive()
            && selector.matches(port.device.name(), port.interfaceName, port.address)) {
          return port;
        }
        passedOver.add(port + (port.limits.portActive() ? "" : " is down"));
      }
      id.close();
    }
    if (passedOver.isEmpty()) {
      throw new IOException(
          "no port of %s has an IP address that rdma_cm can use; give it one (IPoIB on InfiniBand)."
                  .formatted(String.join(", ", deviceNames))
              + " EFA has no reliable connections, and cannot be used");
    }
    throw new IOException(
        "no active port matches spark.shuffle.rdma.device='%s'; this host has %s"
            .formatted(selector, String.join(", ", passedOver)));
  }

  private static Optional<Device> bind(CmId id, InetAddress address) {
    try {
      return id.bind(new InetSocketAddress(address, 0));
    } catch (ErrnoException _) {
      return Optional.empty(); // An ordinary network interface.
    }
  }

  /** Addresses that another host could dial, IPv4 first. */
  private static List<Candidate> candidates() throws IOException {
    return NetworkInterface.networkInterfaces()
        .sorted(Comparator.comparingInt(NetworkInterface::getIndex))
        .flatMap(
            each -> each.inetAddresses().map(address -> new Candidate(each.getName(), address)))
        .filter(each -> !each.address.isLoopbackAddress())
        .filter(each -> each.address instanceof Inet4Address || !each.address.isLinkLocalAddress())
        .sorted(Comparator.comparing(each -> each.address instanceof Inet6Address))
        .toList();
  }

  @Override
  public String toString() {
    return "%s (%s, %s)".formatted(device.name(), interfaceName, address.getHostAddress());
  }
}
