package io.sluice.gds.internal;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileRange;
import org.apache.hadoop.fs.VectoredReadUtils;
import org.apache.hadoop.fs.statistics.IOStatistics;
import org.apache.hadoop.fs.statistics.IOStatisticsContext;

/** What differs between Hadoop 3.3.4, which Spark 3.5 ships, and later releases. */
public final class HadoopReleases {
  public static final boolean HAS_VECTORED_READS =
      load("org.apache.hadoop.fs.FileRange").isPresent();

  private static final boolean COUNTS_BY_THREAD =
      load("org.apache.hadoop.fs.statistics.IOStatisticsContext").isPresent();
  private static final boolean SORTS_RANGES =
      load("org.apache.hadoop.fs.VectoredReadUtils").stream()
          .flatMap(type -> Arrays.stream(type.getMethods()))
          .anyMatch(method -> method.getName().equals("validateAndSortRanges"));

  private HadoopReleases() {}

  private static Optional<Class<?>> load(String name) {
    try {
      return Optional.of(Class.forName(name, false, Configuration.class.getClassLoader()));
    } catch (ClassNotFoundException ignored) {
      return Optional.empty();
    }
  }

  /** Adds a stream's counters to those of the thread that calls this. */
  public static Consumer<IOStatistics> threadCounters() {
    return COUNTS_BY_THREAD
        ? IOStatisticsContext.getCurrentIOStatisticsContext().getAggregator()::aggregate
        : unused -> {};
  }

  /** Refuses the ranges that this Hadoop's own file systems refuse. */
  public static List<? extends FileRange> validate(List<? extends FileRange> ranges)
      throws IOException {
    if (SORTS_RANGES) {
      return VectoredReadUtils.validateAndSortRanges(ranges, Optional.empty());
    }
    VectoredReadUtils.validateVectoredReadRanges(ranges);
    return ranges;
  }
}
