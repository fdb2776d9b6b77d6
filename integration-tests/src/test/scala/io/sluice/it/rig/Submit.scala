package io.sluice.it.rig

import java.nio.file.Files
import java.util.concurrent.TimeUnit

import scala.jdk.CollectionConverters._

/** A small job, submitted as a user would. It logs as Spark does by default. */
final case class Submit(
    options: Seq[String],
    master: String = Sparks.Cluster,
    home: java.nio.file.Path = Sparks.home,
    javaHome: String = sys.props("java.home"),
    jars: Seq[String] = Seq(Sparks.sluiceJar),
    job: Seq[String] = Seq("io.sluice.it.rig.SmallJob"),
    environment: Map[String, String] = Map.empty) {
  private val log = Files.createTempFile("submit", ".log")
  private val command =
    Seq(s"$home/bin/spark-submit", "--master", master, "--jars", jars.mkString(",")) ++ Submit
      .quickIn(home) ++ options ++
      Seq("--class", job.head, Sparks.suitesJar) ++ job.tail

  val status: Int = {
    val builder =
      new ProcessBuilder(command.asJava).redirectErrorStream(true).redirectOutput(log.toFile)
    builder.environment.putAll((environment + ("JAVA_HOME" -> javaHome)).asJava)
    val process = builder.start()
    try {
      assert(process.waitFor(3 * Os.patience.toSeconds, TimeUnit.SECONDS), Files.readString(log))
      process.exitValue
    } finally process.destroy()
  }

  val output: String = Files.readString(log)

  def succeeded: Boolean = status == 0 && output.contains(SmallJob.Done)

  def linesWith(text: String): Seq[String] = output.linesIterator.filter(_.contains(text)).toSeq

  def onlyLineWith(text: String): String = {
    assert(linesWith(text).size == 1, s"not one line with '$text' in:\n$output")
    linesWith(text).head
  }

  /** Sluice's, on the driver. */
  def warnings: Seq[String] = linesWith(" WARN ").filter(_.contains(": Sluice "))

  def executorLines(text: String): Seq[String] =
    Sparks
      .executorLogs("app-\\d+-\\d+".r.findFirstIn(output).get)
      .flatMap(_.linesIterator)
      .filter(_.contains(text))
}

object Submit {
  val ClosingLine = "Sluice shuffle bytes by transport"
  val Plugin: Seq[String] = conf("spark.plugins=io.sluice.shuffle.RdmaShufflePlugin")
  val Manager: Seq[String] = conf("spark.shuffle.manager=io.sluice.shuffle.RdmaShuffleManager")

  def quick: Seq[String] = quickIn(Sparks.home)

  private def quickIn(home: java.nio.file.Path) = Seq("driver", "executor").flatMap(side =>
    conf(
      s"spark.$side.defaultJavaOptions=${Os.quickJvm.mkString(" ")}",
      s"spark.$side.extraClassPath=$home/jars/*"))

  def conf(settings: String*): Seq[String] = settings.flatMap(Seq("--conf", _))
}
