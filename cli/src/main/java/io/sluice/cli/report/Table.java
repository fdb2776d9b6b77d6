package io.sluice.cli.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Rows of text, for a terminal or a page. */
public final class Table {
  private final List<List<String>> rows = new ArrayList<>();

  public Table(List<String> header) {
    rows.add(header);
  }

  public void add(List<String> row) {
    rows.add(row.stream().map(Table::printable).toList());
  }

  /** Text from a user's file must not steer the terminal. */
  public static String printable(String text) {
    return text.replaceAll("\\p{Cc}", "?");
  }

  public String asText() {
    int[] widths =
        IntStream.range(0, rows.get(0).size())
            .map(column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0))
            .toArray();
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      String line =
          IntStream.range(0, widths.length)
              .mapToObj(column -> StringUtils.rightPad(row.get(column), widths[column]))
              .collect(Collectors.joining("   "));
      text.append(line.stripTrailing()).append('\n');
    }
    return text.toString();
  }

  String asHtml() {
    StringBuilder html = new StringBuilder("<div class=scroll><table>");
    for (int i = 0; i < rows.size(); i++) {
      String cell = i == 0 ? "<th>%s</th>" : "<td>%s</td>";
      html.append(
          rows.get(i).stream()
              .map(text -> cell.formatted(HtmlPage.escape(text)))
              .collect(Collectors.joining("", "<tr>", "</tr>\n")));
    }
    return html.append("</table></div>\n").toString();
  }
}
