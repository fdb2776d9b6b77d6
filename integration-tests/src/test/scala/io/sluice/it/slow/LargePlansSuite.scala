package io.sluice.it.slow

import org.apache.spark.sql.SparkSession

import io.sluice.it.rig._

/** Adaptive plans beside stock Spark's, with its default thresholds. */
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
    AdaptivePlan.of(AdaptivePlan.rebalanced(flags(spark, "if(id % 2 = 0, 0, id)"), "k"))

  for ((name, job) <- Seq("a hash join" -> hashJoin _, "a skewed rebalance" -> rebalance _)) {
    def plan(spark: SparkSession) = {
      spark.conf.unset("spark.sql.shuffle.partitions")
      job(spark)
    }
    val stock = fromStock(plan)
    test(s"$name of three million rows of booleans") {
      val actual = plan(spark)
      info(s"${actual.tasks} tasks for ${actual.sizes.map(_.sum)} bytes")
      info(s"stock Spark: ${stock().tasks} tasks for ${stock().sizes.map(_.sum)} bytes")
      assert(actual.departuresFrom(stock()).isEmpty)
    }
  }
}
