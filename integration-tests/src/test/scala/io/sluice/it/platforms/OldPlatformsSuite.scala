package io.sluice.it.platforms

import java.nio.file.{Files, Path}

import scala.util.Using

import org.apache.spark.SparkEnv
import org.apache.spark.deploy.history.LocalHistoryServer
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig._
import io.sluice.it.rig.Submit._
import io.sluice.shuffle.internal.notice.Notices

/** Where Sluice cannot run, a job runs as stock, and its user is told once. It needs Spark 3.5. */
class OldPlatformsSuite extends AnyFunSuite {
  private def tooOld(java: Int) = s"Java 17 or later, and this is Java $java"

  private def assertToldOnce(job: Submit, reason: String) = {
    assert(job.succeeded, job.output)
    assert(job.warnings.size == 1 && job.warnings.head.contains(reason), job.warnings)
  }

  private def on(place: String)(options: Seq[String], master: String, job: String*) = {
    val old = place.startsWith("Spark")
    Submit(
      options,
      master,
      if (old) Path.of(Given("OLD_SPARK")) else Sparks.home,
      if (old) sys.props("java.home") else Given(place.replace(" ", "").toUpperCase),
      Seq(Sparks.sluiceJar, Sparks.gdsJar),
      job
    )
  }

  for ((place, reason) <- Seq(
      "Java 8" -> tooOld(8),
      "Java 11" -> tooOld(11),
      "Spark 3.4" -> "and this is Spark 3.4.4")) {
    test(s"on $place the plugin warns, and the executors run as stock") {
      assertToldOnce(on(place)(Plugin, Sparks.Cluster, "io.sluice.it.rig.SmallJob"), reason)
    }

    test(s"on $place so does the manager") {
      assertToldOnce(on(place)(Manager, "local", "io.sluice.it.rig.SmallJob"), reason)
    }

    test(s"on $place gds:// says what it needs") {
      val gds = conf("spark.hadoop.fs.gds.impl=io.sluice.gds.GdsFileSystem")
      val job =
        on(place)(gds, "local", "io.sluice.it.rig.TableJob", s"gds://${Os.newDirectory()}/t")
      assert(job.status != 0, job.output)
      assert(
        job.linesWith("java.io.IOException: gds:// needs").exists(_.contains(reason)),
        job.output)
    }
  }

  test("the doctor names the setting for an executor on Java 11") {
    val old = s"spark.executorEnv.JAVA_HOME=${Given("JAVA11")}"
    val result = Sluice("doctor", "--master", "local-cluster[1,1,1024]", "--conf", old)
    assert(result.status == 1 && result.errors.contains("Set spark.executorEnv.JAVA_HOME"), result)
    assert(!result.errors.contains("Exception"), result)
  }

  for (java <- Seq(8, 11))
    test(s"an executor on Java $java that joins late reads the rows that the others packed") {
      val home = Os.newDirectory().resolve("java")
      Files.createSymbolicLink(home, Path.of(sys.props("java.home")))
      val settings = Sparks.Plugin ++ Map(
        "spark.executorEnv.JAVA_HOME" -> home.toString,
        "spark.executor.defaultJavaOptions" -> "")
      Sales.packed(Sparks.Cluster, settings) { (spark, sales, expected) =>
        Files.delete(home)
        Files.createSymbolicLink(home, Path.of(Given(s"JAVA$java")))
        Sales.assertReadByNewcomer(spark, sales, expected)
        assert(Notices.of(SparkEnv.get).sentences.toString.contains(tooOld(java)))
      }
    }

  test("a history server on Java 11 starts with the jar") {
    val job = on("Java 11")(Nil, "local", "io.sluice.it.platforms.HistoryPlugins")
    assert(job.succeeded, job.output)
  }

  test("executors on Java 11 under a driver on 17: the warning, the closing line and the tab") {
    val logs = Os.newDirectory()
    val job = Submit(
      Plugin ++ conf(
        "spark.eventLog.enabled=true",
        s"spark.eventLog.dir=$logs",
        s"spark.executorEnv.JAVA_HOME=${Given("JAVA11")}"))
    assertToldOnce(job, tooOld(11))
    assert(job.onlyLineWith(ClosingLine).contains("fallbacks: stoodAside 2;"))
    val page = Using.resource(new LocalHistoryServer(logs)) { history =>
      Browser.openWhenUp(s"${history.url}/history/${logs.toFile.list.head}/sluice/", "old.png")
    }
    assert(page.contains(s"and 1 more: it needs ${tooOld(11)}"))
    assert(page.contains("<td>stoodAside</td><td>2</td>"))
  }
}

/** Loads them as a history server does. */
object HistoryPlugins {
  def main(arguments: Array[String]): Unit = {
    val kind = Class.forName("org.apache.spark.status.AppHistoryServerPlugin")
    val plugins = java.util.ServiceLoader.load(kind).iterator
    while (plugins.hasNext)
      if (plugins.next().toString.startsWith("io.sluice")) println(SmallJob.Done)
  }
}
