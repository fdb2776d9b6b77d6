package io.sluice.it.slow

import scala.jdk.CollectionConverters._

import org.apache.spark.sql.SparkSession

import io.sluice.benchmarks.job.{TpcdsData, TpcdsQueries}
import io.sluice.it.rig._

/** Adaptive plans beside stock Spark's, on all of TPC-DS. */
class TpcdsPlansSuite extends SparkSuite("local[2]") {
  private lazy val tables = Os.newDirectory().toUri.toString

  /** A tenth of scale 1, under thresholds so low that sizes decide as they do at a large scale. */
  private def tpcds(application: SparkSession): Map[String, AdaptivePlan] = {
    val spark = application.newSession()
    val data = new TpcdsData(spark, 0.1, tables)
    TpcdsData.TABLES.asScala.foreach(table => data.generate(table.getName))
    Map(
      "spark.sql.ansi.enabled" -> "false", // So few rows leave q90 a zero to divide by.
      "spark.sql.shuffle.partitions" -> "32",
      "spark.sql.autoBroadcastJoinThreshold" -> "500k",
      // Which side is broadcast at run time depends on which stage ends first, and on no status.
      "spark.sql.adaptive.autoBroadcastJoinThreshold" -> "-1",
      // Or each shuffle would be cut at half of its size, where one byte makes a third task.
      "spark.sql.adaptive.coalescePartitions.parallelismFirst" -> "false",
      "spark.sql.adaptive.coalescePartitions.minPartitionSize" -> "10k",
      "spark.sql.adaptive.advisoryPartitionSizeInBytes" -> "200k",
      "spark.sql.adaptive.maxShuffledHashJoinLocalMapThreshold" -> "200k",
      "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes" -> "200k"
    ).foreach { case (key, value) => spark.conf.set(key, value) }
    TpcdsQueries.ALL.asScala.map { name =>
      name -> AdaptivePlan.of(data.session().sql(TpcdsQueries.text(name)))
    }.toMap
  }

  /** Stock Spark itself plans these in two ways, by which of their stages happens to end first. */
  private val Racing = Set("q30", "q65")

  private val stockTpcds = fromStock(tpcds)

  test("the 103 queries of TPC-DS") {
    val (plans, stock) = (tpcds(spark), stockTpcds())
    def total(of: Map[String, AdaptivePlan]) =
      s"${of.values.flatMap(_.tasks).sum} tasks for ${of.values.flatMap(_.sizes.flatten).sum} bytes"
    info(s"${total(plans)}; stock Spark: ${total(stock)}")
    val departures = for {
      (name, plan) <- plans.toSeq.sortBy(_._1) if !Racing(name)
      departure <- plan.departuresFrom(stock(name))
    } yield s"$name: $departure"
    assert(plans.size == 103 && departures.isEmpty, departures.mkString("\n", "\n", ""))
  }
}
