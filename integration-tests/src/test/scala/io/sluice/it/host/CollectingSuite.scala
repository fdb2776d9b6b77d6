package io.sluice.it.host

import java.io.{IOException, ObjectOutputStream}
import java.nio.charset.StandardCharsets.ISO_8859_1
import java.nio.file.{Files, Path}

import scala.collection.mutable.ArrayBuffer
import scala.util.Random

import org.apache.spark.{Aggregator, HashPartitioner, Internals, SparkException}
import org.apache.spark.rdd.{RDD, ShuffledRDD}
import org.apache.spark.sql.SparkSession
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig.{Events, Os, Sparks}

/** Combining and sorting objects, on both sides of a shuffle. */
class CollectingSuite extends AnyFunSuite {
  import CollectingSuite._

  private val strict = Map("spark.unsafe.exceptionOnMemoryLeak" -> "true")
  private val tight = strict ++ Map(
    "spark.testing.memory" -> Managed.toString,
    "spark.testing.reservedMemory" -> "0",
    "spark.memory.fraction" -> "1")
  private val SpillEvery = "spark.shuffle.spill.numElementsForceSpillThreshold"

  private def stock[T](settings: Sparks.Settings)(job: SparkSession => T): T =
    Sparks.using("local[1]", settings)(job)

  private def sluice[T](settings: Sparks.Settings)(job: SparkSession => T): T =
    Sparks.using("local[1]", Sparks.Plugin ++ settings)(job)

  private def randomJobs(spark: SparkSession) = (1 to 42).map(randomJob(spark, _))
  private lazy val unspilled = stock(Map.empty)(randomJobs)

  for (settings <- Seq[Sparks.Settings](
      Map.empty,
      Map(SpillEvery -> "150", "spark.shuffle.spill.batchSize" -> "7"),
      Map(SpillEvery -> "400", Sparks.Kryo, Sparks.NoBypass)))
    test(s"random jobs give stock Spark's answers: $settings") {
      val expected = unspilled
      val answers = sluice(strict ++ settings)(randomJobs)
      assert(answers.indices.filter(seed => answers(seed) != expected(seed)).isEmpty)
    }

  for (serializer <- Seq(Map.empty[String, String], Map(Sparks.Kryo)))
    test(s"the order of the results, and the records and bytes, are stock Spark's: $serializer") {
      def job(spark: SparkSession) = {
        val events = new Events(spark.sparkContext)
        val words = spark.sparkContext.range(0, 30000, 1, 1).map(i => s"word ${i * i % 7001}" -> i)
        val results =
          Seq(words.reduceByKey(_ + _, 5), words.groupByKey(300).mapValues(_.head))
            .map(_.collect().toSeq)
        (
          results,
          events.tasks.sortBy(_.taskInfo.taskId).map(_.taskMetrics.peakExecutionMemory > 0),
          events.total(_.shuffleWriteMetrics.recordsWritten),
          events.total(_.shuffleWriteMetrics.bytesWritten))
      }
      assert(sluice(serializer)(job) == stock(serializer)(job))
    }

  test("keys that only Scala takes for equal, or only Java, are combined where Spark does") {
    def job(spark: SparkSession) = {
      val keys = Seq[Any](1, 1L, 1.0, 0.0, -0.0, Double.NaN, Double.NaN, -1, -1L, 'a', 97, null)
      val pairs = spark.sparkContext.parallelize(keys ++ keys, 1).map(_ -> 1)
      val ordered = Seq(false, true).map(
        new ShuffledRDD[Any, Int, Int](pairs, new HashPartitioner(1))
          .setAggregator(new Aggregator[Any, Int, Int](identity, _ + _, _ + _))
          .setKeyOrdering(Ordering.by(key => s"$key"))
          .setMapSideCombine(_))
      (ordered ++ Seq(
        pairs.reduceByKey(_ + _, 1),
        pairs.reduceByKey(_ + _, 3),
        pairs.groupByKey(1)))
        .map(_.map(pair => s"${Option(pair._1).map(_.getClass)} $pair").collect().toSeq.sorted)
    }
    assert(sluice(Map.empty)(job) == stock(Map.empty)(job))
  }

  /** The most that any task held, as far as it knew, and what they all spilled. */
  private def memoryOf(job: SparkSession => Unit): (Long, Long) = sluice(tight) { spark =>
    val events = new Events(spark.sparkContext)
    job(spark)
    (events.tasks.map(_.taskMetrics.peakExecutionMemory).max, events.total(_.diskBytesSpilled))
  }

