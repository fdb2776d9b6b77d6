package io.sluice.shuffle.internal.net.rdma.verbs;

import io.sluice.internal.verbs.EventChannel;
import io.sluice.internal.verbs.RdmaCore;
import io.sluice.shuffle.internal.conf.FabricOptions;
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
 * Chooses an executor's RDMA port. Ports are found by binding to each of the host's addresses, so
 * the host's name plays no part, and may point at another network.
 */
record PortFinder(FabricOptions fabric) {
  private record Candidate(String interfaceName, InetAddress address) {
    Optional<RdmaPort> bind(EventChannel events, int number) throws IOException {
      return RdmaPort.bind(events, interfaceName, new InetSocketAddress(address, number));
    }
  }

  private record Match(Candidate candidate, boolean isNear, double gigabits) {}

  /** Where executors that spread start to look for a port, if the user names none. */
  private static final int SHARED_PORT = 47_100;

  private static final int SHARED_PORTS = 4096;
  private static final int LAST_PORT = 65_535;

  /** The first of the fastest ports; or, if the user named some, the least busy of those. */
  RdmaPort best(EventChannel events) throws IOException {
    List<Match> all = matches(events, candidates());
    if (all.isEmpty()) {
      throw new IOException(
          "no port of %s has an IP address that rdma_cm can use; give it one (IPoIB on InfiniBand)."
                  .formatted(String.join(", ", RdmaCore.deviceNames()))
              + " EFA has no reliable connections, and cannot be used");
    }
    List<Match> near = all.stream().filter(Match::isNear).toList();
    List<Match> choice = fabric.device().isAny() ? firstFastest(all) : near.isEmpty() ? all : near;
    return lowestFree(events, choice, choice.size() > 1 ? SHARED_PORT : 0);
  }

  /**
   * The port that now has the address of a lost one, or else its interface. No other will do: it
   * may be slower, or on a network where the peers are not, and the executor would stay there.
   */
  RdmaPort again(EventChannel events, RdmaPort lost, int number) throws IOException {
    List<Candidate> heirs =
        candidates().stream()
            .filter(
                each ->
                    each.address.equals(lost.address())
                        || each.interfaceName.equals(lost.interfaceName()))
            .sorted(Comparator.comparing(each -> !each.address.equals(lost.address())))
            .toList();
    List<Match> matches = matches(events, heirs);
    if (matches.isEmpty()) {
      throw new IOException("no RDMA device has that address or interface");
    }
    return lowestFree(events, matches.subList(0, 1), number);
  }

  /** Not the nearest of them: hosts that choose alike end up on one network. */
  private static List<Match> firstFastest(List<Match> matches) {
    return matches.stream()
        .sorted(Comparator.comparingDouble(Match::gigabits).reversed())
        .limit(1)
        .toList();
  }

  /**
   * Takes the lowest port number that is free on any of the adapters. All executors of a host do,
   * so they fill its adapters evenly with no word between them, and a dead one frees its place.
   *
   * @param firstByDefault where to start if the user names no number; 0 for any
   */
  private RdmaPort lowestFree(EventChannel events, List<Match> choice, int firstByDefault)
      throws IOException {
    int first = fabric.port() == 0 ? firstByDefault : fabric.port();
    int last =
        Math.min(LAST_PORT, first + (fabric.port() == 0 ? SHARED_PORTS : fabric.portRetries()));
    for (int number = first; number <= last; number++) {
      for (Match match : choice) {
        Optional<RdmaPort> port = match.candidate.bind(events, number);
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
    for (RdmaPort port : survey(events, candidates(), new ArrayList<>())) {
      addresses
          .computeIfAbsent(port.key(), unused -> new ArrayList<>())
          .add(port.address().getHostAddress());
    }
    return addresses;
  }

  /**
   * One address for each usable port that the selector matches. Empty if no candidate has a device.
   *
   * @throws IOException that lists the ports, if none of them will do
   */
  private List<Match> matches(EventChannel events, List<Candidate> candidates) throws IOException {
    Map<String, Match> matches = new LinkedHashMap<>();
    List<String> passedOver = new ArrayList<>();
    for (RdmaPort port : survey(events, candidates, passedOver)) {
      String name = port.deviceName();
      if (!port.limits().portActive()) {
        passedOver.add(port + " is down");
      } else if (port.limits().maxQpRdAtom() == 0 || port.limits().maxQpInitRdAtom() == 0) {
        passedOver.add(port + " cannot READ");
      } else if (!fabric.device().matches(name, port.interfaceName(), port.address())) {
        passedOver.add(port.toString());
      } else {
        matches.putIfAbsent(
            port.key(),
            new Match(
                new Candidate(port.interfaceName(), port.address()),
                NumaAffinity.OWN.isNear(name),
                PortRates.OWN.gigabits(name, port.device().portNumber())));
      }
      port.id().close();
    }
    if (!matches.isEmpty() || passedOver.isEmpty()) {
      return List.copyOf(matches.values());
    }
    throw new IOException(
        "no active port matches spark.shuffle.rdma.device='%s'; this host has %s"
            .formatted(fabric.device(), String.join(", ", passedOver)));
  }

  /** Binds to each candidate that has a device. One broken adapter does not hide the others. */
  private static List<RdmaPort> survey(
      EventChannel events, List<Candidate> candidates, List<String> broken) {
    List<RdmaPort> ports = new ArrayList<>();
    for (Candidate candidate : candidates) {
      try {
        candidate.bind(events, 0).ifPresent(ports::add);
      } catch (IOException e) {
        broken.add(candidate.interfaceName + " (" + e.getMessage() + ")");
      }
    }
    return ports;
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
}
