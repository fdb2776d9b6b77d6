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
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  private record Match(Candidate candidate, boolean isNear) {}

  /** Where executors that spread start to look for a port, if the user names none. */
  private static final int SHARED_PORT = 47_100;

  private static final int SHARED_PORTS = 4096;
  private static final int LAST_PORT = 65_535;

  /**
   * Takes the lowest port number that is free on any matching adapter. All executors of a host do,
   * so they fill its adapters evenly with no word between them, and a dead one frees its place.
   */
  static Port find(EventChannel events, Fabric fabric, List<String> deviceNames)
      throws IOException {
    List<Match> all = matches(events, fabric.device(), deviceNames);
    List<Match> near = all.stream().filter(Match::isNear).toList();
    List<Match> choice = fabric.device().isAny() ? all.subList(0, 1) : near.isEmpty() ? all : near;
    int first = fabric.port() == 0 && choice.size() > 1 ? SHARED_PORT : fabric.port();
    int last =
        Math.min(LAST_PORT, first + (fabric.port() == 0 ? SHARED_PORTS : fabric.portRetries()));
    for (int number = first; number <= last; number++) {
      for (Match match : choice) {
        Optional<Port> port = bind(events, match.candidate, number);
        if (port.isPresent()) {
          return port.get();
        }
      }
    }
    throw new IOException(
        "the ports %d to %d are taken; change spark.shuffle.rdma.port, or raise spark.port.maxRetries"
            .formatted(first, last));
  }

  /** The addresses that rdma_cm can use, by device and port number, as in {@code mlx5_0/1}. */
  static Map<String, List<String>> addresses(EventChannel events) throws IOException {
    Map<String, List<String>> addresses = new HashMap<>();
    for (Candidate candidate : candidates()) {
      bind(events, candidate, 0)
          .ifPresent(
              port ->
                  addresses
                      .computeIfAbsent(port.key(), _ -> new ArrayList<>())
                      .add(candidate.address.getHostAddress()));
    }
    return addresses;
  }

  private String key() {
    return device.name() + "/" + device.portNumber();
  }

  /** One address for each active port that the selector matches; at least one. */
  private static List<Match> matches(
      EventChannel events, DeviceSelector selector, List<String> deviceNames) throws IOException {
    Map<String, Match> matches = new LinkedHashMap<>();
    List<String> passedOver = new ArrayList<>();
    for (Candidate candidate : candidates()) {
      Port port = bind(events, candidate, 0).orElse(null);
      if (port != null) {
        String name = port.device.name();
        if (port.limits.portActive() && selector.matches(name, port.interfaceName, port.address)) {
          matches.putIfAbsent(port.key(), new Match(candidate, Affinity.OWN.isNear(name)));
        } else {
          passedOver.add(port + (port.limits.portActive() ? "" : " is down"));
        }
        port.id.close();
      }
    }
    if (!matches.isEmpty()) {
      return List.copyOf(matches.values());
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

  private static Optional<Port> bind(EventChannel events, Candidate candidate, int number)
      throws IOException {
    CmId id = events.createId();
    Optional<Device> device;
    try {
      device = id.bind(new InetSocketAddress(candidate.address, number));
    } catch (ErrnoException _) {
      device = Optional.empty(); // An ordinary network interface, or a number that is taken.
    }
    if (device.isEmpty()) {
      id.close();
      return Optional.empty();
    }
    return Optional.of(
        new Port(
            id, device.get(), device.get().limits(), candidate.interfaceName, candidate.address));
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
