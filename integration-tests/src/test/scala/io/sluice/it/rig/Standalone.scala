package io.sluice.it.rig

import java.lang.ProcessBuilder.Redirect
import java.net.Socket
import java.nio.file.Path

/**
 * A standalone master, and a worker for each loopback address. The first runs the shuffle service.
 */
final class Standalone(hosts: Seq[String] = Seq("127.0.0.1")) extends AutoCloseable {
  val localDirectory: Path = Os.newDirectory()
  val servicePort: Int = Os.freePort()
  private val masterPort = Os.freePort()
  val url = s"spark://127.0.0.1:$masterPort"

  private def daemon(main: String, host: String, arguments: String*): Process = {
    val builder = Os.jvm(Nil, main, Seq("--host", host, "--webui-port", "0") ++ arguments: _*)
    val settings = Seq(
      "spark.master.rest.enabled=false",
      s"spark.shuffle.service.enabled=${host == hosts.head}",
      s"spark.shuffle.service.port=$servicePort",
      s"spark.local.dir=$localDirectory"
    )
    settings.foreach(setting => builder.command.add(1, s"-D$setting"))
    builder.environment.put("SPARK_LOCAL_IP", host)
    builder.redirectOutput(Redirect.DISCARD).start()
  }

  private val master =
    daemon("org.apache.spark.deploy.master.Master", hosts.head, "--port", masterPort.toString)
  awaitPort(masterPort)
  private val workers = hosts.map(
    daemon("org.apache.spark.deploy.worker.Worker", _, "--cores", "3", "--memory", "4g", url))
  awaitPort(servicePort)

  private def awaitPort(port: Int): Unit = Os.eventually(new Socket(hosts.head, port).close())

  override def close(): Unit = (workers :+ master).foreach { process =>
    process.destroy()
    process.waitFor()
  }
}
