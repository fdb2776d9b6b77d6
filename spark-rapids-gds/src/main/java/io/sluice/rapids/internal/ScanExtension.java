package io.sluice.rapids.internal;

import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.SparkPlan;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** Adds {@link ScanRule} to each session. */
public final class ScanExtension extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  public ScanExtension() {}

  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    extensions.injectColumnar(
        unused ->
            new ColumnarRule() {
              @Override
              public Rule<SparkPlan> postColumnarTransitions() {
                return new ScanRule();
              }
            });
    return BoxedUnit.UNIT;
  }
}