  test("values that grow are spilled, though no key is added") {
    val (peak, spilled) = memoryOf { spark =>
      val pairs = spark.sparkContext.range(0, 3 * Managed / 1000, 1, 1).map(_ % 500 -> block(1000))
      val grouped = pairs.aggregateByKey(ArrayBuffer[Array[Byte]](), 1)(_ += _, _ ++= _)
      assert(grouped.map(_._2.size).sum() == 3 * Managed / 1000)
    }
    assert(spilled > 0 && peak > Managed / 2 && peak < 1.5 * Managed)
  }

  test("a few large records after many small ones are noticed") {
    val (peak, spilled) = memoryOf { spark =>
      val pairs = spark.sparkContext
        .range(0, 3000, 1, 1)
        .map(i => i -> block(if (i < 2100) 1 else 150000))
      assert(pairs.repartitionAndSortWithinPartitions(new HashPartitioner(1)).count() == 3000)
    }
    assert(spilled > 0 && peak < 1.5 * Managed)
  }

  test("large values under the first of many keys are spilled") {
    val (peak, spilled) = memoryOf { spark =>
      val pairs = spark.sparkContext
        .range(0, 33000 + 3000, 1, 1)
        .map(i => i % 33000 -> block(if (i < 33000) 1 else 16 << 10))
      assert(pairs.groupByKey(1).count() == 33000)
    }
    assert(spilled > 0 && peak < 1.5 * Managed)
  }

  test("records that share one large object are not spilled for it") {
    val (_, spilled) = memoryOf { spark =>
      val pairs = spark.sparkContext.range(0, 5000, 1, 1).mapPartitions { ids =>
        val shared = new Unsent(block(1 << 20))
        ids.map(_ -> shared)
      }
      assert(pairs.reduceByKey((one, _) => one, 2).count() == 5000)
    }
    assert(spilled == 0)
  }

  private def large(spark: SparkSession): RDD[(Long, Array[Byte])] =
    spark.sparkContext.range(0, Managed / 3000, 1, 1).map(i => i * 7919 % 10007 -> block(1000))

  for ((name, shuffle) <- Seq[(String, RDD[(Long, Array[Byte])] => RDD[(Long, Int)])](
      "sorted" -> (_.sortByKey(numPartitions = 1).mapValues(_.length)),
      "grouped" -> (_.groupByKey(1).mapValues(_.size))))
    test(s"$name records that are half read make room for a join") {
      val expected = stock(Map.empty)(spark => shuffle(large(spark)).collect().toSeq)
      val (_, spilled) = memoryOf { spark =>
        val read = shuffle(large(spark)).mapPartitions(_.zipWithIndex.map { case (pair, at) =>
          if (at == 5000) Internals.holdMemory(Managed - (1 << 20))
          pair
        })
        assert(read.collect().toSeq == expected)
      }
      assert(spilled > 0)
    }

  test("a combining writer makes room for a join that feeds it") {
    val (_, spilled) = memoryOf { spark =>
      val fed = large(spark).mapPartitions(_ ++ { Internals.holdMemory(Managed - (1 << 20)); Nil })
      assert(fed.reduceByKey(_ ++ _, 3).map(_._2.length).sum() == Managed / 3000 * 1000)
    }
    assert(spilled > 0)
  }

  test("a spill whose failure the job swallows is no shorter answer") {
    sluice(tight) { spark =>
      val fed = large(spark)
        .mapValues(new FailsOnce(_))
        .mapPartitions(_ ++ { swallow(Internals.holdMemory(Managed - (1 << 20))); Nil })
      FailsOnce.armed = true
      val failure = intercept[SparkException](fed.reduceByKey((one, _) => one, 3).count())
      assert(failure.getMessage.contains("records were lost when a spill failed"))
    }
  }

  test("a value that cannot be spilled ends the job at once, as under stock Spark") {
    def message(spark: SparkSession) = intercept[SparkException](
      spark.sparkContext
        .range(0, 100, 1, 1)
        .map(_ -> 1)
        .combineByKey[Object](
          (_: Int) => new Object,
          (one: Object, _: Int) => one,
          (one: Object, _: Object) => one,
          new HashPartitioner(1),
          mapSideCombine = false)
        .count()).getMessage.linesIterator.next()
    val settings = Map(SpillEvery -> "10")
    val expected = stock(settings)(message)
    assert(expected.contains("not serializable"))
    assert(sluice(settings)(message) == expected)
  }

