package io.sluice.it.rig

import org.apache.spark.SparkContext
import org.apache.spark.sql.SparkSession
import org.scalatest.BeforeAndAfterAll
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.shuffle.internal.metrics.Traffic
import io.sluice.shuffle.internal.protocol.ByteCounter

/** Tests that share one application with Sluice's plugin. It starts when first needed. */
abstract class SparkSuite(master: String, settings: (String, String)*)
    extends AnyFunSuite
    with BeforeAndAfterAll {
  protected lazy val spark: SparkSession = Sparks.start(master, Sparks.Plugin ++ settings)

  protected def context: SparkContext = spark.sparkContext

  /** Stock Spark answers before any test runs, since a JVM can have only one context. */
  private var questions = Seq.empty[SparkSession => Unit]

  protected def fromStock[T](job: SparkSession => T): () => T = {
    var answer = Option.empty[T]
    questions :+= ((stock: SparkSession) => answer = Some(job(stock)))
    () => answer.get
  }

  private var workloads = Seq.empty[String]

  /** Adds a test for each workload: stock Spark's answer, with every remote byte on one path. */
  protected def agreeWithStock(names: Iterable[String], path: ByteCounter = ByteCounter.SHM): Unit =
    for (name <- names) {
      workloads :+= name
      test(name) {
        val session = spark
        var rows = Seq.empty[String]
        val traffic = Sparks.trafficOf { rows = Workloads.all(name)(session) }
        val expected = Workloads.oracle(Seq(name))(name)
        assert(rows.nonEmpty && rows.size == expected.size)
        assert(rows.zip(expected).find(pair => pair._1 != pair._2).isEmpty)
        val own = if (path == ByteCounter.NETTY) ByteCounter.DISK else ByteCounter.LOCAL
        val used = traffic.filter(_._2 > 0).keySet.filter(Traffic.TRANSPORTS.contains)
        assert(used.nonEmpty && used.subsetOf(Set(path, own)))
        usedPaths ++= used
      }
    }

  private var usedPaths = Set.empty[ByteCounter]

  /** One small job may happen to run on one executor; a suite's jobs must not. */
  protected def assertUsed(path: ByteCounter): Unit = assert(usedPaths(path))

  override def beforeAll(): Unit = {
    Workloads.oracle(workloads)
    if (questions.nonEmpty) Sparks.stock(stock => questions.foreach(_(stock)))
    spark.version
  }

  override def afterAll(): Unit = SparkSession.getDefaultSession.foreach(_.stop())
}
