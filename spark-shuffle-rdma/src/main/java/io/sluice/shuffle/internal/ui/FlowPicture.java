package io.sluice.shuffle.internal.ui;

import static io.sluice.shuffle.internal.ui.Html.text;

import io.sluice.shuffle.SluiceMetrics;
import io.sluice.shuffle.SluiceMetrics.Flow;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.spark.util.Utils;

/** A grid of who read from whom, in which a slow executor is a dark row or column. */
final class FlowPicture {
  private static final double SLOW = 3;

  /** Less says little: a few reads may have met a pause, and nobody waits for quicker ones. */
  private static final long LEAST_READS = 100;

  private static final long LEAST_MICROS = 2000;

  private final SluiceMetrics metrics;
  private final List<String> executors;

  FlowPicture(SluiceMetrics metrics) {
    this.metrics = metrics;
    this.executors =
        metrics.flows().stream()
            .flatMap(flow -> Stream.of(flow.reader(), flow.owner()))
            .distinct()
            .sorted(
                Comparator.comparing(String::isEmpty)
                    .thenComparingDouble(id -> -latency(involving(id))))
            .toList();
  }

  private static Predicate<Flow> involving(String id) {
    return flow -> flow.reader().equals(id) || flow.owner().equals(id);
  }

  private long sum(Predicate<Flow> chosen, ToLongFunction<Flow> count) {
    return metrics.flows().stream().filter(chosen).mapToLong(count).sum();
  }

  private double latency(Predicate<Flow> chosen) {
    return (double) sum(chosen, Flow::readMicros) / Math.max(1, sum(chosen, Flow::reads));
  }

  /** Its id and host. Of two executors neither can be blamed. */
  Optional<String> slowExecutor() {
    return executors.stream()
        .findFirst()
        .filter(
            id -> {
              Predicate<Flow> its = involving(id);
              return sum(its, Flow::reads) >= LEAST_READS
                  && sum(its.negate(), Flow::reads) >= LEAST_READS
                  && latency(its) > Math.max(LEAST_MICROS, SLOW * latency(its.negate()));
            })
        .map(this::label);
  }

  private String label(String id) {
    SluiceMetrics.Executor executor = metrics.executors().get(id);
    return id.isEmpty() ? "all others" : executor == null ? id : id + " on " + executor.host();
  }

  Html html() {
    if (executors.isEmpty()) {
      return text("");
    }
    double usual =
        Math.max(
            1,
            metrics.flows().stream()
                .mapToDouble(FlowPicture::mean)
                .sorted()
                .toArray()[(metrics.flows().size() - 1) / 2]);
    Html header =
        Html.join(
            Stream.concat(
                    Stream.of("reader \\ owner"),
                    executors.stream().map(id -> id.isEmpty() ? "others" : id))
                .map(name -> text(name).in("th")));
    Stream<Html> rows =
        executors.stream()
            .map(
                reader ->
                    Html.join(
                            text(label(reader)).in("th"),
                            Html.join(executors.stream().map(owner -> cell(reader, owner, usual))))
                        .in("tr"));
    return Html.join(
        text("Between executors").in("h4"),
        text("Each cell has the mean latency of a batch and the bytes that Sluice read, and is redder the slower it is than the median cell. The slowest executors come first; beyond 15, the others count as one.")
            .in("p"),
        Html.join(header.in("tr"), Html.join(rows))
            .in(
                "table",
                "id",
                "sluice-flows",
                "class",
                "table table-bordered table-sm w-auto",
                "style",
                "font-size:11px;white-space:nowrap"));
  }

  private static double mean(Flow flow) {
    return (double) flow.readMicros() / Math.max(1, flow.reads());
  }

  private Html cell(String reader, String owner, double usual) {
    return metrics.flows().stream()
        .filter(flow -> flow.reader().equals(reader) && flow.owner().equals(owner))
        .findFirst()
        .map(
            flow ->
                text(String.format(
                        Locale.ROOT,
                        "%,.2f ms\n%s",
                        mean(flow) / 1000,
                        Utils.bytesToString(flow.bytes())))
                    .in(
                        "td",
                        "style",
                        String.format(
                            Locale.ROOT,
                            "background:rgba(213,60,0,%.2f)",
                            Math.min(0.7, Math.max(0, (mean(flow) / usual - 1) / 6)))))
        .orElse(text("").in("td"));
  }
}
