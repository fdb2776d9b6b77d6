package io.sluice.it.host

import org.apache.spark.sql.SparkSession
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig.{Events, Noise, Sparks}
import io.sluice.shuffle.internal.protocol.ByteCounter

/**
 * Spark reads a neighbour's blocks from the disk, as it does by default on all but `local-cluster`.
 */
class HostLocalSuite extends AnyFunSuite {
  private val hostLocal = "spark.shuffle.readHostLocalDisk" -> "true"

  private def measure(spark: SparkSession) = {
    val events = new Events(spark.sparkContext)
    val answer =
      Noise(maps = 6, reducers = 4, recordsPerMap = 500, recordBytes = 1000).answer(spark)
    val reads = events.tasks.map(_.taskMetrics.shuffleReadMetrics)
    answer -> Map(
      "local bytes" -> reads.map(_.localBytesRead).sum,
      "local blocks" -> reads.map(_.localBlocksFetched).sum,
      "remote bytes" -> reads.map(_.remoteBytesRead).sum,
      "remote blocks" -> reads.map(_.remoteBlocksFetched).sum,
      "remote time" -> reads.map(_.remoteReqsDuration).sum
    )
  }

  test("blocks of the same host count as local, as in stock Spark") {
    val expected = Sparks.using(Sparks.Cluster, Sparks.Suites + hostLocal)(measure)
    Sparks.using(Sparks.Cluster, Sparks.Plugin + hostLocal) { spark =>
      assert(measure(spark) == expected)
      assert(Sparks.traffic()(ByteCounter.SHM) > 0)
    }
  }
}
