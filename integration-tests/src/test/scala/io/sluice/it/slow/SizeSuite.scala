package io.sluice.it.slow

import org.apache.spark.{HashPartitioner, Internals}
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig._
import io.sluice.shuffle.internal.protocol.ByteCounter

/** Sizes at which an int, an array or a bit field would give out. */
class SizeSuite extends AnyFunSuite {
  test("a block above 2 GiB, from the files and from the ring") {
    val noise = Noise(maps = 1, reducers = 1, recordsPerMap = 2200, recordBytes = 1000000)
    val expected = Sparks.stock(noise.answer)
    for (pool <- Seq("1m", "4300m"))
      Sparks.using("local[1]", Sparks.Plugin + Sparks.ShmOnly + (Sparks.PoolSize -> pool)) {
        spark =>
          val traffic = Sparks.trafficOf(assert(noise.answer(spark) == expected))
          assert(traffic(ByteCounter.LOCAL) > Int.MaxValue)
          assert(
            traffic(ByteCounter.FROM_FILES) == (if (pool == "1m") traffic(ByteCounter.LOCAL)
                                                else 0))
      }
  }

  test("more partitions than Spark's serialized writer can number") {
    Sparks.using("local[1]", Sparks.Plugin + Sparks.ShmOnly) { spark =>
      for (partitions <- Seq(1 << 20, (1 << 24) + 1)) {
        val keys = Seq(0, 77, partitions - 1)
        val pairs = spark.sparkContext.parallelize(keys.map(key => (key, key.toString)), 1)
        assert(Internals.shuffleByHand(pairs, new HashPartitioner(partitions)) == keys.map(key =>
          (key, key.toString)))
      }
    }
  }
}
