package io.sluice.shuffle.internal.ui;

import io.sluice.shuffle.SluiceMetrics;
import jakarta.servlet.http.HttpServletRequest;
import java.util.function.Supplier;
import org.apache.spark.ui.SparkUI;
import org.apache.spark.ui.SparkUITab;
import org.apache.spark.ui.UIUtils;
import org.apache.spark.ui.WebUIPage;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.xml.Node;
import scala.xml.Unparsed;

/** The tab in Spark's UI, live or replayed. */
public final class SluiceTab extends SparkUITab {
  private SluiceTab(SparkUI ui) {
    super(ui, "sluice");
  }

  public static void attach(SparkUI ui, Supplier<SluiceMetrics> metrics) {
    SluiceTab tab = new SluiceTab(ui);
    tab.attachPage(
        new WebUIPage("") {
          @Override
          public Seq<Node> render(HttpServletRequest request) {
            Node content = new Unparsed(new Tables(metrics.get()).html());
            return UIUtils.headerSparkPage(
                request, "Sluice", () -> content, tab, Option.empty(), false, false, false);
          }
        });
    ui.attachTab(tab);
  }
}
