package io.sluice.shuffle.internal.ui;

import io.sluice.shuffle.SluiceMetrics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.spark.util.Utils;

/** The content of the tab, in Spark's own styles. */
final class Tables {
  private static final List<String> TRANSPORTS =
      List.of("verbs", "shm", "local", "tcp", "netty", "disk");
  private static final List<String> GDS_PATHS = List.of("direct", "compat", "pinned", "unknown");
  private static final String FALLBACKS = "fallbacks.";

  private final SluiceMetrics metrics;
  private final StringBuilder html = new StringBuilder();

  Tables(SluiceMetrics metrics) {
    this.metrics = metrics;
  }

  String html() {
    for (String warning : metrics.warnings()) {
      html.append("<div class=\"alert alert-warning sluice-warning\">")
          .append(StringEscapeUtils.escapeHtml4(warning))
          .append("</div>");
    }
    if (metrics.warnings().isEmpty() || !metrics.totals().isEmpty()) {
      counts();
    }
    return html.toString();
  }

  private void counts() {
    html.append("<p>Counts since the application started, as of its last finished stage.</p>");
    transports();
    table(
        "pool",
        "Pool",
        List.of("Sluice read from", "bytes"),
        List.of(
            List.of("the pool", size("pool.hitBytes")),
            List.of(
                "files, since the pool was overwritten (a larger pool would help)",
                size("pool.overwrittenBytes")),
            List.of("files, since the output never was in the pool", size("pool.leftOutBytes")),
            List.of("of those files, through a peer's staging slot", size("pool.stagedBytes"))));
    table(
        "fallbacks",
        "Fallbacks",
        List.of("reason", "times"),
        metrics.totals().keySet().stream()
            .filter(name -> name.startsWith(FALLBACKS))
            .map(name -> List.of(name.substring(FALLBACKS.length()), number(total(name))))
            .toList());
    table(
        "gds",
        "Reads into GPU memory",
        List.of("path", "bytes"),
        GDS_PATHS.stream()
            .filter(path -> total("gds." + path + ".bytes") > 0)
            .map(path -> List.of(path, size("gds." + path + ".bytes")))
            .toList());
    executors();
  }

  private void transports() {
    long all = TRANSPORTS.stream().mapToLong(name -> total(name + ".bytes")).sum();
    List<List<String>> rows = new ArrayList<>();
    for (String name : TRANSPORTS) {
      long reads = total(name + ".reads");
      rows.add(
          List.of(
              name,
              size(name + ".bytes"),
              Math.round(100.0 * total(name + ".bytes") / Math.max(1, all)) + "%",
              number(total(name + ".blocks")),
              number(reads),
              reads == 0 ? "" : number(total(name + ".readMicros") / reads) + " \u00b5s"));
    }
    table(
        "transports",
        "Shuffle reads by transport",
        List.of("transport", "bytes", "share", "blocks", "batches", "mean latency of a batch"),
        rows);
  }

  private void executors() {
    List<String> header = new ArrayList<>(List.of("executor", "host"));
    header.addAll(TRANSPORTS);
    header.add("notes");
    Map<String, SluiceMetrics.Executor> byId =
        new TreeMap<>(
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
    byId.putAll(metrics.executors());
    List<List<String>> rows = new ArrayList<>();
    byId.forEach(
        (id, executor) -> {
          List<String> row = new ArrayList<>(List.of(id, executor.host()));
          TRANSPORTS.forEach(
              name ->
                  row.add(
                      Utils.bytesToString(executor.counts().getOrDefault(name + ".bytes", 0L))));
          row.add(String.join("\n", executor.notes()));
          rows.add(row);
        });
    table("executors", "Executors", header, rows);
  }

  private void table(String id, String title, List<String> header, List<List<String>> rows) {
    html.append("<h4>").append(title).append("</h4>");
    if (rows.isEmpty()) {
      html.append("<p id=\"sluice-").append(id).append("\">None.</p>");
      return;
    }
    html.append("<table id=\"sluice-")
        .append(id)
        .append("\" class=\"table table-bordered table-sm table-striped w-auto\"><thead>");
    row("th", header);
    html.append("</thead><tbody>");
    rows.forEach(cells -> row("td", cells));
    html.append("</tbody></table>");
  }

  private void row(String tag, List<String> cells) {
    html.append("<tr>");
    cells.forEach(
        text ->
            html.append(
                "<%1$s>%2$s</%1$s>"
                    .formatted(tag, StringEscapeUtils.escapeHtml4(text).replace("\n", "<br>"))));
    html.append("</tr>");
  }

  private long total(String name) {
    return metrics.totals().getOrDefault(name, 0L);
  }

  private String size(String name) {
    return Utils.bytesToString(total(name));
  }

  private static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }
}
