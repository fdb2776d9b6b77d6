package io.sluice.it.tools

import io.sluice.it.rig.{Events, Os, Sluice, Sparks}
import java.nio.file.{Files, Path}
import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.functions.col
import org.scalatest.funsuite.AnyFunSuite
import scala.jdk.CollectionConverters._

class QualifySuite extends AnyFunSuite {

  /** The log of a run, and what the job returned. */
  private def logged[T](settings: (String, String)*)(job: SparkSession => T): (Path, T) = {
    val folder = Os.newDirectory()
    val result = Sparks.using(
      "local[2]",
      Map("spark.eventLog.enabled" -> "true", "spark.eventLog.dir" -> folder.toString) ++ settings)(
      job)
    (folder.toFile.listFiles.filterNot(_.getName.startsWith(".")).head.toPath, result)
  }

  private def shuffle(spark: SparkSession) = {
    val events = new Events(spark.sparkContext)
    spark.range(0, 200000, 1, 20).repartition(100, col("id")).rdd.count()
    (
      events.total(_.shuffleWriteMetrics.bytesWritten),
      events.total(_.shuffleWriteMetrics.writeTime))
  }

  private val single = Seq("spark.eventLog.rolling.enabled" -> "false")

  private def packed(codec: String) =
    Seq("spark.eventLog.compress" -> "true", "spark.eventLog.compression.codec" -> codec)

  for ((kind, settings) <- Seq(
      "rolling, in zstd" -> (packed("zstd") :+ ("spark.eventLog.rolling.enabled" -> "true")),
      "one file, in lz4" -> (packed("lz4") ++ single)))
    test(s"a shuffle of small blocks gets Spark's own figures, and a pool size: $kind") {
      val (log, (bytes, writeNanos)) = logged(settings: _*)(shuffle)
      val verdict = Sluice("qualify", log.toString, "--json").succeeded.json
      assert(verdict.get("shuffleBytes").asLong == bytes && verdict.get("tasks").asInt == 120)
      assert((verdict.get("writeSeconds").asDouble / (writeNanos / 1e9) - 1).abs < 0.1)
      assert(verdict.get("blocksBelowBytes").asScala.map(_.asLong).sum == 2000)
      assert(verdict.get("poolBytes").asLong == (64 << 20) && verdict.get("caveats").isEmpty)
      assert(verdict.get("mostSaved").asDouble > 0 && verdict.get("mostSaved").asDouble <= 1)
    }

  test(
    "a job with no shuffle is told plainly that Sluice would not help, even from a log that breaks off") {
    val (log, _) = logged(single :+ ("spark.eventLog.compress" -> "false"): _*)(
      _.sparkContext.range(0, 1000).count())
    Files.writeString(log, Files.readString(log).dropRight(10))
    val text = Sluice("qualify", log.toString).succeeded.output
    assert(text.contains("Sluice would not help") && text.contains("breaks off"))
  }

  test("a run with the plugin is told from one without") {
    for (settings <- Seq(Sparks.Plugin, Sparks.Suites)) {
      val (log, _) = logged(settings.toSeq: _*)(_.sparkContext.range(0, 10).count())
      val verdict = Sluice("qualify", log.toString, "--json").succeeded.json
      assert(verdict.get("usedSluice").asBoolean == (settings == Sparks.Plugin))
    }
  }

  test("what is no event log gets one plain message") {
    for (path <- Seq(s"${Sparks.root}/README.md", s"${Sparks.root}/docs", s"${Sparks.root}/none")) {
      val result = Sluice("qualify", path)
      assert(
        result.status == 1 && result.errors.startsWith(
          "sluice: ") && result.errors.trim.linesIterator.size == 1,
        result)
    }
  }
}
