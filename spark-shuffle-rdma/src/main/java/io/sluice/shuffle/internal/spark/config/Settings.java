package io.sluice.shuffle.internal.spark.config;

import io.sluice.shuffle.internal.transport.shm.ShmTransport;
import io.sluice.shuffle.internal.transport.verbs.DeviceSelector;
import io.sluice.shuffle.internal.transport.verbs.VerbsTransport;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.apache.commons.lang3.BooleanUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.network.util.JavaUtils;
import scala.Tuple2;

/**
 * The {@code spark.shuffle.rdma.*} settings, checked.
 *
 * @param transports in order of preference
 * @param poolBytes empty if the user left it to Sluice
 */
public record Settings(
    List<String> transports,
    OptionalLong poolBytes,
    DeviceSelector device,
    Duration timeout,
    boolean allowPlaintext,
    boolean verifyChecksums,
    int controlPort) {
  public static final String NETTY = "netty";
  public static final String PREFIX = "spark.shuffle.rdma.";
  public static final String TRANSPORTS_KEY = PREFIX + "transports";
  public static final String POOL_SIZE_KEY = PREFIX + "pool.size";
  public static final String TIMEOUT_KEY = PREFIX + "timeout";
  public static final String ALLOW_PLAINTEXT_KEY = PREFIX + "allowPlaintext";

  private static final List<String> ALL_TRANSPORTS =
      List.of(ShmTransport.NAME, VerbsTransport.NAME, NETTY);

  private static final Setting<List<String>> TRANSPORTS =
      new Setting<>(
          TRANSPORTS_KEY,
          String.join(",", ALL_TRANSPORTS),
          "one or more of shm, verbs and netty, separated by commas",
          Settings::parseTransports);
  private static final Setting<OptionalLong> POOL_SIZE =
      new Setting<>(
          POOL_SIZE_KEY,
          "",
          "a whole number with a unit, from 64k to 1t (such as 512m or 4GB), or 0",
          Settings::parsePoolSize);
  private static final Setting<DeviceSelector> DEVICE =
      new Setting<>(
          PREFIX + "device",
          "",
          "a device name (mlx5_0), an interface name (ib0) or a CIDR (10.1.0.0/16)",
          DeviceSelector::parse);
  private static final Setting<Duration> TIMEOUT =
      new Setting<>(
          TIMEOUT_KEY,
          "30s",
          "a whole number with a unit, from 1s to 1h (such as 30s or 2min)",
          text -> Duration.ofSeconds(within(1, 3600, JavaUtils.timeStringAsSec(unspaced(text)))));
  private static final Setting<Boolean> ALLOW_PLAINTEXT = flag(ALLOW_PLAINTEXT_KEY);
  private static final Setting<Boolean> VERIFY_CHECKSUMS = flag(PREFIX + "verifyChecksums");
  private static final Setting<Integer> CONTROL_PORT =
      new Setting<>(
          PREFIX + "control.port",
          "0",
          "a port from 1024 to 65535, or 0 for any free one",
          text -> text.equals("0") ? 0 : (int) within(1024, 65535, Integer.parseInt(text)));

  static final List<Setting<?>> ALL =
      List.of(
          TRANSPORTS, POOL_SIZE, DEVICE, TIMEOUT, ALLOW_PLAINTEXT, VERIFY_CHECKSUMS, CONTROL_PORT);

  /** Reads the settings; a bad one throws with its key, its value and what is allowed. */
  public static Settings of(SparkConf conf) {
    if (VERIFY_CHECKSUMS.read(conf) && SparkSettings.of(conf).checksumAlgorithm().isEmpty()) {
      throw new IllegalArgumentException(
          "Sluice cannot start: %s is 'true'. Allowed: false, while spark.shuffle.checksum.enabled is false."
              .formatted(VERIFY_CHECKSUMS.key()));
    }
    return new Settings(
        TRANSPORTS.read(conf),
        POOL_SIZE.read(conf),
        DEVICE.read(conf),
        TIMEOUT.read(conf),
        ALLOW_PLAINTEXT.read(conf),
        VERIFY_CHECKSUMS.read(conf),
        CONTROL_PORT.read(conf));
  }

  /** A warning for each key under Sluice's prefix that it does not know. */
  public static List<String> unknownKeys(SparkConf conf) {
    List<String> known = ALL.stream().map(Setting::key).toList();
    return Arrays.stream(conf.getAll())
        .map(Tuple2::_1)
        .filter(key -> key.toLowerCase(Locale.ROOT).startsWith(PREFIX) && !known.contains(key))
        .map(
            key ->
                "Sluice ignores %s. Its settings are %s.".formatted(key, String.join(", ", known)))
        .toList();
  }

  public boolean allowsNetty() {
    return transports.contains(NETTY);
  }

  /**
   * The transports that are listed before {@code netty}, which never leaves a block to the next.
   */
  public List<String> oneSided() {
    return transports.stream().takeWhile(name -> !name.equals(NETTY)).toList();
  }

  private static List<String> parseTransports(String text) {
    List<String> names =
        Pattern.compile("[\\s,]+").splitAsStream(text.toLowerCase(Locale.ROOT)).distinct().toList();
    if (names.isEmpty() || !ALL_TRANSPORTS.containsAll(names)) {
      throw new IllegalArgumentException();
    }
    return names;
  }

  private static OptionalLong parsePoolSize(String text) {
    if (text.isEmpty()) {
      return OptionalLong.empty();
    }
    long bytes = JavaUtils.byteStringAsBytes(unspaced(text));
    return OptionalLong.of(bytes == 0 ? 0 : within(64L << 10, 1L << 40, bytes));
  }

  private static Setting<Boolean> flag(String key) {
    return new Setting<>(
        key,
        "false",
        "true or false",
        text -> BooleanUtils.toBoolean(text.toLowerCase(Locale.ROOT), "true", "false"));
  }

  private static String unspaced(String text) {
    return text.replaceFirst("\\s+(?=\\p{Alpha}+$)", "");
  }

  private static long within(long least, long most, long value) {
    if (value < least || value > most) {
      throw new IllegalArgumentException();
    }
    return value;
  }
}
