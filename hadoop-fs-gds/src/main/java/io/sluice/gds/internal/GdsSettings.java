package io.sluice.gds.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.sluice.gds.DevicePath;
import io.sluice.gds.internal.device.ReadPlanner;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.StorageSize;

/**
 * The {@code fs.gds.*} settings that govern reads into device memory. docs/gds.md describes each.
 */
public record GdsSettings(
    List<DevicePath> paths,
    boolean strict,
    int threads,
    long splitSize,
    long mergeGap,
    long cuFileThreshold,
    long registerThreshold,
    Duration timeout) {
  private static final long MIB = 1 << 20;

  /** The parser throws for what is not allowed. */
  record Setting<T>(String key, String fallback, String allowed, Function<String, T> parser) {
    T read(Configuration conf) {
      String value = conf.get(key, fallback);
      try {
        return parser.apply(value.replaceAll("\\s", "").toLowerCase(Locale.ROOT));
      } catch (IllegalArgumentException | IllegalStateException _) {
        throw new IllegalArgumentException(
            "%s is '%s'. Allowed: %s.".formatted(key, value, allowed));
      }
    }
  }

  static final Setting<List<DevicePath>> PATHS =
      new Setting<>(
          "fs.gds.paths",
          "direct,compat,pinned",
          "a list out of direct, compat and pinned",
          text ->
              Stream.of(text.toUpperCase(Locale.ROOT).split(",", -1))
                  .map(DevicePath::valueOf)
                  .distinct()
                  .toList());
  static final Setting<Boolean> STRICT =
      new Setting<>(
          "fs.gds.strict",
          "false",
          "true or false",
          text -> Boolean.valueOf(require(text, text.matches("true|false"))));
  static final Setting<Long> THREADS =
      new Setting<>(
          "fs.gds.threads", "8", "1 to 256", text -> within(Long.parseLong(text), 1, 256));
  static final Setting<Long> SPLIT_SIZE =
      size("fs.gds.split.size", "4m", "128k to 256m", MIB / 8, 256 * MIB);
  static final Setting<Long> MERGE_GAP = size("fs.gds.merge.gap", "16k", "0 to 256m", 0, 256 * MIB);
  static final Setting<Long> CUFILE_THRESHOLD =
      size("fs.gds.cufile.threshold", "16k", "a size", 0, Long.MAX_VALUE);
  static final Setting<Long> REGISTER_THRESHOLD =
      size("fs.gds.register.threshold", "64m", "64k or more", MIB / 16, Long.MAX_VALUE);
  static final Setting<Duration> TIMEOUT =
      new Setting<>(
          "fs.gds.timeout", "60s", "100ms to 1d, in ms, s, m, h or d", GdsSettings::parseTimeout);

  static final Setting<Long> SCAN_BATCH_SIZE =
      size("fs.gds.scan.batch.size", "256m", "1k to 16g", 1024, 16384 * MIB);

  static final List<Setting<?>> ALL =
      List.of(
          PATHS,
          STRICT,
          THREADS,
          SPLIT_SIZE,
          MERGE_GAP,
          CUFILE_THRESHOLD,
          REGISTER_THRESHOLD,
          TIMEOUT,
          SCAN_BATCH_SIZE);

  /** Reads them all, or throws an {@link IllegalArgumentException} that names the one at fault. */
  public static GdsSettings of(Configuration conf) {
    List<DevicePath> paths = PATHS.read(conf);
    boolean strict = STRICT.read(conf);
    if (strict && !paths.contains(DevicePath.DIRECT)) {
      throw new IllegalArgumentException(
          "fs.gds.strict demands the direct path, which fs.gds.paths leaves out. Change one of them.");
    }
    return new GdsSettings(
        strict ? List.of(DevicePath.DIRECT) : paths,
        strict,
        THREADS.read(conf).intValue(),
        ReadPlanner.alignUp(SPLIT_SIZE.read(conf), ReadPlanner.BLOCK),
        MERGE_GAP.read(conf),
        CUFILE_THRESHOLD.read(conf),
        REGISTER_THRESHOLD.read(conf),
        TIMEOUT.read(conf));
  }

  /** No part of the record, so that scans which differ in it share their threads and buffers. */
  public static long scanBatchSize(Configuration conf) {
    return SCAN_BATCH_SIZE.read(conf);
  }

  private static Setting<Long> size(
      String key, String fallback, String allowed, long least, long most) {
    return new Setting<>(
        key,
        fallback,
        allowed,
        text -> {
          // Hadoop's parser demands a unit, and knows MB but not MiB.
          StorageSize size = StorageSize.parse(text.replaceFirst("(?<=\\d)$|ib$", "b"));
          return within((long) size.getUnit().toBytes(size.getValue()), least, most);
        });
  }

  private static Duration parseTimeout(String text) {
    long millis =
        new Configuration(false)
            .getTimeDurationHelper(
                "fs.gds.timeout",
                text.replaceFirst("(?<=\\d)$", "s").replace("min", "m"),
                MILLISECONDS);
    return Duration.ofMillis(within(millis, 100, Duration.ofDays(1).toMillis()));
  }

  private static long within(long value, long least, long most) {
    return require(value, least <= value && value <= most);
  }

  private static <T> T require(T value, boolean isAllowed) {
    if (!isAllowed) {
      throw new IllegalArgumentException();
    }
    return value;
  }
}
