package io.sluice.it.sql

import java.util.concurrent.atomic.AtomicInteger

import org.scalatest.{Args, DynaTags, Filter, Status, Suite}
import org.scalatest.events.TestSucceeded
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.gds.{Gds, GdsFileSystem}
import io.sluice.it.rig.{Os, Sparks}

/**
 * Spark's own SQL suites, with Sluice's plugin and a warehouse on `gds://`. They are on the class
 * path of this run alone, so they are found by name.
 */
abstract class SparkSqlSuites(atLeast: Int, names: String*) extends AnyFunSuite {
  private val passed = new AtomicInteger

  override lazy val nestedSuites: collection.immutable.IndexedSeq[Suite] = {
    sys.props ++= Map(
      "spark.testing" -> "1",
      "spark.ui.enabled" -> "false",
      "spark.ui.showConsoleProgress" -> "false",
      "spark.unsafe.exceptionOnMemoryLeak" -> "true",
      "spark.extraListeners" -> classOf[ShuffleTally].getName,
      "spark.plugins" -> "io.sluice.shuffle.RdmaShufflePlugin",
      Sparks.PoolSize -> "8m",
      "spark.hadoop.fs.gds.impl" -> classOf[GdsFileSystem].getName,
      "spark.hadoop.fs.AbstractFileSystem.gds.impl" -> classOf[Gds].getName,
      "spark.sql.warehouse.dir" -> s"gds://${Os.newDirectory()}"
    )
    names.toIndexedSeq.map { name =>
      Class
        .forName(s"org.apache.spark.sql.$name")
        .asSubclass(classOf[Suite])
        .getConstructor()
        .newInstance()
    }
  }

  private def endings(suite: Suite) =
    Exclusions.all.filter(_.suite == suite.suiteName).flatMap(_.endings)

  private def excluded(suite: Suite): Set[String] =
    suite.testNames.filter(name => endings(suite).exists(name.endsWith))

  override protected def runNestedSuites(args: Args): Status = {
    val ignored = nestedSuites.map { suite =>
      suite.suiteId -> excluded(suite).map(_ -> Set("org.scalatest.Ignore")).toMap
    }
    super.runNestedSuites(
      args.copy(
        filter = Filter(dynaTags = DynaTags(Map.empty, ignored.toMap)),
        reporter = { event =>
          if (event.isInstanceOf[TestSucceeded]) passed.incrementAndGet()
          args.reporter(event)
        }
      ))
  }

  test(s"at least $atLeast of Spark's tests passed, and each exclusion names one") {
    info(s"${passed.get} passed, and ${nestedSuites.flatMap(excluded).size} are excluded")
    assert(passed.get >= atLeast)
    for (suite <- nestedSuites; ending <- endings(suite))
      assert(suite.testNames.exists(_.endsWith(ending)), ending)
  }

  test("Sluice carried every shuffle of theirs") {
    val applications = ShuffleTally.ended
    info(s"${applications.map(_.readByTasks).sum} bytes, in ${applications.size} applications")
    assert(applications.size >= names.size && applications.exists(_.readByTasks > 0))
    assert(applications.filterNot(_.allBySluice).isEmpty)
  }
}

class JoinAndAggregateSuites
    extends SparkSqlSuites(
      620,
      "DataFrameJoinSuite",
      "DataFrameSelfJoinSuite",
      "DataFrameAsOfJoinSuite",
      "JoinSuite",
      "execution.joins.InnerJoinSuite",
      "execution.joins.OuterJoinSuite",
      "execution.joins.ExistenceJoinSuite",
      "DataFrameAggregateSuite",
      "DatasetAggregatorSuite",
      "TypedImperativeAggregateSuite",
      "DataFramePivotSuite"
    )

class WindowSortAndAdaptiveSuites
    extends SparkSqlSuites(
      504,
      "DataFrameWindowFunctionsSuite",
      "DataFrameWindowFramesSuite",
      "DataFrameTimeWindowingSuite",
      "execution.SQLWindowFunctionSuite",
      "execution.SortSuite",
      "DataFrameSetOperationsSuite",
      "execution.ExchangeSuite",
      "execution.CoalesceShufflePartitionsSuite",
      "execution.adaptive.AdaptiveQueryExecSuite"
    )

class DdlAndInsertSuites
    extends SparkSqlSuites(
      400,
      "execution.command.InMemoryCatalogedDDLSuite",
      "execution.command.FileSourceCharVarcharDDLTestSuite",
      "execution.command.v1.AlterTableAddColumnsSuite",
      "execution.command.v1.AlterTableAddPartitionSuite",
      "execution.command.v1.AlterTableDropPartitionSuite",
      "execution.command.v1.AlterTableRecoverPartitionsSuite",
      "execution.command.v1.AlterTableRenamePartitionSuite",
      "execution.command.v1.AlterTableRenameSuite",
      "execution.command.v1.AlterTableSetLocationSuite",
      "execution.command.v1.CreateNamespaceSuite",
      "execution.command.v1.CreateTableClusterBySuite",
      "execution.command.v1.DescribeTableSuite",
      "execution.command.v1.DropNamespaceSuite",
      "execution.command.v1.DropTableSuite",
      "execution.command.v1.ShowCreateTableSuite",
      "execution.command.v1.ShowPartitionsSuite",
      "execution.command.v1.ShowTablesSuite",
      "execution.command.v1.TruncateTableSuite",
      "FileSourceSQLInsertTestSuite",
      "sources.InsertSuite",
      "sources.CreateTableAsSelectSuite",
      "sources.PartitionedWriteSuite",
      "sources.BucketedWriteWithoutHiveSupportSuite"
    )
