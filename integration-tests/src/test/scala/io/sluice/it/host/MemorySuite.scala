package io.sluice.it.host

import java.util.concurrent.CountDownLatch
import java.util.concurrent.TimeUnit.SECONDS

import scala.concurrent.duration._
import scala.concurrent.{Await, Future}
import scala.concurrent.ExecutionContext.Implicits.global

import org.apache.spark.{BarrierTaskContext, HashPartitioner, Internals, TaskContext}
import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.functions.col
import org.apache.spark.storage.StorageLevel
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig.{Events, Heap, Noise, Os, Sparks}
import io.sluice.shuffle.internal.protocol.BlockBatch

/** Jobs that are short of memory, and that stock Spark finishes. */
class MemorySuite extends AnyFunSuite {
  import MemorySuite._

  private val tight = Map(
    "spark.testing.memory" -> Managed.toString,
    "spark.testing.reservedMemory" -> "0",
    "spark.memory.fraction" -> "1",
    "spark.unsafe.exceptionOnMemoryLeak" -> "true"
  )

  private def run[T](settings: Sparks.Settings)(job: SparkSession => T): T =
    Sparks.using("local[2]", tight ++ settings) { spark =>
      Await.result(Future(job(spark)), Os.patience.toSeconds.seconds)
    }

  private def asStock(name: String)(job: SparkSession => Any): Unit =
    test(name)(assert(run(Sparks.Plugin)(job) == run(Map.empty)(job)))

  /** Where stock Spark's writer takes execution memory, these fail with it. */
  private def asStockEvenWhereItSorts(name: String)(job: SparkSession => Any): Unit =
    test(name) {
      val expected = run(Map.empty)(job)
      assert(run(Sparks.Plugin)(job) == expected)
      assert(run(Sparks.Plugin + Sparks.NoBypass)(job) == expected)
    }

  asStockEvenWhereItSorts("a task writes 85% of its memory, and then builds a hash join") { spark =>
    spark.conf.set("spark.sql.adaptive.enabled", "false")
    spark.conf.set("spark.sql.shuffle.partitions", "1")
    def rows(share: Double) =
      spark.range((share * Managed / 1030).toLong).selectExpr("id", "repeat(string(id % 10), 1000)")
    val joined = spark.range(100000).join(rows(0.2).hint("shuffle_hash"), "id")
    // Without the filter, the optimizer would drop the coalesce.
    val inOneTask = rows(0.85).union(joined).coalesce(1).where("spark_partition_id() = 0")
    inOneTask.repartition(5, col("id")).queryExecution.toRdd.map(_.getLong(0)).sum()
  }

  asStockEvenWhereItSorts("a task holds 60% of the memory when a second one starts") { spark =>
    val (firstHolds, secondHolds, firstWrote) = (Step(), Step(), Step())
    val records = spark.sparkContext.range(0, 2, 1, 2).flatMap {
      case 0 =>
        Internals.holdMemory((0.6 * Managed).toLong)
        firstHolds.done()
        secondHolds.await()
        share(0.1) ++ { firstWrote.done(); Nil }
      case _ =>
        firstHolds.await()
        Internals.holdMemory(1000)
        secondHolds.done()
        firstWrote.await()
        Nil
    }
    Noise.digest(records.partitionBy(new HashPartitioner(5)))
  }

  asStock("a task that only writes leaves the other all of the memory") { spark =>
    val (wrote, granted) = (Step(), Step())
    val records = spark.sparkContext.range(0, 2, 1, 2).flatMap {
      case 0 => share(0.1) ++ { wrote.done(); granted.await(); Nil }
      case _ =>
        wrote.await()
        try Internals.holdMemory((0.95 * Managed).toLong)
        finally granted.done()
        Nil
    }
    Noise.digest(records.partitionBy(new HashPartitioner(5)))
  }

  asStock("a barrier task waits with a full writer, while the other begins to write") { spark =>
    val full = Step()
    val records = spark.sparkContext.range(0, 2, 1, 2).barrier().mapPartitions { _ =>
      def meet = { BarrierTaskContext.get().barrier(); Nil }
      if (TaskContext.getPartitionId() == 0) share(0.9) ++ { full.done(); meet }
      else { full.await(); share(0.3) ++ meet }
    }
    Noise.digest(records.partitionBy(new HashPartitioner(5)))
  }

  asStock("a shuffle evicts no cached partition, and reports no spill") { spark =>
    val context = spark.sparkContext
    val cached = context.range(0, 40, 1, 40).map(_ => new Array[Byte](Managed / 50))
    cached.persist(StorageLevel.MEMORY_ONLY).count()
    val events = new Events(context)
    val records = context.range(0, 2, 1, 2).flatMap(_ => share(0.5))
    val answer = Noise.digest(records.partitionBy(new HashPartitioner(5)))
    val spilled = events.total(task => task.diskBytesSpilled + task.peakExecutionMemory)
    assert(context.getRDDStorageInfo.map(_.numCachedPartitions).toSeq == Seq(40))
    (answer, spilled)
  }

  for (codec <- Seq("lz4", "zstd"))
    test(s"a task takes the first record of each of 150 partitions of 1 MB: $codec") {
      val noise = Noise(maps = 1, reducers = 150, recordsPerMap = 150000, recordBytes = 1000)
      Sparks.using("local[2]", Sparks.Plugin + ("spark.io.compression.codec" -> codec)) { spark =>
        val firsts =
          noise.written(spark.sparkContext).mapPartitions(all => Iterator(all.next()._1 -> all))
        def heldAtTheEnd(keepsReaders: Boolean) = firsts
          .coalesce(1)
          .mapPartitions { readers =>
            val before = Heap.live()("[B").bytes
            val kept = readers.map(reader => if (keepsReaders) reader else reader._1).toVector
            val after = Heap.live()
            Iterator(Held(kept.size, after("[B").bytes - before, after(BatchClass).instances))
          }
          .first()
        val (abandoned, kept) = (heldAtTheEnd(false), heldAtTheEnd(true))
        assert(abandoned.readers == noise.reducers && abandoned.batches < 10)
        // Whole batches would be all of the data.
        assert(kept.batches >= noise.reducers && kept.bytes < noise.bytes / 2)
      }
    }
}

private object MemorySuite {
  val Managed: Int = 64 << 20
  val BatchClass: String = classOf[BlockBatch].getName

  final case class Held(readers: Int, bytes: Long, batches: Long)

  /** Records that add up to a share of the memory that Spark manages. */
  def share(part: Double): Iterator[(Int, Array[Byte])] =
    Iterator.tabulate((part * Managed / 1000).toInt)(i => i -> Array.fill(1000)(i.toByte))

  private val latches = new java.util.concurrent.CopyOnWriteArrayList[CountDownLatch]

  /** Orders the tasks of a job in local mode. They get a copy of it, so it holds only a number. */
  final case class Step private (number: Int) {
    def done(): Unit = latches.get(number).countDown()
    def await(): Unit = require(latches.get(number).await(Os.patience.toSeconds, SECONDS))
  }

  object Step {
    def apply(): Step = synchronized {
      latches.add(new CountDownLatch(1))
      new Step(latches.size - 1)
    }
  }
}