  for (encrypted <- Seq(false, true))
    test(s"spills are readable only without encryption, and end with the task: $encrypted") {
      val directory = Os.newDirectory().toString
      val settings = strict ++ Map(
        SpillEvery -> "100",
        "spark.local.dir" -> directory,
        "spark.shuffle.compress" -> "false",
        "spark.shuffle.spill.compress" -> "false",
        "spark.io.encryption.enabled" -> encrypted.toString
      )
      sluice(settings) { spark =>
        val pairs = spark.sparkContext.range(0, 1000, 1, 1).map(i => i -> s"secret $i")
        val checked = pairs.mapPartitions(_ ++ { require(shows(directory) != encrypted); Nil })
        for (shuffled <- Seq(
            checked.groupByKey(2),
            checked.reduceByKey(_ + _, 2),
            checked.repartitionAndSortWithinPartitions(new HashPartitioner(2)))) {
          assert(shuffled.map(_ => shows(directory)).first() != encrypted)
          assert(spills(directory).isEmpty)
        }
      }
    }
}

private object CollectingSuite {
  val Managed: Int = 32 << 20

  def swallow(body: => Unit): Unit =
    try body
    catch { case _: OutOfMemoryError => }

  def block(bytes: Int): Array[Byte] = new Array[Byte](bytes)

  final class Unsent(@transient val bytes: Array[Byte]) extends Serializable

  final class FailsOnce(val bytes: Array[Byte]) extends Serializable {
    @annotation.unused
    private def writeObject(out: ObjectOutputStream): Unit =
      if (FailsOnce.armed) {
        FailsOnce.armed = false
        throw new IOException("injected")
      } else out.defaultWriteObject()
  }

  object FailsOnce {
    @volatile var armed = false
  }

  def spills(directory: String): Seq[Path] =
    Os.filesUnder(Path.of(directory)).filter(_.getFileName.toString.startsWith("temp_"))

  def shows(directory: String): Boolean = {
    require(spills(directory).nonEmpty)
    spills(directory).exists(Files.readString(_, ISO_8859_1).contains("secret"))
  }

  /** Many share a hash. */
  private def key(number: Int): String =
    if (number == 0) null
    else (0 until 3).map(bit => if ((number >> bit & 1) == 0) "Aa" else "BB").mkString + number / 8

  private val ByText: Ordering[String] = Ordering.by(Option(_))

  /** It takes many keys for equal, so that their order shows whether a sort is stable. */
  private val ByLength: Ordering[String] = Ordering.by(Option(_).fold(0)(_.length))

  /** Where the answer depends on the order of the input, there is only one map task. */
  def randomJob(spark: SparkSession, seed: Int): Seq[Seq[String]] = {
    val random = new Random(seed * 7919L)
    val keys = 1 + random.nextInt(if (random.nextBoolean()) 20 else 3000)
    val records = if (seed % 5 == 0) random.nextInt(10) else random.nextInt(4000)
    val partitioner = new HashPartitioner(Seq(1, 3, 3, 201)(random.nextInt(4)))
    def pairs(maps: Int) = spark.sparkContext
      .range(0, records, 1, maps)
      .map(i => key(new Random(i * 7919 + seed).nextInt(keys)) -> i)
    def summed = new ShuffledRDD[String, Long, Long](pairs(3), partitioner)
      .setAggregator(new Aggregator[String, Long, Long](_ + 1, _ + _ + 1, _ + _))
    def rows(rdd: RDD[_]) = rdd.map(_.toString).glom().coalesce(1).collect().toSeq.map(_.toSeq)
    seed % 6 match {
      case 0 => rows(summed.setMapSideCombine(true)).map(_.sorted)
      case 1 => rows(pairs(1).groupByKey(partitioner)).map(_.sorted)
      case 2 => rows(summed.setKeyOrdering(ByText))
      case 3 => rows(summed.setMapSideCombine(true).setKeyOrdering(ByText.reverse))
      case 4 =>
        rows(new ShuffledRDD[String, Long, Long](pairs(1), partitioner).setKeyOrdering(ByLength))
      case _ => rows(pairs(1).partitionBy(partitioner))
    }
  }
}
