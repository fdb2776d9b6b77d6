package io.sluice.it.slow

import java.nio.file.Files

import org.apache.spark.Internals
import org.scalatest.BeforeAndAfterAll
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig._
import io.sluice.shuffle.internal.protocol.ByteCounter

/** A real master and worker: both deploy modes, and both kinds of dynamic allocation. */
class StandaloneSuite extends AnyFunSuite with BeforeAndAfterAll {
  private lazy val cluster = new Standalone
  private val noise = Noise(maps = 8, reducers = 4, recordsPerMap = 200, recordBytes = 1000)
  private lazy val expected = Sparks.stock(noise.answer)
  private val twoExecutors = Submit.conf("spark.executor.cores=1", "spark.cores.max=2")
  private val ByShm = "(?s).*Sluice shuffle bytes by transport: verbs 0 B, shm [1-9].*netty 0 B.*"

  private val dynamic = Sparks.Plugin ++ Map(
    Sparks.ShmOnly,
    "spark.executor.cores" -> "1",
    "spark.dynamicAllocation.enabled" -> "true",
    "spark.dynamicAllocation.initialExecutors" -> "2",
    "spark.dynamicAllocation.maxExecutors" -> "2",
    "spark.dynamicAllocation.executorIdleTimeout" -> "10s"
  )

  override def afterAll(): Unit = cluster.close()

  test("client mode") {
    val job = Submit(Submit.Plugin ++ twoExecutors, cluster.url)
    assert(job.succeeded && job.output.matches(ByShm), job.output)
  }

  test("cluster mode") {
    val waiting = Submit.conf("spark.standalone.submit.waitAppCompletion=true")
    val job = Submit(
      Submit.Plugin ++ twoExecutors ++ waiting ++ Seq("--deploy-mode", "cluster"),
      cluster.url)
    val driver =
      Sparks.home.resolve("work").resolve("driver-\\d+-\\d+".r.findFirstIn(job.output).get)
    assert(Files.readString(driver.resolve("stdout")).contains(SmallJob.Done))
    assert(Files.readString(driver.resolve("stderr")).matches(ByShm))
  }

  test("dynamic allocation: the shuffle service serves what a departed executor packed") {
    val service = Map(
      "spark.shuffle.service.enabled" -> "true",
      "spark.shuffle.service.port" -> cluster.servicePort.toString,
      "spark.dynamicAllocation.shuffleTracking.enabled" -> "false"
    )
    Sales.packed(cluster.url, dynamic ++ service) { (spark, sales, answer) =>
      val context = spark.sparkContext
      assert(Sparks.trafficOf(assert(sales.digest == answer))(ByteCounter.LOCAL) > 0)
      Os.eventually(assert(Internals.executorIds(context).isEmpty && Sparks.executorPids().isEmpty))

      val events = new Events(context)
      val traffic = Sparks.trafficOf(assert(sales.digest == answer))
      assert(traffic(ByteCounter.NETTY) + traffic(ByteCounter.DISK) == sales.bytes)
      assert(events.total(_.shuffleWriteMetrics.recordsWritten) == 0)
    }
  }

  test("dynamic allocation: shuffle tracking keeps an executor for as long as its shuffle") {
    val answer = expected
    Sparks.using(cluster.url, dynamic + ("spark.dynamicAllocation.executorIdleTimeout" -> "1s")) {
      spark =>
        val context = spark.sparkContext
        val shuffled = noise.written(context)
        val shuffleId = Noise.dependency(shuffled).shuffleId
        val traffic = Sparks.trafficOf(assert(Noise.digest(shuffled) == answer))
        assert(traffic(ByteCounter.SHM) + traffic(ByteCounter.LOCAL) > noise.bytes)
        Thread.sleep(3000)
        assert(
          Internals
            .outputs(context, shuffleId)
            .map(_.executorId)
            .forall(Internals.executorIds(context).contains))
        Internals.removeShuffle(context, shuffleId)
        Os.eventually(assert(Internals.executorIds(context).isEmpty))
    }
  }
}
