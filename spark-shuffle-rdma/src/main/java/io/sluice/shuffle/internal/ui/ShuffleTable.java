package io.sluice.shuffle.internal.ui;

import static io.sluice.shuffle.internal.ui.Html.text;

import io.sluice.shuffle.SluiceMetrics;
import io.sluice.shuffle.internal.metrics.Traffic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.util.Utils;

/** A row for each shuffle, the newest first. */
final class ShuffleTable {
  /**
   * In the order of {@link EventCounts#TRANSPORTS}. People with any colour vision can tell them
   * apart.
   */
  private static final List<String> COLOURS =
      List.of("#009e73", "#0072b2", "#56b4e9", "#cc79a7", "#d55e00", "#e69f00");

  private static final int BAR_PIXELS = 140;

  private ShuffleTable() {}

  static Html of(Map<Integer, SluiceMetrics.Shuffle> shuffles) {
    return Html.table(
        "shuffles",
        "Shuffles",
        Html.texts(
            "shuffle",
            "written by",
            "before encoding",
            "after encoding",
            "read by",
            "bytes by transport",
            "pool hits",
            "fetch wait",
            "fallbacks"),
        shuffles.entrySet().stream()
            .sorted(Map.Entry.comparingByKey(Comparator.reverseOrder()))
            .map(each -> row(each.getKey(), each.getValue()))
            .toList());
  }

  private static List<Html> row(int id, SluiceMetrics.Shuffle shuffle) {
    EventCounts counts = new EventCounts(shuffle.counts());
    return List.of(
        text(String.valueOf(id)),
        side(shuffle.writing()),
        text(counts.size(Traffic.RAW_BYTES)),
        text(counts.size(Traffic.WRITTEN_BYTES)),
        side(shuffle.reading()),
        bar(counts),
        text(
            counts.sought() == 0
                ? ""
                : EventCounts.percent(counts.get("pool.hitBytes"), counts.sought())),
        text(EventCounts.number(counts.get(Traffic.WAIT_MILLIS)) + " ms"),
        text(
            counts.fallbacks().entrySet().stream()
                .map(each -> each.getKey() + " " + EventCounts.number(each.getValue()))
                .collect(Collectors.joining("\n"))));
  }

  /** The links are relative, and so hold behind a proxy and in the history server. */
  private static Html side(SluiceMetrics.Side side) {
    Stream<Html> links =
        side.stages().stream()
            .map(
                stage ->
                    Html.join(
                        text("stage " + stage)
                            .in("a", "href", "../stages/stage/?id=" + stage + "&attempt=0"),
                        text(" ")));
    return Html.join(Html.join(links), text(String.join("\n", side.ways())).in("div"));
  }

  private static Html bar(EventCounts counts) {
    List<Html> parts = new ArrayList<>();
    List<Html> legend = new ArrayList<>();
    for (String transport : EventCounts.TRANSPORTS) {
      long bytes = counts.get(transport + ".bytes");
      if (bytes > 0) {
        String colour = COLOURS.get(EventCounts.TRANSPORTS.indexOf(transport));
        long width = Math.max(1, Math.round((double) BAR_PIXELS * bytes / counts.read()));
        parts.add(
            text("").in("span", "style", "height:12px;width:" + width + "px;background:" + colour));
        legend.add(
            Html.join(
                    text("\u25a0 ").in("span", "style", "color:" + colour),
                    text(transport + " " + Utils.bytesToString(bytes)))
                .in("div", "style", "white-space:nowrap"));
      }
    }
    return Html.join(
        Html.join(parts.stream()).in("div", "style", "display:flex"), Html.join(legend.stream()));
  }
}
