package io.sluice.it.verbs

import java.io.File
import java.nio.file.Files

import scala.concurrent.{Await, ExecutionContext, Future}
import scala.concurrent.duration.DurationLong

import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig._
import io.sluice.it.verbs.SoftDevice.First
import io.sluice.shuffle.internal.protocol.ByteCounter

/** A driver is reloaded under a Spark application. */
class DeviceLossSparkSuite extends AnyFunSuite {
  test("a job outlives the device on Netty, and later ones use verbs again") {
    assume(Os.inGuest, "it takes the device away")
    val noise = Noise(maps = 6, reducers = 4, recordsPerMap = 200, recordBytes = 10000)
    val expected = Sparks.stock(noise.answer)
    val settings = Sparks.Plugin ++ Guest.settings ++
      Map(Sparks.Transports -> "verbs,netty", Sparks.Timeout -> "1min")
    Sparks.using(Sparks.Cluster, settings) { spark =>
      val executors = Sparks.executorPids()
      val shuffled = noise.written(spark.sparkContext)
      def read() = Sparks.trafficOf(assert(Noise.digest(shuffled) == expected))
      def awaitVerbs() = Os.eventually {
        val traffic = read()
        assert(traffic(ByteCounter.VERBS) > 0 && traffic(ByteCounter.NETTY) == 0)
      }
      awaitVerbs()

      val signals = Os.newDirectory().toFile
      val (reading, deleted) = (new File(signals, "reading"), new File(signals, "deleted"))
      val held = Noise.midRead(shuffled) { () =>
        reading.createNewFile()
        while (!deleted.exists) Thread.sleep(200)
      }
      val during = Sparks.trafficOf {
        val job = Future(Noise.digest(held))(ExecutionContext.global)
        Os.eventually(assert(reading.exists))
        try First.delete()
        finally Files.createFile(deleted.toPath)
        assert(Await.result(job, Os.patience.toSeconds.seconds) == expected)
      }
      assert(during(ByteCounter.NETTY) > 0)

      First.add()
      awaitVerbs()
      assert(executors.size == 2 && Sparks.executorPids() == executors)
      for (log <- Sparks.executorLogs(spark.sparkContext.applicationId))
        assert(log.contains("DEVICE_REMOVAL") && log.contains(s"Sluice is back on ${First.name}"))
    }
  }
}
