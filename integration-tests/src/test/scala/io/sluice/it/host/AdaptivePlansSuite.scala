package io.sluice.it.host

import org.apache.spark.sql.{DataFrame, SparkSession}

import io.sluice.it.rig._

/** Spark must plan as if rows were not packed. The thresholds are scaled down with the rows. */
class AdaptivePlansSuite extends SparkSuite("local[2]") {
  private val kinds = Map(
    "boolean" -> (1 to 60).map(i => s"hash(id, $i) > 0"),
    "wide" -> (1 to 40).map(i => s"pmod(hash(id, $i), ${10 * i})"),
    "text" -> Seq(
      "concat('user', pmod(hash(id, 1), 500000))",
      "concat('https://shop.example/items/', pmod(hash(id, 2), 90000), '?page=', id % 50)",
      "repeat(md5(cast(id % 1000 as string)), 3)"
    ),
    // The skewed key's rows shrink far more than the others.
    "uneven" -> (1 to 20).map(i => s"if(id % 3 = 0, 0, xxhash64(id, $i) % 100000)")
  )

  private def rows(spark: SparkSession, kind: String, count: Int, key: String): DataFrame = {
    val columns = kinds(kind).zipWithIndex.map { case (value, i) => s"$value c$i" }
    spark.range(0, count, 1, 6).selectExpr(s"string($key) k" +: columns: _*)
  }

  private def plans(kind: String)(application: SparkSession): Seq[AdaptivePlan] = {
    val spark = application.newSession()
    Map(
      "spark.sql.shuffle.partitions" -> "20",
      "spark.sql.autoBroadcastJoinThreshold" -> "-1",
      "spark.sql.adaptive.advisoryPartitionSizeInBytes" -> "300k",
      "spark.sql.adaptive.coalescePartitions.minPartitionSize" -> "10k",
      "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes" -> "700k"
    ).foreach { case (key, value) => spark.conf.set(key, value) }
    val skewed = rows(spark, kind, 60000, "if(id % 3 = 0, 0, id)")
    val rebalanced = AdaptivePlan.of(AdaptivePlan.rebalanced(skewed, "k"))
    // Only packed rows are short enough for a hash join of the right side.
    spark.conf.set("spark.sql.adaptive.maxShuffledHashJoinLocalMapThreshold", "300k")
    Seq(rebalanced, AdaptivePlan.of(skewed.join(rows(spark, kind, 70000, "id"), Seq("k"), "left")))
  }

  for (kind <- kinds.keys) {
    val stock = fromStock(plans(kind))
    test(s"the joins, skew splits, tasks and sizes are stock Spark's: $kind rows") {
      val events = new Events(context)
      val actual = plans(kind)(spark)
      for ((plan, expected) <- actual.zip(stock())) {
        assert(plan.departuresFrom(expected).isEmpty)
        // A status rounds each size up by as much as a tenth.
        for ((size, stocks) <- plan.sizes.flatten.zip(expected.sizes.flatten))
          assert((size - stocks).abs <= 0.15 * stocks)
      }
      val written = events.total(_.shuffleWriteMetrics.bytesWritten)
      assert(
        written < 0.85 * actual.flatMap(_.sizes.flatten).sum,
        "the metrics keep the real bytes")
    }
  }
}
