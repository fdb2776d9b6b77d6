package io.sluice.it.yarn

import org.scalatest.BeforeAndAfterAll
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig.{Given, SmallJob, Sparks}
import io.sluice.it.rig.Submit.{conf, ClosingLine, Plugin}

/** What real YARN grants, and what the user is told. Stock Spark adds 384 MiB to these heaps. */
class YarnSuite extends AnyFunSuite with BeforeAndAfterAll {
  private lazy val yarn = new Yarn(largestContainerMiB = 2048)
  private val ByShm =
    ".*: verbs 0 B, shm [1-9].*, netty 0 B, disk 0 B; .*; fallbacks: none; into GPU memory: none"
  private val Remedy = s"Sluice raised .* from 384 to 640 MiB.* lower .*${Sparks.PoolSize}.*"
  private val inCluster = Seq("--deploy-mode", "cluster")
  private val pool = conf(s"${Sparks.PoolSize}=256m")
  private val pushing =
    conf("spark.shuffle.push.enabled=true", "spark.shuffle.service.enabled=true")

  override def afterAll(): Unit = yarn.close()

  test("by default the containers are stock Spark's, and read each other by shm") {
    val job = yarn.submit(Plugin ++ Seq("--executor-memory", "1536m"))
    assert(job.succeeded, job.output)
    assert(yarn.executorContainers(job) == Seq(Set(1920)))
    assert(job.onlyLineWith(ClosingLine).matches(ByShm))
    assert(job.warnings.isEmpty)
  }

  test("a pool that the user set is added once, also in a session made from getConf") {
    // Spark does not push under its default serializer, so Sluice must stay on.
    val job = yarn.submit(Plugin ++ pool ++ pushing, "spark.executor.memory=768m")
    assert(job.succeeded, job.output)
    assert(yarn.executorContainers(job) == Seq(Set(1664), Set(1408)))
    assert(job.linesWith(ClosingLine).count(_.matches(ByShm)) == 2, job.linesWith(ClosingLine))
  }

  test("when that pool makes the container too large, the error names Sluice and the remedy") {
    val job = yarn.submit(Plugin ++ pool ++ Seq("--executor-memory", "1536m"))
    assert(job.status != 0 && job.output.contains("above the max threshold (2048 MB)"), job.output)
    assert(
      job
        .onlyLineWith("The application did not start")
        .matches(s".*ERROR.*$Remedy"))
  }

  test("in cluster mode, where YARN refuses it later, the driver's log does") {
    val job = yarn.submit(Plugin ++ pool ++ inCluster ++ Seq("--executor-memory", "1536m"))
    assert(job.status != 0 && job.output.contains("memory:2176"), job.output)
    assert(yarn.masterOutput(job).linesIterator.exists(_.matches(s".*WARN.*$Remedy")))
  }

  test("under push-based shuffle it stands aside, says so, and asks for no pool") {
    val merging = conf(
      Sparks.Kryo.productIterator.mkString("="),
      "spark.shuffle.push.mergersMinStaticThreshold=1",
      "spark.shuffle.push.minShuffleSizeToWait=0")
    val job = yarn.submit(Plugin ++ pool ++ pushing ++ merging)
    assert(job.succeeded && job.output.contains(YarnJob.Merged), job.output)
    assert(
      job
        .onlyLineWith(ClosingLine)
        .matches(".*; fallbacks: stoodAside 1; .*; stood aside: .*push-based shuffle is on.*"))
    assert(job.warnings.size == 1 && job.warnings.head.contains("spark.shuffle.push.enabled=false"))
    assert(yarn.executorContainers(job) == Seq(Set(1408)))
  }

  test("in cluster mode, executors on Java 11 get no pool, and the driver says why") {
    assume(Sparks.isSpark3, "Spark 4 needs Java 17")
    val job = yarn.submit(
      Plugin ++ inCluster ++
        conf(s"spark.executorEnv.JAVA_HOME=${Given("JAVA11")}"))
    val driver = yarn.masterOutput(job)
    assert(job.status == 0 && driver.contains(SmallJob.Done), job.output)
    val told = driver.linesIterator.filter(_.contains("this is Java 11")).toSeq
    assert(told.size == 2 && told.head.contains("WARN"), driver)
    assert(told.last.matches(s".*$ClosingLine.*; fallbacks: stoodAside 2; .*"))
    assert(yarn.executorContainers(job) == Seq(Set(1408)))
  }
}
