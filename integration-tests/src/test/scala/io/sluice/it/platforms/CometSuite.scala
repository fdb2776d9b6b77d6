package io.sluice.it.platforms

import java.io.File

import org.apache.spark.Internals
import org.apache.spark.sql.SparkSession
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig._
import io.sluice.it.rig.Submit.conf

/** The real Comet's operators, with Sluice's shuffle between them or beside Comet's own. */
class CometSuite extends AnyFunSuite {
  private val Comet = "org.apache.spark.CometPlugin"
  private val Sluice = "io.sluice.shuffle.RdmaShufflePlugin"

  private def submit(plugins: Seq[String], settings: String*) = {
    val path = (s"${Sparks.home}/jars/*" +: new File(Given("COMET")).listFiles.toSeq).mkString(":")
    val job = Submit(
      conf(settings: _*) ++ conf(
        s"spark.plugins=${plugins.mkString(",")}",
        s"spark.driver.extraClassPath=$path",
        s"spark.executor.extraClassPath=$path",
        "spark.memory.offHeap.enabled=true",
        "spark.memory.offHeap.size=512m"
      ),
      job = Seq("io.sluice.it.platforms.CometQueries", Os.newDirectory().resolve("t").toString)
    )
    assert(job.succeeded, job.output.takeRight(20000))
    job
  }

  private lazy val expected = submit(Nil).linesWith("answer: ")

  private def assertCometsAnswers(job: Submit): Unit = {
    assert(expected.size == 3 && job.linesWith("answer: ") == expected)
    assert(job.linesWith("by Comet: true").size == 3, job.output.takeRight(20000))
  }

  for (plugins <- Seq(Seq(Sluice, Comet), Seq(Comet, Sluice))) {
    test(s"with Comet's shuffle off, Sluice's carries the rows, given ${plugins.head} first") {
      val job = submit(plugins, "spark.comet.exec.shuffle.enabled=false")
      assertCometsAnswers(job)
      assert(job.onlyLineWith(Submit.ClosingLine).matches(".*shm [1-9].*netty 0 B.*"))
    }

    test(s"Comet's own shuffle is left in place, given ${plugins.head} first") {
      val manager = "org.apache.spark.sql.comet.execution.shuffle.CometShuffleManager"
      val job = submit(plugins, s"spark.shuffle.manager=$manager")
      assertCometsAnswers(job)
      assert(job.linesWith(s"manager: $manager").nonEmpty && job.warnings.nonEmpty)
    }
  }
}

object CometQueries {
  def main(arguments: Array[String]): Unit = {
    val spark = SparkSession.builder().config("spark.sql.shuffle.partitions", 8L).getOrCreate()
    spark.conf.set("spark.sql.autoBroadcastJoinThreshold", -1L)
    spark
      .range(0, 200000, 1, 8)
      .selectExpr("id", "id % 5003 as k", "string(id % 97) as s")
      .write
      .parquet(arguments(0))
    spark.read.parquet(arguments(0)).createOrReplaceTempView("t")
    for (query <- Seq(
        "select k, sum(id), max(s) from t group by k order by k",
        "select a.s, count(*), sum(b.id) from t a join t b on a.id = b.k group by a.s order by 1",
        "select id, rank() over (partition by s order by id desc) from t where k < 100 order by id"
      )) {
      val result = spark.sql(query)
      println(s"answer: ${result.collect().toSeq.map(_.toString).hashCode}")
      println(s"by Comet: ${result.queryExecution.executedPlan.toString.contains("Comet")}")
    }
    println(s"manager: ${Internals.manager.getClass.getName}")
    spark.stop()
    println(SmallJob.Done)
  }
}
