package io.sluice.it.platforms

import java.io.File
import java.nio.file.{Files, Path}

import scala.concurrent.{Await, ExecutionContext, Future}
import scala.concurrent.duration._
import scala.util.{Failure, Try}

import org.apache.spark.sql.SparkSession
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig._
import io.sluice.it.rig.Submit.{conf, Plugin}

/** Two applications write one table on `gds://` at once, with the settings of the manual. */
class TableFormatsSuite extends AnyFunSuite {
  private val gds = conf(
    "spark.hadoop.fs.gds.impl=io.sluice.gds.GdsFileSystem",
    "spark.hadoop.fs.AbstractFileSystem.gds.impl=io.sluice.gds.Gds")

  private def jars =
    Seq(Sparks.sluiceJar, Sparks.gdsJar) ++ new File(Given("TABLES")).listFiles.map(_.toString)

  private val delta = Seq(
    "spark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension",
    "spark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog",
    "spark.databricks.delta.snapshotPartitions=2"
  )

  private def race(format: String, table: Path => String)(settings: Path => Seq[String]): Unit = {
    val folder = Os.newDirectory()
    val options = Plugin ++ gds ++ conf(settings(folder): _*)
    def writer(id: Int) = Future(
      Submit(
        options,
        "local[2]",
        jars = jars,
        job = Seq("io.sluice.it.platforms.TableWriter", format, table(folder), s"$folder", s"$id"))
    )(ExecutionContext.global)
    for (job <- Seq(writer(0), writer(1)).map(Await.result(_, 15.minutes))) {
      assert(job.succeeded, job.output.takeRight(20000))
      assert(job.onlyLineWith(Submit.ClosingLine).matches(".*local [1-9].*"))
    }
  }

  test("Delta Lake loses no commit to concurrent appends and merges") {
    race("delta", folder => s"delta.`gds://$folder/t`")(_ => delta)
  }

  test("Delta Lake's optimized writes can read their shuffle, though they bypass the manager") {
    val options = Plugin ++ conf(
      delta ++ Seq(
        "spark.sql.sources.default=delta",
        "spark.databricks.delta.optimizeWrite.enabled=true"): _*)
    val job = Submit(
      options,
      "local[2]",
      jars = jars,
      job = Seq("io.sluice.it.rig.TableJob", s"${Os.newDirectory()}/t"))
    assert(job.succeeded, job.output.takeRight(20000))
  }

  test("Iceberg loses no commit to concurrent appends and merges") {
    race("iceberg", _ => "lake.db.t") { folder =>
      Seq(
        "spark.sql.extensions=org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
        "spark.sql.catalog.lake=org.apache.iceberg.spark.SparkCatalog",
        "spark.sql.catalog.lake.type=hadoop",
        s"spark.sql.catalog.lake.warehouse=gds://$folder/lake"
      )
    }
  }
}

/** Appends rows of its own, and adds to a row that both writers share, in step with the other. */
object TableWriter {
  private val Rounds = 12
  private val MergeEvery = 4

  def main(arguments: Array[String]): Unit = {
    val (format, table, id) = (arguments(0), arguments(1), arguments(3).toInt)
    val spark = SparkSession.builder().config("spark.sql.shuffle.partitions", 2L).getOrCreate()
    def meet(step: Any): Unit = {
      Files.createFile(Path.of(arguments(2), s"$step-$id"))
      val deadline = 2.minutes.fromNow
      while (!Files.exists(Path.of(arguments(2), s"$step-${1 - id}"))) {
        assert(deadline.hasTimeLeft(), s"the other writer never reached $step")
        Thread.sleep(1)
      }
    }

    /** Iceberg caches its tables. Delta Lake does not, and fails to refresh one named by path. */
    def refresh(): Unit = if (format == "iceberg") spark.catalog.refreshTable(table)

    /** A commit that conflicts is refused, and a user then repeats it. */
    def commit(statement: String, tries: Int = 10): Unit = Try(spark.sql(statement)) match {
      case Failure(e)
          if tries > 1 && e.toString.matches(
            "(?s).*(Concurrent|conflicting files|CommitFailed).*") =>
        refresh()
        commit(statement, tries - 1)
      case result => result.get
    }

    if (id == 0) {
      spark.sql(s"create table $table (key int, n int) using $format")
      commit(s"insert into $table values (-1, 0)")
    }
    for (round <- 0 until Rounds) {
      meet(round)
      commit(s"insert into $table values (${2 * round + id}, 1)")
      if (round % MergeEvery == MergeEvery - 1)
        commit(
          s"merge into $table t using (select -1 key) s on t.key = s.key " +
            "when matched then update set n = t.n + 1")
    }
    meet("end")
    refresh()
    val rows = spark.sql(s"select * from $table order by key").collect().toSeq
    val expected = (-1, 2 * Rounds / MergeEvery) +: (0 until 2 * Rounds).map((_, 1))
    assert(rows.map(row => (row.getInt(0), row.getInt(1))) == expected, rows)
    println(SmallJob.Done)
    spark.stop()
  }
}
