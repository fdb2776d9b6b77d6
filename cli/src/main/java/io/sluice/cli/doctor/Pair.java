package io.sluice.cli.doctor;

import io.sluice.internal.util.Sizes;
import io.sluice.shuffle.internal.conf.Settings;
import java.io.Serializable;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How one executor reads from another.
 *
 * @param transport the first that worked, as a job would choose; {@code netty} if none did
 * @param obstacles why the transports before it did not
 * @param tcp measured whichever transport comes first; null if the control port did not answer
 * @param datagrams null unless both have InfiniBand or RoCE
 */
public record Pair(
    String reader,
    String owner,
    String transport,
    double latencyMicros,
    double bytesPerSecond,
    String obstacles,
    @Nullable Speed tcp,
    @Nullable Delivery datagrams)
    implements Serializable {
  /** The time of a small read, and the rate of large ones. */
  public record Speed(double latencyMicros, double bytesPerSecond) implements Serializable {
    String describe() {
      return String.format(
          Locale.ROOT, "%.1f us %s/s", latencyMicros, Sizes.format((long) bytesPerSecond));
    }
  }

  boolean usesSluice() {
    return !transport.equals(Settings.NETTY);
  }

  boolean isOneSided() {
    return usesSluice() && !transport.equals(Settings.TCP);
  }

  Pair with(Delivery delivery) {
    return new Pair(
        reader, owner, transport, latencyMicros, bytesPerSecond, obstacles, tcp, delivery);
  }

  Optional<Finding> datagramProblem() {
    return Optional.ofNullable(datagrams)
        .flatMap(delivery -> delivery.problem(reader + " -> " + owner));
  }

  String describe() {
    if (!usesSluice()) {
      return transport;
    }
    return transport
        + " "
        + new Speed(latencyMicros, bytesPerSecond).describe()
        + (datagramProblem().isPresent() ? " (lossy)" : "")
        + (isOneSided() && tcp != null ? ", tcp " + tcp.describe() : "");
  }
}
