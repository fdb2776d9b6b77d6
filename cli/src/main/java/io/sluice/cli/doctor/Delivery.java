package io.sluice.cli.doctor;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What became of the datagrams from one executor to another.
 *
 * @param sent how many of each size
 * @param arrived by size
 */
public record Delivery(int sent, Map<Integer, Integer> arrived) implements Serializable {
  /** Combines the sender's sizes with the receiver's counts. */
  public static Delivery of(List<Integer> sizes, Map<Integer, Integer> counts) {
    Map<Integer, Integer> arrived = new TreeMap<>();
    sizes.forEach(size -> arrived.put(size, counts.getOrDefault(size, 0)));
    return new Delivery(DatagramProbe.COUNT, arrived);
  }

  /** Empty if all of them arrived. */
  public Optional<Finding> problem(String topic) {
    int largestSent = Collections.max(arrived.keySet());
    int largest =
        arrived.keySet().stream()
            .filter(size -> arrived.getOrDefault(size, 0) > 0)
            .max(Integer::compare)
            .orElse(0);
    if (largest == 0) {
      return Optional.of(
          Finding.failure(
              topic,
              "no datagram arrived",
              "Check the route, the partition or VLAN, and for RoCE v2 that UDP port 4791 is open."));
    }
    double lost =
        1
            - arrived.entrySet().stream()
                    .filter(each -> each.getKey() <= largest)
                    .mapToInt(Map.Entry::getValue)
                    .average()
                    .orElse(0)
                / sent;
    String loss = String.format(Locale.ROOT, "%.1f%% of the datagrams were lost", 100 * lost);
    if (largest < largestSent) {
      return Optional.of(
          Finding.warning(
              topic,
              "MTU mismatch: datagrams arrive up to %d bytes, but the sender's MTU is %d"
                      .formatted(largest, largestSent)
                  + (lost > 0 ? "; below that, " + loss : ""),
              "Give both hosts, and every switch between them, the same MTU."));
    }
    return lost > 0
        ? Optional.of(
            Finding.warning(
                topic,
                loss,
                "Check cables and the ports' error counters, and on RoCE that flow control covers spark.shuffle.rdma.trafficClass."))
        : Optional.empty();
  }
}
