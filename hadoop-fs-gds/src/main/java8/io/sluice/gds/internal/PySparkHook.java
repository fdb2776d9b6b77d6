package io.sluice.gds.internal;

import io.sluice.gds.internal.spark.SchemeRules;
import org.apache.spark.sql.sources.DataSourceRegister;

/**
 * PySpark 3.5 builds its session without looking for {@link GdsSessionExtension}. But Spark makes
 * one of each registered data source whenever it looks up a format, which comes before any read or
 * write of files. So this is registered as one, though it provides nothing.
 */
public final class PySparkHook implements DataSourceRegister {
  private static final boolean IS_NEEDED = Requirements.areMet() && Requirements.isSpark3();

  public PySparkHook() {
    if (IS_NEEDED) {
      SchemeRules.addToRunningSession();
    }
  }

  @Override
  public String shortName() {
    return "sluice-internal";
  }
}
