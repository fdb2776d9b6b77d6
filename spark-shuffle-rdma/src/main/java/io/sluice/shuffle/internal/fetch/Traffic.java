package io.sluice.shuffle.internal.fetch;

import static java.util.Objects.requireNonNull;

import io.sluice.internal.util.Sizes;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/** Bytes of shuffle blocks, by the way they travelled. */
public final class Traffic {
  /** The first five add up to the total. */
  public enum Counter {
    VERBS,
    SHM,
    /** An executor's own blocks, read by Sluice. */
    LOCAL,
    NETTY,
    /** Blocks on the same host, read from their files by Spark's fetcher. */
    DISK,
    /** The part of verbs and shm that went through a staging slot. */
    STAGED,
    /** The part of shm and local that came from the files instead of the ring. */
    FROM_FILES
  }

  private static final List<Counter> PATHS =
      List.of(Counter.VERBS, Counter.SHM, Counter.LOCAL, Counter.NETTY, Counter.DISK);

  private final Map<Counter, AtomicLong> bytes = new EnumMap<>(Counter.class);

  public Traffic() {
    for (Counter counter : Counter.values()) {
      bytes.put(counter, new AtomicLong());
    }
  }

  public void add(Counter counter, long count) {
    of(counter).addAndGet(count);
  }

  public long get(Counter counter) {
    return of(counter).get();
  }

  private AtomicLong of(Counter counter) {
    return requireNonNull(bytes.get(counter));
  }

  /** Moves the counts into a new object. */
  public Traffic drain() {
    Traffic drained = new Traffic();
    bytes.forEach((counter, count) -> drained.add(counter, count.getAndSet(0)));
    return drained;
  }

  public Map<String, Long> byTransport() {
    Map<String, Long> named = new LinkedHashMap<>();
    PATHS.forEach(path -> named.put(path.name().toLowerCase(Locale.ROOT), get(path)));
    return named;
  }

  public boolean isEmpty() {
    return bytes.values().stream().allMatch(count -> count.get() == 0);
  }

  public void writeTo(DataOutputStream out) throws IOException {
    for (AtomicLong count : bytes.values()) {
      out.writeLong(count.get());
    }
  }

  public void addFrom(DataInputStream in) throws IOException {
    for (AtomicLong count : bytes.values()) {
      count.addAndGet(in.readLong());
    }
  }

  @Override
  public String toString() {
    return PATHS.stream().map(this::describe).collect(Collectors.joining(", "))
        + "; not in the pool: %s staged, %s from files"
            .formatted(Sizes.format(get(Counter.STAGED)), Sizes.format(get(Counter.FROM_FILES)));
  }

  private String describe(Counter counter) {
    return counter.name().toLowerCase(Locale.ROOT) + " " + Sizes.format(get(counter));
  }
}
