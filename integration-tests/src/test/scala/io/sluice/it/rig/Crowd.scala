package io.sluice.it.rig

import java.util.concurrent.atomic.{AtomicBoolean, AtomicInteger}

import scala.collection.immutable.ListMap
import scala.concurrent.duration._
import scala.concurrent.{blocking, Await, Future}
import scala.concurrent.ExecutionContext.Implicits.global
import scala.util.Try

import org.apache.spark.HashPartitioner
import org.apache.spark.sql.SparkSession
import org.apache.spark.storage.StorageLevel

/** Queries that want the memory of an application, and run over and over beside its jobs. */
final class Crowd(spark: SparkSession, check: (String, Try[Any]) => Unit) extends AutoCloseable {
  private val leaving = new AtomicBoolean
  private val runs = new AtomicInteger

  private val loops = Crowd.Queries.map { case (name, query) =>
    Future(blocking {
      do {
        check(name, Try(query(spark)))
        runs.incrementAndGet()
      } while (!leaving.get)
    })
  }

  def queriesRun: Int = runs.get

  override def close(): Unit = {
    leaving.set(true)
    loops.foreach(Await.result(_, 3 * Os.patience.toSeconds.seconds))
  }
}

object Crowd {
  val Slots = 6

  /** 16 MB for each slot. */
  val LittleMemory: Sparks.Settings = Map(
    "spark.testing.memory" -> (160 << 20).toString,
    "spark.testing.reservedMemory" -> "0",
    "spark.unsafe.exceptionOnMemoryLeak" -> "true"
  )

  private def rows(count: Int) =
    s"(select id, repeat(md5(string(id)), 10) text from range(0, $count, 1, 6))"

  private def sql(text: String)(spark: SparkSession) = spark.sql(text).collect().toSeq

  val Queries: ListMap[String, SparkSession => Any] = ListMap(
    "a hash join that feeds a writer" -> sql(
      "select sum(hash(id, text)) from (select /*+ repartition(7, text) */ * from (select " +
        s"/*+ shuffle_hash(b) */ a.id, b.text from ${rows(80000)} a join ${rows(20000)} b on a.id % 20000 = b.id))"),
    "a sort that feeds a writer" -> sql(
      "select count(distinct place, id % 5), sum(place * id) from (select id, row_number() over " +
        s"(partition by id % 3 order by text) place from ${rows(100000)})"),
    "a cache of most of the memory" -> { spark =>
      val cached = Noise(maps = 12, reducers = 1, recordsPerMap = 110, recordBytes = 100000)
        .input(spark.sparkContext)
        .persist(StorageLevel.MEMORY_ONLY)
      try {
        cached.count()
        Noise.digest(cached.mapValues(_.take(10000)).partitionBy(new HashPartitioner(5)))
      } finally cached.unpersist()
    }
  )
}
