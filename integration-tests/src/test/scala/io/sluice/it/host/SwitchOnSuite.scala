package io.sluice.it.host

import java.nio.file.Files

import org.apache.spark.SparkConf
import org.apache.spark.shuffle.sort.io.LocalDiskShuffleDataIO
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig._
import io.sluice.it.rig.Submit.{conf, ClosingLine, Manager, Plugin}

class OtherStorage(conf: SparkConf) extends LocalDiskShuffleDataIO(conf)

/** What a user types, and what the logs then say. */
class SwitchOnSuite extends AnyFunSuite {
  private def assertOn(job: Submit, startLine: String): Unit = {
    assert(job.succeeded, job.output)
    val closing = job.onlyLineWith(ClosingLine)
    assert(closing.matches(".*: verbs 0 B, shm [1-9].*, local [1-9].*, netty 0 B, disk 0 B; .*"))
    val starts = job.executorLines("Sluice executor")
    assert(starts.size == 2 && starts.forall(_.matches(s".*Sluice executor \\d: $startLine")))
  }

  private def assertOff(job: Submit, reason: String): Unit = {
    assert(job.succeeded, job.output)
    assert(job.warnings.size == 1 && job.warnings.head.contains(reason), job.warnings)
    assert(job.onlyLineWith(ClosingLine).matches(s".*: not counted; stood aside: .*$reason.*"))
  }

  test("--jars and the plugin") {
    val job = Submit(Plugin)
    assertOn(
      job,
      "transports shm, (verbs, )?tcp, netty; device .+; pool 256.0 MiB(; verbs is off: .+)?")
    assert(job.warnings.isEmpty && job.onlyLineWith(ClosingLine).contains("fallbacks: none"))
  }

  test("--jars and the manager, under network encryption, which keeps verbs off") {
    val alonePool = if (Sparks.isSpark3) "256.0" else "96.0" // There it brings the plugin in.
    val encrypted = conf(
      "spark.authenticate=true",
      "spark.authenticate.secret=s",
      "spark.network.crypto.enabled=true")
    assertOn(
      Submit(Manager ++ encrypted),
      s"transports shm, tcp, netty; device none; pool $alonePool MiB; verbs is off: network encryption is on.*allowPlaintext=true"
    )
  }

  test("without a usable rdma-core, verbs is off and the job runs") {
    val broken = Os.newDirectory()
    Files.createFile(broken.resolve("libibverbs.so.1"))
    assertOn(
      Submit(Plugin ++ conf(s"spark.executor.extraLibraryPath=$broken")),
      "transports shm, tcp, netty; .*verbs is off: libibverbs.so.1 cannot be loaded; install rdma-core"
    )
  }

  for ((way, option) <- Seq("plugin" -> Plugin, "manager" -> Manager)) {
    test(s"a bad setting stops the application at start: $way") {
      val job = Submit(option ++ conf("spark.shuffle.rdma.transports=shm,udp"), master = "local")
      assert(job.status != 0 && job.output.contains("Error initializing SparkContext"), job.output)
      assert(job.output.contains(
        "spark.shuffle.rdma.transports is 'shm,udp'. Allowed: one or more of shm, verbs, tcp and netty"))
    }

    test(s"switched off, it says so, and leaves stock Spark in place: $way") {
      val job = Submit(option ++ conf("spark.shuffle.rdma.enabled=false"), master = "local")
      assertOff(job, "spark.shuffle.rdma.enabled is false")
    }
  }

  private val noise = Noise(maps = 2, reducers = 2, recordsPerMap = 10, recordBytes = 10)

  for (setting <- Seq(
      "spark.shuffle.manager" -> "org.apache.spark.OtherManager",
      "spark.shuffle.useOldFetchProtocol" -> "true",
      "spark.shuffle.sort.io.plugin.class" -> classOf[OtherStorage].getName
    ))
    test(s"the plugin changes nothing under $setting") {
      Sparks.using("local", Sparks.Plugin + setting) { spark =>
        assert(noise.answer(spark).map(_._1) == Seq(10, 10))
        assert(!org.apache.spark.Internals.manager.getClass.getName.contains("sluice"))
      }
    }
}
