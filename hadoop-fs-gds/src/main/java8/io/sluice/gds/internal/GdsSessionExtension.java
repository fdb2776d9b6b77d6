package io.sluice.gds.internal;

import io.sluice.gds.internal.spark.SchemeRules;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** Gives each session the {@link SchemeRules}. Spark finds it in the jar, with no setting. */
public final class GdsSessionExtension extends AbstractFunction1<SparkSessionExtensions, BoxedUnit>
    implements SparkSessionExtensionsProvider {
  public GdsSessionExtension() {}

  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    if (Requirements.areMet()) {
      SchemeRules.inject(extensions);
    }
    return BoxedUnit.UNIT;
  }
}
