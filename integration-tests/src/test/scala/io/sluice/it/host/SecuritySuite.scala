package io.sluice.it.host

import java.nio.charset.StandardCharsets.ISO_8859_1
import java.nio.file.Files

import scala.sys.process._
import scala.util.Try

import org.apache.spark.{Internals, SparkConf}

import io.sluice.it.rig._
import io.sluice.shuffle.internal.fetch.Traffic.Counter
import io.sluice.shuffle.internal.util.Message

/** An application with authentication, network encryption and I/O encryption. */
class SecuritySuite
    extends SparkSuite(
      Sparks.Cluster,
      Sparks.ShmOnly,
      Sparks.PoolSize -> "8m",
      "spark.authenticate" -> "true",
      "spark.authenticate.secret" -> SecuritySuite.Secret,
      "spark.network.crypto.enabled" -> "true",
      "spark.io.encryption.enabled" -> "true",
      "spark.shuffle.compress" -> "false",
      "spark.shuffle.rdma.control.port" -> SecuritySuite.port.toString
    ) {
  import SecuritySuite._

  private def pools = Sparks.executorPids().values.flatMap(Os.descriptors).collect {
    case (path, target) if target.contains("sluice-pool") => path
  }

  private val hello = Message.encode(_.writeUTF("CARD"))

  /** The executor that got the configured port; the other took the next. */
  private lazy val firstOnPort: String =
    Seq("0", "1").filter(id => Try(ask(hello, Some(Secret), id)).isSuccess) match {
      case Seq(id) => id
      case answering =>
        fail(s"one executor must answer there, under its own name alone: $answering")
    }

  private def ask(
      message: AnyRef,
      secret: Option[String],
      executorId: String = firstOnPort): Array[Byte] = {
    val conf =
      new SparkConf(false).set("spark.rpc.askTimeout", "10s").set("spark.rpc.lookupTimeout", "10s")
    secret.foreach { text =>
      conf
        .set("spark.authenticate", "true")
        .set("spark.authenticate.secret", text)
        .set("spark.network.crypto.enabled", "true")
    }
    Internals.askControlPort(
      conf,
      "127.0.0.1",
      port,
      s"sluice-${context.applicationId}-$executorId",
      message)
  }

  agreeWithStock(Workloads.sample.filterNot(_.contains("larger")))

  test("the pool holds only ciphertext") {
    val traffic = Sparks.trafficOf(
      assert(
        context.range(0, 5000, 1, 4).map(i => (i, "plain words")).groupByKey(4).count() == 5000))
    assert(traffic(Counter.SHM) > 0 && traffic(Counter.FROM_FILES) == 0)
    assert(pools.size >= 2)
    for (pool <- pools; content = new String(Files.readAllBytes(pool), ISO_8859_1)) {
      assert(content.count(_ != 0) > 10000)
      assert(content.indexOf("plain word") == -1)
    }
  }

  test("another Unix user cannot open the pool") {
    assume(Os.isRoot, "only root can change to another user")
    val read = Seq("head", "-c0", pools.head.toString)
    assert(read.! == 0)
    assert((Seq("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups") ++ read).! != 0)
  }

  test("control messages need the application's secret") {
    assert(ask(hello, Some(Secret)).head == 1)
    assertThrows[Exception](ask(hello, Some("another")))
    assertThrows[Exception](ask(hello, None))
  }

  test("malformed control messages are refused, and the executor lives on") {
    assert(ask(Array[Byte](1, 2, 3), Some(Secret)).head == 0)
    assertThrows[Exception](ask("not bytes", Some(Secret)))
    assert(Internals.executorIds(context).sorted == Seq("0", "1"))
  }

  test("no line of Sluice's holds the secret or a pool's nonce") {
    val nonces =
      pools.map(Files.readSymbolicLink(_).toString.stripPrefix("/memfd:sluice-pool-").take(16))
    val lines = Sparks
      .executorLogs(context.applicationId)
      .flatMap(_.linesIterator)
      .filterNot(_.startsWith("Spark Executor Command"))
    assert(lines.exists(_.contains("Sluice executor")))
    assert(!lines.exists(line => (Seq(Secret) ++ nonces).exists(line.contains)))
  }
}

object SecuritySuite {
  val Secret = "only-for-this-suite"
  lazy val port: Int = Os.freePort()
}
