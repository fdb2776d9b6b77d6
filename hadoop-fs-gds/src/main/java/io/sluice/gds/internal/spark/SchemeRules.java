package io.sluice.gds.internal.spark;

import static io.sluice.gds.internal.spark.Reflection.call;
import static io.sluice.gds.internal.spark.Reflection.copy;
import static io.sluice.gds.internal.spark.Reflection.elements;

import io.sluice.gds.internal.posix.LocalPaths;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.execution.command.DDLUtils;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import scala.Function1;
import scala.Option;
import scala.Tuple2;
import scala.runtime.BoxedUnit;

/** The analyzer's rules for the places where Spark compares one path with another. */
public final class SchemeRules extends Rule<LogicalPlan> {
  private static final Function1<LogicalPlan, BoxedUnit> CHECK =
      plan -> {
        plan.foreach(SchemeRules::refuseOverwritingWhatIsRead);
        return BoxedUnit.UNIT;
      };

  private final SparkSession session;

  private SchemeRules(SparkSession session) {
    this.session = session;
  }

  public static void inject(SparkSessionExtensions extensions) {
    extensions.injectPostHocResolutionRule(SchemeRules::new);
    extensions.injectCheckRule(unused -> CHECK);
  }

  /** For a session of Spark 3.5 whose analyzer was built without the rules. */
  public static void addToRunningSession() {
    Option<SparkSession> running =
        SparkSession.getActiveSession().orElse(SparkSession::getDefaultSession);
    if (running.isDefined()) {
      Object analyzer = call(call(running.get(), "sessionState"), "analyzer");
      synchronized (SchemeRules.class) {
        if (!elements(analyzer, "extendedCheckRules").contains(CHECK)) {
          Reflection.append(analyzer, "postHocResolutionRules", new SchemeRules(running.get()));
          Reflection.append(analyzer, "extendedCheckRules", CHECK);
        }
      }
    }
  }

  /** Spark's own check, for the output's other name. */
  private static BoxedUnit refuseOverwritingWhatIsRead(LogicalPlan plan) {
    if (plan instanceof InsertIntoHadoopFsRelationCommand insert
        && insert.mode() == SaveMode.Overwrite
        && !insert.dynamicPartitionOverwrite()) {
      Schemes.alias(insert.outputPath())
          .ifPresent(
              alias -> DDLUtils.verifyNotReadPath(insert.query(), alias, insert.catalogTable()));
    }
    return BoxedUnit.UNIT;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (plan.analyzed()) {
      return plan;
    }
    LogicalPlan node = plan.mapChildren(this::apply);
    if (node instanceof InsertIntoHadoopFsRelationCommand insert) {
      return RecachingIndex.addTo(insert, session);
    } else if (node instanceof WriteToStream stream) {
      return new StreamSources(stream.resolvedCheckpointLocation(), session).resume(stream);
    } else if (node instanceof LogicalRelation table
        && table.relation() instanceof HadoopFsRelation files
        && isLoggedUnderGds(files.location())) {
      return (LogicalPlan) copy(table, "relation", throughGds(files));
    }
    return node;
  }

  /**
   * Whether {@code file:} would miss files of a sink's table, whose stored log has {@code gds:}.
   */
  private static boolean isLoggedUnderGds(FileIndex index) {
    return index.getClass().getName().endsWith(".MetadataLogFileIndex")
        && !Schemes.isGds(root(index))
        && elements(index, "leafFiles").stream()
            .anyMatch(entry -> Schemes.isGds(((FileStatus) ((Tuple2<?, ?>) entry)._2()).getPath()));
  }

  private static Path root(FileIndex index) {
    return (Path) elements(index, "rootPaths").get(0);
  }

  private Object throughGds(HadoopFsRelation files) {
    Object index =
        Reflection.construct(
            files.location().getClass(),
            session,
            Schemes.under(LocalPaths.SCHEME, root(files.location())),
            files.options(),
            Option.apply(files.schema()));
    return copy(files, "location", index, session);
  }
}
