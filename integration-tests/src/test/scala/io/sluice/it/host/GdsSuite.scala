package io.sluice.it.host

import java.nio.file.{Files, Path}
import java.util.concurrent.atomic.AtomicLong

import scala.jdk.CollectionConverters._
import scala.util.{Try, Using}

import org.apache.hadoop.fs.{Path => HadoopPath}
import org.apache.parquet.hadoop.ParquetReader
import org.apache.parquet.hadoop.example.GroupReadSupport
import org.apache.spark.scheduler.{SparkListener, SparkListenerTaskEnd}
import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.streaming.Trigger
import org.scalatest.BeforeAndAfterAll
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig._

/** `gds://` under Spark and parquet-java, with `file:` as the oracle. */
class GdsSuite extends AnyFunSuite with BeforeAndAfterAll {
  private val settings = Map(
    "spark.hadoop.fs.gds.impl" -> "io.sluice.gds.GdsFileSystem",
    "spark.hadoop.fs.AbstractFileSystem.gds.impl" -> "io.sluice.gds.Gds")
  private lazy val spark: SparkSession = Sparks.start("local[2]", settings)
  private lazy val folder: Path = Files.createTempDirectory("gds suite%20")

  override def afterAll(): Unit = spark.stop()

  private def rows(format: String, location: String): Seq[String] =
    spark.read.format(format).load(location).toJSON.collect().toSeq.sorted

  private def data(count: Int) = spark
    .range(0, count, 1, 3)
    .selectExpr("id", "concat('row ', id) as text", "concat('a:b/', id % 3, ' 100%') as part")

  test("two jars and the settings are all that spark-submit needs") {
    val submit = Submit(
      Submit.Plugin ++ Submit.conf(settings.toSeq.map { case (key, value) => s"$key=$value" }: _*),
      jars = Seq(Sparks.sluiceJar, Sparks.gdsJar),
      job = Seq("io.sluice.it.rig.TableJob", s"gds://$folder/submitted")
    )
    assert(submit.succeeded, submit.output)
    assert(rows("parquet", s"file://$folder/submitted").size == 1000)
  }

  for (format <- Seq("parquet", "orc", "json"))
    test(
      s"a partitioned $format table is written, appended to and overwritten under either scheme") {
      val table = folder.resolve(format)
      data(500).write.format(format).partitionBy("part").save(s"file://$table")
      data(70).write.format(format).partitionBy("part").mode("append").save(s"gds://$table")
      assert(rows(format, s"gds://$table").size == 570)
      assert(rows(format, s"gds://$table") == rows(format, s"file://$table"))

      data(1).write
        .format(format)
        .partitionBy("part")
        .mode("overwrite")
        .option("partitionOverwriteMode", "dynamic")
        .save(s"gds://$table")
      assert(rows(format, s"file://$table").size == 570 - 167 - 24 + 1)
      assert(rows(format, s"gds://$table/*") == rows(format, s"file://$table/*"))
    }

  /** Runs each statement in a new database, and gives the rows of each query among them. */
  private def inDatabase(scheme: String, name: String)(statements: String*): Seq[Seq[String]] = {
    spark.sql(s"create database ${scheme}_$name location '$scheme://$folder/$scheme-$name'")
    spark.sql(s"use ${scheme}_$name")
    statements.flatMap { statement =>
      val result = spark.sql(statement).collect().toSeq.map(_.toString).sorted
      Option.when(statement.startsWith("select"))(result)
    }
  }

  test("a renamed partition keeps its rows") {
    val results = inDatabase("gds", "renamed")(
      "create table t (v int, p int) using parquet partitioned by (p)",
      "insert into t values (1, 1)",
      "alter table t partition (p = 1) rename to partition (p = 2)",
      "select * from t"
    )
    assert(results == Seq(Seq("[1,2]")))
  }

