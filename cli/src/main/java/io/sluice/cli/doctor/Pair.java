package io.sluice.cli.doctor;

import io.sluice.internal.util.Sizes;
import io.sluice.shuffle.internal.spark.config.Settings;
import java.io.Serializable;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How one executor reads from another.
 *
 * @param transport the first that worked, as a job would choose; {@code netty} if none did
 * @param obstacles why the transports before it did not
 * @param datagrams null unless both have InfiniBand or RoCE
 */
public record Pair(
    String reader,
    String owner,
    String transport,
    double latencyMicros,
    double bytesPerSecond,
    String obstacles,
    @Nullable Delivery datagrams)
    implements Serializable {
  boolean isOneSided() {
    return !transport.equals(Settings.NETTY);
  }

  Pair with(Delivery delivery) {
    return new Pair(reader, owner, transport, latencyMicros, bytesPerSecond, obstacles, delivery);
  }

  Optional<Finding> datagramProblem() {
    return Optional.ofNullable(datagrams)
        .flatMap(delivery -> delivery.problem(reader + " -> " + owner));
  }

  String describe() {
    return !isOneSided()
        ? transport
        : String.format(
            Locale.ROOT,
            "%s %.1f us %s/s%s",
            transport,
            latencyMicros,
            Sizes.format((long) bytesPerSecond),
            datagramProblem().isPresent() ? " (lossy)" : "");
  }
}
