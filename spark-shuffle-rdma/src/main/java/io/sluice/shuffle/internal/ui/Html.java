package io.sluice.shuffle.internal.ui;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** Markup that is safe to show. Text becomes that only through {@link #text}. */
record Html(String markup) {
  static Html text(String text) {
    return new Html(StringEscapeUtils.escapeHtml4(text).replace("\n", "<br>"));
  }

  /** The attributes are names and values in turn. */
  Html in(String tag, String... attributes) {
    StringBuilder open = new StringBuilder(tag);
    for (int i = 0; i < attributes.length; i += 2) {
      open.append(
          " %s=\"%s\"".formatted(attributes[i], StringEscapeUtils.escapeHtml4(attributes[i + 1])));
    }
    return new Html("<" + open + ">" + markup + "</" + tag + ">");
  }

  static Html join(Stream<Html> parts) {
    return new Html(parts.map(Html::markup).collect(Collectors.joining()));
  }

  static Html join(Html... parts) {
    return join(Stream.of(parts));
  }

  static List<Html> texts(String... texts) {
    return Stream.of(texts).map(Html::text).toList();
  }

  /** A table under a title, in Spark's own styles. */
  static Html table(String id, String title, List<Html> header, List<List<Html>> rows) {
    Html content =
        rows.isEmpty()
            ? text("None.").in("p", "id", "sluice-" + id)
            : join(
                    row("th", header).in("thead"),
                    join(rows.stream().map(cells -> row("td", cells))).in("tbody"))
                .in(
                    "table",
                    "id",
                    "sluice-" + id,
                    "class",
                    "table table-bordered table-sm table-striped w-auto");
    return join(text(title).in("h4"), content);
  }

  private static Html row(String tag, List<Html> cells) {
    return join(cells.stream().map(cell -> cell.in(tag))).in("tr");
  }
}
