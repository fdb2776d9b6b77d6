package io.sluice.it.rig

import org.apache.spark.{Dependency, Internals, ShuffleDependency}
import org.apache.spark.rdd.RDD
import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.catalyst.InternalRow
import org.apache.spark.sql.functions.col

/**
 * A shuffle of SQL rows that pack well, with its map stage done. It can be read again and again.
 */
final class Sales(spark: SparkSession) {
  private val rows: RDD[InternalRow] = {
    val session = spark.newSession()
    session.conf.set("spark.sql.adaptive.enabled", "false")
    session
      .range(0, 120000, 1, 6)
      .selectExpr(
        "id",
        "if(id % 23 = 0, null, 2450000 + pmod(hash(id), 1800)) day",
        "cast(pmod(hash(id, 1), 90000) / 100 as decimal(7, 2)) price",
        "concat('shop ', pmod(hash(id, 2), 500)) shop"
      )
      .repartition(6, col("id"))
      .queryExecution
      .toRdd
  }

  private val dependency = Iterator
    .iterate[Dependency[_]](rows.dependencies.head)(_.rdd.dependencies.head)
    .collectFirst { case shuffle: ShuffleDependency[_, _, _] => shuffle }
    .get
    .asInstanceOf[ShuffleDependency[Any, Any, Any]]

  val bytes: Long = {
    val events = new Events(spark.sparkContext)
    Internals.runMapStage(spark.sparkContext, dependency)
    events.total(_.shuffleWriteMetrics.bytesWritten)
  }

  def outputs: Seq[Internals.Output] = Internals.outputs(spark.sparkContext, dependency.shuffleId)

  /** A sum of hashes for each partition. */
  def digest: Seq[Long] =
    rows.mapPartitions(each => Iterator(each.map(_.hashCode.toLong).sum)).collect().toSeq
}

object Sales {

  /** What stock Spark makes of it. No context may be running when it is first asked for. */
  private lazy val (stockBytes, stockDigest) = Sparks.stock { spark =>
    val sales = new Sales(spark)
    (sales.bytes, sales.digest)
  }

  /** Runs a test on sales that are known to be packed, with the digest that they must have. */
  def packed[T](master: String, settings: Sparks.Settings)(
      test: (SparkSession, Sales, Seq[Long]) => T): T = {
    val mostBytes = stockBytes / 1.5
    Sparks.using(master, settings) { spark =>
      val sales = new Sales(spark)
      assert(sales.bytes < mostBytes, s"${sales.bytes} bytes, and stock Spark wrote $stockBytes")
      test(spark, sales, stockDigest)
    }
  }

  /** Replaces an executor of a local cluster, and has both that one and the other read. */
  def assertReadByNewcomer(spark: SparkSession, sales: Sales, expected: Seq[Long]): Unit = {
    val staying = sales.outputs.head.executorId
    val earlier = Sparks.executorPids()
    (earlier - staying).values.foreach(Os.signal("KILL", _))
    Os.eventually(assert(Internals.executorIds(spark.sparkContext).exists(!earlier.contains(_))))
    assert(sales.digest == expected) // This writes the lost outputs again.
    assert(sales.outputs.exists(_.executorId == staying))
    Os.eventually {
      val events = new Events(spark.sparkContext)
      assert(sales.digest == expected && events.tasks.forall(_.taskInfo.successful))
      assert(events.tasks.map(_.taskInfo.executorId).distinct.size == 2)
    }
  }
}
