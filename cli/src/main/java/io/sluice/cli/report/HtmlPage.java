package io.sluice.cli.report;

import org.apache.commons.text.StringEscapeUtils;

/** A self-contained HTML page, with no script. All that it is given is text, and is escaped. */
public final class HtmlPage {
  private static final String STYLE =
      """
      :root { color-scheme: light dark }
      body { font: 15px/1.45 system-ui, sans-serif; max-width: 68rem; margin: 2rem auto; padding: 0 1rem }
      h2 { margin-top: 2.2rem }
      .scroll { overflow-x: auto }
      table { border-collapse: collapse; font-variant-numeric: tabular-nums }
      th, td { text-align: left; padding: .2rem 1.2rem .2rem 0; border-bottom: 1px solid #8884; vertical-align: top }
      td { overflow-wrap: anywhere; min-width: 5rem }
      .chart { display: grid; grid-template-columns: max-content minmax(6rem, 1fr) max-content; gap: 3px .8rem; font-size: 13px }
      .bar { display: flex; position: relative }
      .bar b { position: absolute; top: 50%; border-top: 1px solid CanvasText }
      .bar u { position: absolute; top: -3px; bottom: 0; border-left: 1px dashed CanvasText }
      .legend span { margin-right: 1.2rem; white-space: nowrap; display: inline-block }
      .legend i { display: inline-block; width: .8em; height: .8em; margin-right: .35em }
      .c0 { background: #56b4e9 } .c1 { background: #e69f00 } .c2 { background: #009e73 } .c3 { background: #999 }
      .c4 { background: #cc79a7 } .c5 { background: #0072b2 } .c6 { background: #d55e00 }
      """;

  private final String title;
  private final StringBuilder body = new StringBuilder();

  public HtmlPage(String title) {
    this.title = title;
  }

  static String escape(String text) {
    return StringEscapeUtils.escapeHtml4(text);
  }

  public void heading(String text) {
    body.append("<h2>").append(escape(text)).append("</h2>\n");
  }

  public void text(String text) {
    body.append("<p>").append(escape(text)).append("</p>\n");
  }

  public void add(Table table) {
    body.append(table.asHtml());
  }

  public void add(Chart chart) {
    body.append(chart.asHtml());
  }

  public String html() {
    return """
        <!doctype html>
        <html lang=en><meta charset=utf-8><meta name=viewport content="width=device-width">
        <title>%1$s</title>
        <style>
        %2$s</style>
        <h1>%1$s</h1>
        %3$s</html>
        """
        .formatted(escape(title), STYLE, body);
  }
}
