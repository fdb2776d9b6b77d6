package io.sluice.it.rig

import org.apache.spark.sql.SparkSession

/** A user's program: writes a table where it is told, and reads it back. */
object TableJob {
  def main(arguments: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    try {
      spark
        .range(0, 1000, 1, 4)
        .selectExpr("id", "id % 3 as p")
        .write
        .partitionBy("p")
        .save(arguments(0))
      assert(
        spark.read
          .load(arguments(0))
          .repartition(4)
          .selectExpr("sum(id)")
          .head()
          .getLong(0) == 499500)
      println(SmallJob.Done)
    } finally spark.stop()
  }
}
