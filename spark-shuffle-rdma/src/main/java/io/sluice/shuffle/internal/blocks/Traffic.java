package io.sluice.shuffle.internal.blocks;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.sluice.internal.util.Sizes;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts of what was read, and how. Their names are public: docs/metrics.md lists them. */
public final class Traffic {
  /** Bytes of shuffle blocks. The first six are the transports, and add up to the total. */
  public enum Counter {
    VERBS("verbs.bytes"),
    SHM("shm.bytes"),
    /** An executor's own blocks, read by Sluice. */
    LOCAL("local.bytes"),
    TCP("tcp.bytes"),
    NETTY("netty.bytes"),
    /** Blocks on the same host, read from their files by Spark's fetcher. */
    DISK("disk.bytes"),
    /** This and the next two add up to the first three. */
    HIT("pool.hitBytes"),
    OVERWRITTEN("pool.overwrittenBytes"),
    /** Of outputs that never were in the ring. */
    LEFT_OUT("pool.leftOutBytes"),
    /** The part of verbs and shm that went through a staging slot. */
    STAGED("pool.stagedBytes"),
    /** The part of shm and local that came from the files instead of the ring. */
    FROM_FILES("pool.fileBytes");

    private final String metric;

    Counter(String metric) {
      this.metric = metric;
    }

    private String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static final List<Counter> TRANSPORTS =
      List.of(Counter.VERBS, Counter.SHM, Counter.LOCAL, Counter.TCP, Counter.NETTY, Counter.DISK);
  public static final List<String> GDS_PATHS = List.of("direct", "compat", "pinned", "unknown");

  /** How many executors ran without Sluice's reader; 1 if the whole application did. */
  public static final String STOOD_ASIDE = "fallbacks.stoodAside";

  /** What Sluice's writer was given, serialized, and what it made of that. */
  public static final String RAW_BYTES = "written.rawBytes";

  public static final String WRITTEN_BYTES = "written.bytes";
  public static final String WAIT_MILLIS = "fetch.waitMillis";

  private static final List<String> FALLBACKS =
      Stream.concat(
              Stream.of(Unreadable.Reason.values()).map(Traffic::fallbackName),
              Stream.of(STOOD_ASIDE))
          .toList();

  public static final List<String> NAMES =
      Stream.of(
              Stream.of(Counter.values()).map(counter -> counter.metric),
              TRANSPORTS.stream().map(transport -> transport.label() + ".blocks"),
              TRANSPORTS.stream()
                  .filter(transport -> transport != Counter.DISK)
                  .flatMap(
                      transport ->
                          Stream.of(
                              transport.label() + ".reads", transport.label() + ".readMicros")),
              FALLBACKS.stream(),
              GDS_PATHS.stream().map(Traffic::gdsName),
              Stream.of(RAW_BYTES, WRITTEN_BYTES, WAIT_MILLIS))
          .flatMap(Function.identity())
          .toList();

  private static final Map<String, Integer> PLACES =
      NAMES.stream().collect(Collectors.toMap(Function.identity(), NAMES::indexOf));

  private final AtomicLongArray counts = new AtomicLongArray(NAMES.size());
  private final @Nullable Traffic whole;

  public Traffic() {
    this(null);
  }

  /** A part, whose counts also add to those of the whole. */
  public Traffic(@Nullable Traffic whole) {
    this.whole = whole;
  }

  private static String fallbackName(Unreadable.Reason reason) {
    return "fallbacks." + reason.label();
  }

  private static String gdsName(String path) {
    return "gds." + path + ".bytes";
  }

  private static int place(String name) {
    return requireNonNull(PLACES.get(name), name);
  }

  /** Returns what the whole had before. */
  private long add(int place, long amount) {
    long before = counts.getAndAdd(place, amount);
    return whole == null ? before : whole.add(place, amount);
  }

  public void add(String name, long amount) {
    add(place(name), amount);
  }

  public void add(Counter counter, long bytes) {
    add(counter.metric, bytes);
  }

