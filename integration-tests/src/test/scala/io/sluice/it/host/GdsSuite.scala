package io.sluice.it.host

import java.nio.file.{Files, Path}
import java.util.concurrent.atomic.AtomicLong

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
        Iterator.continually(reader.read()).takeWhile(_ != null).map(_.toString).toSeq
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