  test("the catalog's moves and deletes leave the rows and directories that they do on file:") {
    val statements = Seq(
      "create table t (v int, p int, q string) using parquet partitioned by (p, q)",
      "insert into t values (1, 1, 'a'), (2, 1, 'b:c'), (3, 2, 'a')",
      "alter table t partition (p = 1, q = 'b:c') rename to partition (p = 3, q = 'd')",
      "alter table t add partition (p = 4, q = 'e')",
      "alter table t partition (p = 4, q = 'e') rename to partition (p = 4, q = 'f')",
      "select * from t",
      "insert overwrite t partition (p = 2, q = 'a') values (4)",
      "alter table t drop partition (p = 1, q = 'a')",
      "select * from t",
      "truncate table t partition (p = 3, q = 'd')",
      "create table copy using parquet as select * from t",
      "alter table copy rename to u",
      "select * from u"
    )
    def directories(scheme: String) = {
      val database = folder.resolve(s"$scheme-moved")
      Using.resource(Files.walk(database))(
        _.iterator.asScala.filter(Files.isDirectory(_)).map(database.relativize).toSet)
    }
    val expected = inDatabase("file", "moved")(statements: _*)
    assert(expected.map(_.size) == Seq(3, 2, 1))
    assert(inDatabase("gds", "moved")(statements: _*) == expected)
    assert(directories("gds") == directories("file"))
  }

  test("a glob reads directories whose names hold colons") {
    for (hour <- Seq("10:00", "11:00")) data(5).write.json(s"gds://$folder/hours/$hour")
    assert(rows("json", s"gds://$folder/hours/*/part-*").size == 10)
    assert(rows("json", s"gds://$folder/hours/10:*").size == 5)
  }

  test("a stateful stream resumes from its checkpoint") {
    val Seq(in, out, checkpoint) =
      Seq("in", "out", "checkpoint").map(name => s"gds://$folder/$name"): @unchecked
    for (count <- Seq(10, 25)) {
      data(count).write.mode("append").parquet(in)
      val query = spark.readStream
        .schema(data(0).schema)
        .parquet(in)
        .dropDuplicates("id")
        .writeStream
        .option("checkpointLocation", checkpoint)
        .trigger(Trigger.AvailableNow())
        .start(out)
      assert(query.awaitTermination(Os.patience.toMillis))
      assert(rows("parquet", out) == data(count).toJSON.collect().toSeq.sorted)
    }
    assert(Files.exists(folder.resolve("checkpoint/commits/1")))
    // Without FileContext, Spark would pass all of the above by a rename that cannot overwrite.
    val conf = spark.sparkContext.hadoopConfiguration
    val context =
      org.apache.hadoop.fs.FileContext.getFileContext(new HadoopPath(checkpoint).toUri, conf)
    assert(context.getDefaultFileSystem.isInstanceOf[io.sluice.gds.Gds])
  }

  test("a task's input metric has the bytes that it read") {
    val table = folder.resolve("metered")
    spark
      .range(0, 500000, 1, 1)
      .selectExpr("xxhash64(id) as a", "xxhash64(-id) as b")
      .write
      .parquet(s"gds://$table")
    val size = Os.filesUnder(table).map(Files.size).sum
    val bytes = new AtomicLong
    spark.sparkContext.addSparkListener(new SparkListener {
      override def onTaskEnd(end: SparkListenerTaskEnd): Unit =
        bytes.addAndGet(end.taskMetrics.inputMetrics.bytesRead): Unit
    })
    spark.read.parquet(s"gds://$table").selectExpr("max(a ^ b)").collect()
    Os.eventually(assert(bytes.get > size * 0.99 && bytes.get < size * 1.01))
  }

  test("Spark and parquet-java read each sample as they do from file:, or fail alike") {
    def records(location: String): Seq[String] =
      Using.resource(
        ParquetReader
          .builder(new GroupReadSupport, new HadoopPath(location))
          .withConf(spark.sparkContext.hadoopConfiguration)
          .build()) { reader =>
        Iterator.continually(reader.read()).takeWhile(_ != null).map(_.toString).toList
      }
    for (read <- Seq(records _, rows("parquet", _))) {
      val outcomes = for (sample <- Samples.all) yield {
        def outcome(scheme: String) = Try(read(s"$scheme://$sample")).toEither.left.map(_.getClass)
        assert(outcome("gds") == outcome("file"), sample)
        outcome("gds")
      }
      info(s"${outcomes.count(_.isRight)} of ${outcomes.size} are readable")
      assert(outcomes.count(_.isRight) > outcomes.size / 2)
    }
  }
}
