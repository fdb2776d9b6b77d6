package io.sluice.it.host

import java.io.{File, RandomAccessFile}
import java.nio.ByteBuffer
import java.nio.file.Files

import scala.util.Using

import org.apache.spark.{FetchFailed, Internals}
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig._
import io.sluice.shuffle.internal.blocks.Traffic.Counter

/**
 * Damage to the second of three map outputs must be caught, blamed on it, and repaired by Spark.
 */
class CorruptionSuite extends AnyFunSuite {
  private val noise = Noise(maps = 3, reducers = 2, recordsPerMap = 20, recordBytes = 500)
  private lazy val expected = Sparks.stock(noise.answer)
  private val NoPool = Sparks.PoolSize -> "0"

  private def failureAfter(settings: (String, String)*)(
      damage: (File, File) => Unit): FetchFailed = {
    val answer = expected
    Sparks.using("local[1]", Sparks.Plugin ++ settings) { spark =>
      val shuffled = noise.written(spark.sparkContext)
      val (data, index, _) = Internals.files(0, Internals.outputs(spark.sparkContext, 0)(1).mapId)
      damage(data, index)
      val events = new Events(spark.sparkContext)
      assert(Noise.digest(shuffled) == answer)
      assert(events.fetchFailures.head.mapIndex == 1)
      events.fetchFailures.head
    }
  }

  test("a flipped byte in a file is diagnosed as a disk issue") {
    assert(
      failureAfter(NoPool)((data, _) => Faults.flip(data, 100)).message
        .contains("corrupted due to DISK_ISSUE"))
  }

  test("a corrupt length that runs on into later blocks is blamed on its own") {
    // The low bytes of an LZ4 block's two lengths, which are equal for incompressible data.
    val failure =
      failureAfter(NoPool)((data, _) => Seq(10, 14).foreach(Faults.change(data, _)(_ + 4)))
    assert(failure.message.contains("corrupted due to DISK_ISSUE"))
  }

  test("a flipped byte in the pool is diagnosed as damage on the way") {
    val failure = failureAfter()((data, _) => Faults.flipInRing(Os.pid, data.length + 1000))
    assert(failure.message.contains("corrupted due to NETWORK_ISSUE"))
  }

  test("verifyChecksums catches what no codec would") {
    val unchecked =
      Seq("spark.shuffle.compress" -> "false", "spark.shuffle.rdma.verifyChecksums" -> "true")
    failureAfter(NoPool +: unchecked: _*)((data, _) => Faults.flip(data, 100))
    failureAfter(unchecked: _*)((data, _) => Faults.flipInRing(Os.pid, data.length + 1000))
  }

  for (pool <- Seq("0", "2m"))
    test(s"verifyChecksums passes spills that were encrypted anew: a pool of $pool") {
      val answer = expected
      val spilling = Seq(
        Sparks.NoBypass,
        Sparks.PoolSize -> pool,
        "spark.io.encryption.enabled" -> "true",
        "spark.shuffle.spill.numElementsForceSpillThreshold" -> "5",
        "spark.shuffle.rdma.verifyChecksums" -> "true"
      )
      Sparks.using("local[1]", Sparks.Plugin ++ spilling) { spark =>
        val events = new Events(spark.sparkContext)
        assert(noise.answer(spark) == answer)
        assert(events.total(_.diskBytesSpilled) > 0 && events.fetchFailures.isEmpty)
      }
    }

  for (transports <- Seq("shm", "shm,netty").map(Sparks.Transports -> _)) {
    test(s"a truncated file is no shorter answer: ${transports._2}") {
      // With no codec to object, stock Spark would drop the last record without a word.
      failureAfter(NoPool, transports, "spark.shuffle.compress" -> "false") { (data, _) =>
        Using.resource(new RandomAccessFile(data, "rw"))(_.setLength(data.length - 300))
      }
    }

    test(s"nor is an index that calls a block empty: ${transports._2}") {
      failureAfter(NoPool, transports)((_, index) => Files.write(index.toPath, new Array[Byte](24)))
    }
  }

  test("a block that has no checksum to verify is left to Spark's fetcher") {
    val answer = expected
    Sparks.using(
      "local[1]",
      Sparks.Plugin + NoPool + ("spark.shuffle.rdma.verifyChecksums" -> "true")) { spark =>
      val shuffled = noise.written(spark.sparkContext)
      assert(Internals.files(0, Internals.outputs(spark.sparkContext, 0)(1).mapId)._3.delete())
      assert(Sparks.trafficOf(assert(Noise.digest(shuffled) == answer))(Counter.DISK) > 0)
    }
  }

  test("a false end of stream does not drop the blocks behind it") {
    Sparks.using("local[1]", Sparks.Plugin + NoPool + ("spark.shuffle.compress" -> "false")) {
      spark =>
        val rows = spark.range(0, 3000, 1, 3).repartition(1).queryExecution.toRdd
        assert(rows.count() == 3000)
        val data = Internals.files(0, Internals.outputs(spark.sparkContext, 0)(1).mapId)._1.toPath
        Files.write(
          data,
          ByteBuffer.wrap(Files.readAllBytes(data)).putInt(-1).array
        ) // A row's size.
        val events = new Events(spark.sparkContext)
        assert(rows.count() == 3000 && events.fetchFailures.nonEmpty)
    }
  }
}
