package io.sluice.it.slow

import scala.jdk.CollectionConverters._

import org.apache.spark.sql.SparkSession

import io.sluice.benchmarks.job.{TpcdsData, TpcdsQueries}
import io.sluice.it.rig._

/** Adaptive plans beside stock Spark's, with its default thresholds and on all of TPC-DS. */
class LargePlansSuite extends SparkSuite("local[2]") {
  private def flags(spark: SparkSession, key: String) = spark
    .range(0, 3000000, 1, 8)
    .selectExpr(s"concat('key', $key) k" +: (1 to 60).map(i => s"hash(id, $i) > 0 c$i"): _*)

  /** By their packed size these rows would make two tasks, whose hash maps do not fit the heap. */
  private def hashJoin(spark: SparkSession) = {
    val keys = spark.range(0, 3000000, 1, 2).selectExpr("concat('key', id) k")
    AdaptivePlan.of(keys.join(flags(spark, "id").hint("shuffle_hash"), "k"))
  }

  private def rebalance(spark: SparkSession) =
    AdaptivePlan.of(flags(spark, "if(id % 2 = 0, 0, id)").hint("rebalance", "k"))

  for ((name, job) <- Seq("a hash join" -> hashJoin _, "a skewed rebalance" -> rebalance _)) {
    val stock = fromStock(job)
    test(s"$name of three million rows of booleans") {
      val plan = job(spark)
      info(s"${plan.tasks} tasks for ${plan.sizes.map(_.sum)} bytes")
      info(s"stock Spark: ${stock().tasks} tasks for ${stock().sizes.map(_.sum)} bytes")
      assert(plan.departuresFrom(stock()).isEmpty)
    }
  }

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
      "spark.sql.adaptive.advisoryPartitionSizeInBytes" -> "640k",
      "spark.sql.adaptive.maxShuffledHashJoinLocalMapThreshold" -> "640k",
      "spark.sql.adaptive.coalescePartitions.minPartitionSize" -> "10k",
      "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes" -> "640k"
    ).foreach { case (key, value) => spark.conf.set(key, value) }
    TpcdsQueries.ALL.asScala.map { name =>
      name -> AdaptivePlan.of(data.session().sql(TpcdsQueries.text(name)))
    }.toMap
  }

  private val stockTpcds = fromStock(tpcds)

  test("the 103 queries of TPC-DS") {
    val (plans, stock) = (tpcds(spark), stockTpcds())
    def total(of: Map[String, AdaptivePlan]) =
      s"${of.values.flatMap(_.tasks).sum} tasks for ${of.values.flatMap(_.sizes.flatten).sum} bytes"
    info(s"${total(plans)}; stock Spark: ${total(stock)}")
    val departures = for {
      (name, plan) <- plans.toSeq.sortBy(_._1)
      departure <- plan.departuresFrom(stock(name))
    } yield s"$name: $departure"
    assert(plans.size == 103 && departures.isEmpty, departures.mkString("\n", "\n", ""))
  }
}
