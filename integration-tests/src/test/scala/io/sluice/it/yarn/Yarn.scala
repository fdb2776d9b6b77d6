package io.sluice.it.yarn

import java.io.File
import java.nio.file.{Files, Path}

import scala.util.Using

import org.apache.hadoop.conf.Configuration

import io.sluice.it.rig.{Given, Os, Sparks, Submit}

/** A ResourceManager on the hub of the test hosts, and a NodeManager on the first of them. */
final class Yarn(largestContainerMiB: Int) extends AutoCloseable {
  private val jars = Given("YARN")
  private val folder = Os.newDirectory()
  private val confFolder = Files.createDirectory(folder.resolve("conf"))
  private val logs = Files.createDirectories(Path.of("yarn").toAbsolutePath)

  write(
    "yarn-site.xml",
    "yarn.resourcemanager.hostname" -> sys.env("SPARK_LOCAL_IP"),
    "yarn.scheduler.minimum-allocation-mb" -> "1", // So that no size is rounded up.
    "yarn.scheduler.maximum-allocation-mb" -> largestContainerMiB.toString,
    "yarn.nodemanager.resource.memory-mb" -> (4 * largestContainerMiB).toString,
    "yarn.nodemanager.local-dirs" -> s"$folder/local",
    "yarn.nodemanager.log-dirs" -> logs.toString,
    "yarn.nodemanager.vmem-check-enabled" -> "false", // Resident memory is still checked.
    "yarn.nodemanager.disk-health-checker.enable" -> "false",
    "yarn.nodemanager.aux-services" -> ShuffleService.Name,
    s"yarn.nodemanager.aux-services.${ShuffleService.Name}.class" -> classOf[ShuffleService].getName
  )
  write(
    "capacity-scheduler.xml",
    "yarn.scheduler.capacity.root.queues" -> "default",
    "yarn.scheduler.capacity.root.default.capacity" -> "100",
    "yarn.scheduler.capacity.maximum-am-resource-percent" -> "1"
  )

  private val daemons = Seq(
    daemon(Nil, "resourcemanager.ResourceManager"),
    daemon(Seq("on-host", "1"), "nodemanager.NodeManager"))
  Os.eventually(assert(log("ResourceManager").contains("Added node"), s"see $logs"))

  private def write(file: String, settings: (String, String)*): Unit = {
    val conf = new Configuration(false)
    settings.foreach { case (key, value) => conf.set(key, value) }
    Using.resource(Files.newOutputStream(confFolder.resolve(file)))(conf.writeXml(_))
  }

  private def daemon(wrapper: Seq[String], main: String): Process = {
    val classPath = s"${sys.props("java.class.path")}:$jars/*:$confFolder"
    val command = wrapper ++ Seq(s"${sys.props("java.home")}/bin/java") ++ Os.quickJvm ++ Seq(
      "--add-opens=java.base/java.lang=ALL-UNNAMED",
      "-Dlog4j2.level=info",
      "-cp",
      classPath,
      s"org.apache.hadoop.yarn.server.$main")
    new ProcessBuilder(command: _*)
      .redirectErrorStream(true)
      .redirectOutput(new File(s"$logs/${main.split('.').last}.log"))
      .start()
  }

  private def log(daemon: String) = Files.readString(logs.resolve(s"$daemon.log"))

  /** Runs [[YarnJob]] on two executors. */
  def submit(options: Seq[String], arguments: String*): Submit =
    run("io.sluice.it.yarn.YarnJob", options, arguments: _*)

  def run(main: String, options: Seq[String], arguments: String*): Submit = Submit(
    Submit.conf(siteSettings: _*) ++ Submit.conf("spark.executor.instances=2") ++ options,
    master = "yarn",
    jars = Sparks.sluiceJar +: Sparks.scalaCompatJars,
    job = main +: arguments,
    environment = environment
  )

  /** What a site would have in spark-defaults.conf. */
  def siteSettings: Seq[String] = Seq(
    s"spark.yarn.jars=local:${Sparks.home}/jars/*",
    s"spark.yarn.stagingDir=$folder/staging",
    s"spark.yarn.am.extraJavaOptions=${Os.quickJvm.mkString(" ")}",
    "spark.yarn.maxAppAttempts=1"
  )

  def environment: Map[String, String] = Map(
    "HADOOP_CONF_DIR" -> confFolder.toString,
    "SPARK_DIST_CLASSPATH" ->
      new File(jars).listFiles.find(_.getName.startsWith("spark-yarn")).get.toString)

  /** The sizes, in MiB, that were granted to executors, for each application of a job. */
  def executorContainers(job: Submit): Seq[Set[Int]] = applications(job).map { id =>
    s"Assigned container container_${id}_01_(?!000001)\\d+ of capacity <memory:(\\d+)".r
      .findAllMatchIn(log("ResourceManager"))
      .map(_.group(1).toInt)
      .toSet
  }

  /** All that the application master wrote. In cluster mode it is the driver. */
  def masterOutput(job: Submit): String = {
    val id = applications(job).head
    Os.filesUnder(logs.resolve(s"application_$id/container_${id}_01_000001"))
      .filter(_.getFileName.toString.startsWith("std"))
      .map(Files.readString)
      .mkString
  }

  private def applications(job: Submit) =
    "Submitted application application_(\\w+)".r.findAllMatchIn(job.output).map(_.group(1)).toSeq

  /** The wrapper of the NodeManager passes on no signal. Containers end with the test hosts. */
  override def close(): Unit = daemons.reverse.foreach { process =>
    process.descendants.forEach(_.destroyForcibly())
    process.destroyForcibly().waitFor()
  }
}
