package io.sluice.it.host

import java.nio.file.{Files, Path}
import java.util.Collections
import java.util.jar.{JarOutputStream, Manifest}

import org.apache.spark.SparkContext
import org.apache.spark.api.plugin.{DriverPlugin, ExecutorPlugin, PluginContext, SparkPlugin}
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig._
import io.sluice.it.rig.Submit.{conf, ClosingLine}

class JobsOwnPlugin extends SparkPlugin {
  override def executorPlugin(): ExecutorPlugin = null
  override def driverPlugin(): DriverPlugin = new DriverPlugin {
    override def init(context: SparkContext, plugin: PluginContext) = {
      println(s"the job's own plugin ran, with ${context.jars.mkString(" ")}")
      Collections.emptyMap[String, String]
    }
  }
}

/** Sluice for every job of a cluster, as the manual installs it. */
class InstallSuite extends AnyFunSuite {

  /** A Spark of its own, with the shipped example as its defaults. */
  private def installed(): Path = {
    val home = Os.newDirectory()
    val jars = Files.createDirectory(home.resolve("jars"))
    for (jar <- Os.filesUnder(Sparks.home.resolve("jars")) :+ Path.of(Sparks.sluiceJar))
      Files.createSymbolicLink(jars.resolve(jar.getFileName), jar)
    Os.run("cp", "-r", s"${Sparks.home}/bin", s"${Sparks.home}/RELEASE", home.toString)
    Files.copy(
      Sparks.root.resolve("conf/standalone.conf"),
      Files.createDirectory(home.resolve("conf")).resolve("spark-defaults.conf"))
    home
  }

  private def emptyJar(path: Path): Path = {
    new JarOutputStream(Files.newOutputStream(path), new Manifest).close()
    path
  }

  /** A Maven repository with org.example:library:1. */
  private def repository(): Path = {
    val root = Os.newDirectory()
    val folder = Files.createDirectories(root.resolve("org/example/library/1"))
    emptyJar(folder.resolve("library-1.jar"))
    Files.writeString(
      folder.resolve("library-1.pom"),
      """<project><modelVersion>4.0.0</modelVersion><groupId>org.example</groupId>
        |<artifactId>library</artifactId><version>1</version></project>""".stripMargin
    )
    root
  }

  test("it survives a job's own --jars, --packages and spark.plugins") {
    val job = Submit(
      Seq("--packages", "org.example:library:1") ++ conf(
        s"spark.plugins=${classOf[JobsOwnPlugin].getName}",
        s"spark.jars.ivy=${Os.newDirectory()}",
        "spark.executor.memory=1g",
        s"${Sparks.PoolSize}=16m"
      ),
      home = installed(),
      jars = Seq(emptyJar(Os.newDirectory().resolve("own.jar")).toString),
      environment = Map("DEFAULT_ARTIFACT_REPOSITORY" -> repository().toUri.toString)
    )
    assert(job.succeeded, job.output)
    val own = job.onlyLineWith("the job's own plugin ran")
    assert(own.contains("own.jar") && own.contains("library-1.jar"))
    assert(job.onlyLineWith(ClosingLine).matches(".* shm [1-9].*fallbacks: none.*"))
  }

  test("the doctor fails defaults that bring the jar by spark.jars") {
    val site = Os.newDirectory()
    Files.writeString(
      site.resolve("spark-defaults.conf"),
      s"spark.jars ${Sparks.sluiceJar}\nspark.plugins io.sluice.shuffle.RdmaShufflePlugin")
    val doctor = Sluice.in(Sparks.root, Map("SPARK_CONF_DIR" -> site.toString), "doctor")
    assert(
      doctor.status == 1 && doctor.output.contains("a --jars or --packages of its own"),
      doctor)
  }
}
