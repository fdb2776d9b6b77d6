package io.sluice.it.host

import java.nio.file.Files

import scala.jdk.CollectionConverters._

import com.fasterxml.jackson.databind.{JsonNode, ObjectMapper}
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig._

/** `bin/sluice plan`. */
class PlanCommandSuite extends AnyFunSuite {
  private lazy val file = Sparks.stock { spark =>
    val table = Files.createTempDirectory("plan it").resolve("t")
    spark
      .range(0, 30000, 1, 1)
      .selectExpr("id", "xxhash64(id) as `a.b`", "array(named_struct('x', id, 'y', -id)) as l")
      .write
      .options(Sparks.rowGroupsOf(10000))
      .parquet(table.toString)
    Os.filesUnder(table).find(_.toString.endsWith(".parquet")).get
  }

  private def plan(arguments: String*): (Int, String) = {
    val result = Sluice("plan" +: arguments: _*)
    (result.status, result.output + result.errors)
  }

  private def extents(list: JsonNode) = list.asScala.toSeq.map(each =>
    (each.get("offset").asLong, each.get("offset").asLong + each.get("length").asLong))

  test("the JSON has the exact chunks, and aligned reads that cover them") {
    val (status, output) = plan(s"gds://$file", "--columns", "A.B, l.y,l.z,nope", "--json")
    assert(status == 0, output)
    val json = new ObjectMapper().readTree(output)
    val (chunks, reads) = (extents(json.get("chunks")), extents(json.get("reads")))
    assert(json.get("columns").toString == """["a.b","l.list.element.y"]""")
    assert(json.get("missingColumns").toString == """["l.z","nope"]""")
    assert(chunks.size == 6 && reads.forall { case (start, end) =>
      start % 4096 == 0 && end % 4096 == 0
    })
    assert(chunks.forall { case (start, end) =>
      reads.exists(read => read._1 <= start && end <= read._2)
    })
    assert(
      Seq("chunkBytes", "alignmentBytes", "gapBytes").map(json.get(_).asLong).sum == reads
        .map(read => read._2 - read._1)
        .sum)
  }

  test("a plain path and an escaped URI name the same file") {
    val (status, output) = plan(file.toString)
    assert(
      status == 0 && output.contains("chunks      12,") && output.contains("for alignment"),
      output)
    assert(plan(file.toUri.toString) == ((status, output)))
  }

  test("a table's folder gets the share that the scan would take, and why not the rest") {
    val table = Os.newDirectory().resolve("t")
    Sparks.stock { spark =>
      for ((zone, mode) <- Seq(
          "UTC" -> "LEGACY",
          "Asia/Tokyo" -> "CORRECTED",
          "Asia/Tokyo" -> "LEGACY")) {
        spark.conf.set("spark.sql.session.timeZone", zone)
        spark.conf.set("spark.sql.parquet.int96RebaseModeInWrite", mode)
        spark
          .range(0, 100, 1, 1)
          .selectExpr("id", "timestamp_seconds(id) as t", "1 as _p")
          .write
          .mode("append")
          .partitionBy("_p")
          .parquet(table.toString)
      }
    }
    Files.writeString(table.resolve("notes.txt"), "not a table at all")
    Files.writeString(table.resolve("_notes.txt"), "hidden")
    def fates(options: String*) = {
      val json = new ObjectMapper().readTree(plan(table.toString +: "--json" +: options: _*)._2)
      val left = json.get("declined").asScala.toSeq
      assert(
        json.get("takenBytes").asLong + left.map(_.get("bytes").asLong).sum == json
          .get("bytes")
          .asLong)
      (json.get("takenFiles").asInt, left.map(_.get("reason").asText))
    }
    assert(fates() == ((2, Seq("date or time rebasing", "not Parquet"))))
    assert(fates("--columns", "id") == ((3, Seq("not Parquet"))))
    assert(plan(table.toString)._2.matches("(?s).* 6\\d\\.\\d% .* taken by the scan.*Asia/Tokyo.*"))
  }

  test("each mistake gets one plain message") {
    for ((arguments, words) <- Seq(
        Seq(s"$file.none") -> "does not exist",
        Seq(s"${Sparks.root}/README.md") -> "not Parquet",
        Seq(Os.newDirectory().toString) -> "has no data file",
        Seq("gds://tmp/x") -> "gds:///tmp/x",
        Seq(file.toString, "--columns", "nope") -> "It has: id, a.b, l",
        Seq(file.toString, "--colour") -> "bin/sluice plan --help"
      )) {
      val (status, output) = plan(arguments: _*)
      assert(status != 0 && output.contains(words) && !output.contains("Exception"), output)
    }
  }
}
