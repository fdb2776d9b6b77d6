package io.sluice.it.slow

import org.apache.spark.Internals

import io.sluice.it.rig._
import io.sluice.shuffle.internal.protocol.ByteCounter

/** An application that runs for long. */
class LeakSuite
    extends SparkSuite(
      Sparks.Cluster,
      Sparks.ShmOnly,
      Sparks.PoolSize -> "4m",
      "spark.local.dir" -> LeakSuite.directory.toString) {
  private val noise = Noise(maps = 2, reducers = 2, recordsPerMap = 20, recordBytes = 500)
  private val expected = fromStock(noise.answer)

  private def shuffles(count: Int): Unit = for (_ <- 1 to count) {
    val shuffled = noise.shuffled(context)
    assert(Noise.digest(shuffled) == expected())
    Internals.removeShuffle(context, Noise.dependency(shuffled).shuffleId)
  }

  /** Live objects of Sluice's classes, by a full collection in the executor. */
  private def sluiceObjects(pid: Long): Long =
    Os.run(s"${sys.props("java.home")}/bin/jcmd", pid.toString, "GC.class_histogram")
      .linesIterator
      .filter(_.contains("io.sluice.shuffle"))
      .map(_.trim.split(" +")(1).toLong)
      .sum

  private def usage(): Map[String, Long] = {
    val pids = Sparks.executorPids().values.toSeq
    Map(
      "objects" -> pids.map(sluiceObjects).sum,
      "descriptors" -> pids.map(Os.descriptors(_).size.toLong).sum,
      "threads" -> pids.map(Os.status(_, "Threads")).sum,
      "files" -> Os.filesUnder(LeakSuite.directory).count(_.toString.contains("shuffle_")).toLong
    )
  }

  test("2,000 shuffles leave no growth in objects, descriptors, threads or files") {
    shuffles(200)
    val before = usage()
    assert(before("objects") > 0 && before("descriptors") > 0)
    val traffic = Sparks.trafficOf(shuffles(2000))
    assert(traffic(ByteCounter.SHM) > 0)
    Os.eventually {
      val after = usage()
      // Spark's own pools come and go by a few threads, each with a few descriptors.
      val slack = Map("objects" -> 20, "descriptors" -> 8, "threads" -> 8).withDefaultValue(0)
      for ((what, count) <- after) assert(count <= before(what) + slack(what), what)
      info(s"both executors, before: $before; after: $after")
    }
  }
}

object LeakSuite {
  lazy val directory: java.nio.file.Path = Os.newDirectory()
}
