package io.sluice.shuffle.internal.ui;

import io.sluice.shuffle.SluiceMetrics;
import io.sluice.shuffle.internal.shim.UiPage;
import java.util.function.Supplier;
import org.apache.spark.ui.SparkUI;
import org.apache.spark.ui.SparkUITab;

/** The tab in Spark's UI, live or replayed. */
public final class SluiceTab extends SparkUITab {
  private SluiceTab(SparkUI ui) {
    super(ui, "sluice");
  }

  public static void attach(SparkUI ui, Supplier<SluiceMetrics> metrics) {
    SluiceTab tab = new SluiceTab(ui);
    tab.attachPage(new UiPage(tab, "Sluice", () -> new TabContent(metrics.get()).html()));
    ui.attachTab(tab);
  }
}