  /** Counts a batch that a task has taken, with the blocks that end in it. */
  public void add(Batch batch) {
    batch.counters().forEach(counter -> add(counter, batch.size()));
    if (!batch.counters().isEmpty()) {
      Counter transport = batch.counters().get(0);
      addBlocks(transport, batch.rest() == 0 ? batch.count() : 0);
      if (batch.nanos() > 0) {
        addRead(transport, batch.nanos());
      }
    }
  }

  public void addBlocks(Counter transport, long blocks) {
    add(transport.label() + ".blocks", blocks);
  }

  /** Counts one batch, or one request of Spark's fetcher. */
  public void addRead(Counter transport, long nanos) {
    add(transport.label() + ".reads", 1);
    add(transport.label() + ".readMicros", NANOSECONDS.toMicros(nanos));
  }

  /** Returns whether it is the first of its kind in the whole. */
  public boolean addFallback(Unreadable.Reason reason) {
    return add(place(fallbackName(reason)), 1) == 0;
  }

  public void addGds(String path, long bytes) {
    add(gdsName(path), bytes);
  }

  /** Adds to each count, in the order of {@link #NAMES}. */
  public void addAll(long[] added) {
    for (int i = 0; i < added.length; i++) {
      add(i, added[i]);
    }
  }

  public long get(Counter counter) {
    return get(counter.metric);
  }

  public long get(String name) {
    return counts.get(place(name));
  }

  /** A copy, in the order of {@link #NAMES}. */
  public Map<String, Long> snapshot() {
    Map<String, Long> copy = new LinkedHashMap<>();
    NAMES.forEach(name -> copy.put(name, get(name)));
    return copy;
  }

  public Map<String, Long> nonZero() {
    Map<String, Long> copy = snapshot();
    copy.values().removeIf(count -> count == 0);
    return copy;
  }

  /** In the order of {@link #NAMES}. */
  public long[] values() {
    long[] values = new long[counts.length()];
    Arrays.setAll(values, counts::get);
    return values;
  }

  public Map<String, Long> byTransport() {
    Map<String, Long> named = new LinkedHashMap<>();
    TRANSPORTS.forEach(transport -> named.put(transport.label(), get(transport)));
    return named;
  }

  /** The counts of the driver's closing line. People parse it, so new parts go at its end. */
  @Override
  public String toString() {
    StringJoiner line = new StringJoiner("; ");
    line.add(
        join(TRANSPORTS.stream().filter(each -> each != Counter.TCP).map(this::describeBytes)));
    line.add(
        "not in the pool: %s staged, %s from files"
            .formatted(Sizes.format(get(Counter.STAGED)), Sizes.format(get(Counter.FROM_FILES))));
    line.add(
        "pool: %s hit, %s overwritten"
            .formatted(Sizes.format(get(Counter.HIT)), Sizes.format(get(Counter.OVERWRITTEN))));
    line.add(
        "blocks: "
            + join(TRANSPORTS.stream().filter(each -> get(each) > 0).map(this::describeBlocks)));
    line.add(
        "fallbacks: "
            + join(
                FALLBACKS.stream()
                    .filter(name -> get(name) > 0)
                    .map(name -> name.substring(name.indexOf('.') + 1) + " " + get(name))));
    line.add(
        "into GPU memory: "
            + join(
                GDS_PATHS.stream()
                    .filter(each -> get(gdsName(each)) > 0)
                    .map(each -> each + " " + Sizes.format(get(gdsName(each))))));
    if (get(Counter.TCP) > 0) {
      line.add(describeBytes(Counter.TCP));
    }
    return line.toString();
  }

  private String describeBytes(Counter transport) {
    return transport.label() + " " + Sizes.format(get(transport));
  }

  private String describeBlocks(Counter transport) {
    String name = transport.label();
    long reads = transport == Counter.DISK ? 0 : get(name + ".reads");
    return name
        + " "
        + get(name + ".blocks")
        + (reads == 0 ? "" : " at " + get(name + ".readMicros") / reads + " us a batch");
  }

  private static String join(Stream<String> parts) {
    String joined = parts.collect(Collectors.joining(", "));
    return joined.isEmpty() ? "none" : joined;
  }
}
