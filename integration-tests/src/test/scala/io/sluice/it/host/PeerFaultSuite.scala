package io.sluice.it.host

import java.nio.file.{Files, Path}

import scala.concurrent.{Await, Future}
import scala.concurrent.ExecutionContext.Implicits.global
import scala.concurrent.duration.DurationLong

import org.apache.spark.SparkEnv

import io.sluice.it.rig._
import io.sluice.shuffle.internal.protocol.ByteCounter

/** Executors with a small pool are stopped and killed under a running application. */
class PeerFaultSuite
    extends SparkSuite(Sparks.Cluster, Sparks.PoolSize -> "1m", Sparks.Timeout -> "3s") {
  private val noise = Noise(maps = 130, reducers = 6, recordsPerMap = 820, recordBytes = 1000)
  private val expected = fromStock(noise.answer)

  // First, while the executors have not met.
  test("a stopped peer is left to Netty after one timeout, and read one-sidedly again later") {
    val shuffled = noise.written(context)
    val pid = Sparks.executorPids()("1")
    Os.signal("STOP", pid)
    val answer = Future(Noise.digest(shuffled))
    try
      Os.eventually(
        assert(Sparks.executorLogs(context.applicationId).exists(_.contains("got no answer"))))
    finally Os.signal("CONT", pid)
    assert(Await.result(answer, Os.patience.toSeconds.seconds) == expected())
    assert(Sparks.traffic()(ByteCounter.NETTY) > 0)
    Os.eventually(assert(Sparks.trafficOf(Noise.digest(shuffled))(ByteCounter.NETTY) == 0))
  }

  test("a shuffle 50 times the pools needs no Netty") {
    val traffic = Sparks.trafficOf(assert(noise.answer(spark) == expected()))
    assert(noise.bytes > 50 * 2 * (1 << 20))
    assert(
      traffic(ByteCounter.NETTY) + traffic(ByteCounter.DISK) == 0 && traffic(ByteCounter.SHM) > 0)
    assert(traffic(ByteCounter.FROM_FILES) > 0.95 * noise.bytes)
  }

  test("a peer killed during a read") {
    val pids = Sparks.executorPids()
    val victim = pids("1")
    val killing = Noise.midRead(noise.written(context)) { () =>
      if (SparkEnv.get.executorId == "0") ProcessHandle.of(victim).ifPresent(_.destroyForcibly())
    }
    assert(Noise.digest(killing) == expected())
    assert(!Files.exists(Path.of(s"/proc/$victim/fd/0")))
    Sparks.awaitExecutors(spark, 2)
  }

  test("a peer killed before a read, whose pool the survivor then lets go") {
    val shuffled = noise.written(context)
    Noise.digest(shuffled)
    val (survivor, victim) = Sparks.executorPids().partition(_._1 == "0")
    def pools = Os.descriptors(survivor("0")).values.filter(_.contains("sluice-pool")).toSet
    val victimPools = Os.descriptors(victim.head._2).values.toSet
    assert(pools.size == 2 && pools.subsetOf(victimPools))
    Os.signal("KILL", victim.head._2)
    Os.eventually(assert(pools.size == 1))
    val events = new Events(context)
    assert(Noise.digest(shuffled) == expected())
    assert(events.total(_.shuffleWriteMetrics.recordsWritten) > 0)
  }
}
