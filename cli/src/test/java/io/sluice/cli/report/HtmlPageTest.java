package io.sluice.cli.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class HtmlPageTest {
  @Test
  void textStaysTextWhereverItGoes() {
    String text = "\"><script>%s&";
    Table table = new Table(List.of(text));
    table.add(List.of(text));
    Chart chart = new Chart(1);
    chart.add(text, text, Spread.of(1, 2), text);
    HtmlPage page = new HtmlPage(text);
    page.heading(text);
    page.text(text);
    page.add(table);
    page.add(chart);
    assertFalse(page.html().contains("<script"));
    assertEquals(10, StringUtils.countMatches(page.html(), "&quot;&gt;&lt;script&gt;%s&amp;"));
  }
}
