package io.sluice.cli.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Horizontal bars on one scale, drawn with CSS. Each series has a colour, and a legend names them.
 */
public final class Chart {
  private record Bar(
      String label, Map<String, Double> parts, @Nullable Spread range, String caption) {
    double length() {
      return parts.values().stream().mapToDouble(Double::doubleValue).sum();
    }
  }

  private static final int COLOURS = 7;

  /** A wild round's whisker is cut off, rather than let it shrink every bar. */
  private static final double WHISKER_ROOM = 1.25;

  private final List<Bar> bars = new ArrayList<>();
  private final List<String> series = new ArrayList<>();
  private final double mark;

  /** A chart with a line through every bar at a value, unless that is 0. */
  public Chart(double mark) {
    this.mark = mark;
  }

  /** Adds a bar for a median, with a whisker for its range. */
  public void add(String label, String name, Spread value, String caption) {
    add(new Bar(label, Map.of(name, value.median()), value, caption));
  }

  /** Adds a bar of several parts. */
  public void stack(String label, Map<String, Double> parts, String caption) {
    add(new Bar(label, parts, null, caption));
  }

  private void add(Bar bar) {
    bars.add(bar);
    bar.parts.forEach(
        (name, value) -> {
          if (value > 0 && !series.contains(name)) {
            series.add(name);
          }
        });
  }

  String asHtml() {
    double longest = Math.max(mark, bars.stream().mapToDouble(Bar::length).max().orElse(0));
    double full =
        Math.max(
            Double.MIN_NORMAL,
            longest * (bars.stream().anyMatch(bar -> bar.range != null) ? WHISKER_ROOM : 1));
    StringBuilder html = new StringBuilder("<p class=legend>");
    series.forEach(
        name ->
            html.append(
                "<span><i class=%s></i>%s</span>".formatted(colour(name), HtmlPage.escape(name))));
    html.append("</p><div class=chart>\n");
    for (Bar bar : bars) {
      html.append("<span>%s</span><div class=bar>".formatted(HtmlPage.escape(bar.label)));
      bar.parts.forEach(
          (name, value) -> {
            if (value > 0) {
              html.append(
                  "<i class=%s title=\"%s\" style=\"width:%s\"></i>"
                      .formatted(colour(name), HtmlPage.escape(name), percent(value / full)));
            }
          });
      if (bar.range != null) {
        html.append(
            "<b style=\"left:%s;right:%s\"></b>"
                .formatted(
                    percent(bar.range.least() / full), percent(1 - bar.range.most() / full)));
      }
      if (mark > 0) {
        html.append("<u style=\"left:%s\"></u>".formatted(percent(mark / full)));
      }
      html.append("</div><span>%s</span>\n".formatted(HtmlPage.escape(bar.caption)));
    }
    return html.append("</div>\n").toString();
  }

  private String colour(String name) {
    return "c" + series.indexOf(name) % COLOURS;
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.2f%%", 100 * Math.min(1, Math.max(0, share)));
  }
}
