package io.sluice.it.host

import org.apache.spark.{HashPartitioner, Internals, TaskContext, TaskKilled}

import io.sluice.it.rig._
import io.sluice.shuffle.internal.net.rdma.ReadBuffers

/** Tasks end early, or run twice. */
class TaskFaultSuite
    extends SparkSuite(
      "local[3,4]",
      Sparks.ShmOnly,
      Sparks.Timeout -> "1h",
      "spark.unsafe.exceptionOnMemoryLeak" -> "true") {
  private val noise = Noise(maps = 4, reducers = 3, recordsPerMap = 2000, recordBytes = 1000)
  private val expected = fromStock(noise.answer)

  private def assertAllBuffersFree(): Unit =
    Os.eventually(assert(Faults.freeBuffers.availablePermits == ReadBuffers.COUNT))

  test("tasks that end before their input does") {
    val shuffled = noise.shuffled(context)
    for (_ <- 1 to 20) assert(shuffled.mapPartitions(_.take(1)).count() == noise.reducers)
    assertAllBuffersFree()
  }

  for (interrupt <- Seq(false, true))
    test(s"tasks cancelled while they wait for a batch, interrupt=$interrupt") {
      val shuffled = noise.written(context)
      val events = new Events(context)
      Faults.freeBuffers.acquire(ReadBuffers.COUNT)
      context.setJobGroup("cancelled", "", interrupt)
      val job = shuffled.countAsync()
      context.clearJobGroup()
      Os.eventually(assert(Faults.freeBuffers.getQueueLength == noise.reducers))
      job.cancel()
      Os.eventually(assert(events.tasks.count(_.reason.isInstanceOf[TaskKilled]) == noise.reducers))

      Faults.freeBuffers.release(ReadBuffers.COUNT)
      assert(Noise.digest(shuffled) == expected())
      assertAllBuffersFree()
    }

  test("a reduce task fails in the middle of its input, and is retried") {
    val events = new Events(context)
    assert(
      Noise.digest(
        Noise.midRead(noise.shuffled(context))(() => sys.error("injected"))) == expected())
    assert(events.tasks.count(_.taskInfo.failed) == noise.reducers)
  }

  test("a map stage runs again with other output, and no reader keeps the old") {
    val stamped = context.range(0, 4, 1, 4).flatMap { map =>
      Iterator.tabulate(100)(key => (key, s"$map:${TaskContext.get().taskAttemptId()}"))
    }
    val shuffled = stamped.partitionBy(new HashPartitioner(3))
    val shuffleId = Noise.dependency(shuffled).shuffleId
    def current = Internals
      .outputs(context, shuffleId)
      .zipWithIndex
      .map { case (output, map) => s"$map:${output.mapId}" -> 100L }
      .toMap
    val first =
      shuffled.values.collect().groupBy(identity).map(each => each._1 -> each._2.length.toLong)
    assert(first == current)

    Internals.loseOutput(context, shuffleId, mapIndex = 2)
    val second =
      shuffled.values.collect().groupBy(identity).map(each => each._1 -> each._2.length.toLong)
    assert(second == current && second != first)
  }
}
