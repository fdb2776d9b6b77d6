package io.sluice.it.host

import java.io.ByteArrayOutputStream
import java.net.{InetAddress, ServerSocket, Socket}
import java.nio.charset.StandardCharsets.ISO_8859_1
import java.nio.file.Files

import scala.util.Try

import io.sluice.internal.util.Threads
import io.sluice.it.rig._

/** What crosses the wire by `tcp`, captured between a reader and its owner. */
class WireSuite extends PlainSuite("tcp") {

  /** Stands in front of a port, and keeps all that comes back from it. */
  private class Relay(target: Int) extends ServerSocket(0, 8, InetAddress.getLoopbackAddress) {
    val answers = new ByteArrayOutputStream

    private def inBackground(work: => Unit): Unit =
      Threads.named("test-relay").newThread(() => Try(work)).start()

    inBackground {
      val (reader, owner) = (accept(), new Socket(getInetAddress, target))
      inBackground(reader.getInputStream.transferTo(owner.getOutputStream))
      val bytes = new Array[Byte](1 << 16)
      for (count <- Iterator.continually(owner.getInputStream.read(bytes)).takeWhile(_ > 0)) {
        answers.write(bytes, 0, count)
        reader.getOutputStream.write(bytes, 0, count)
      }
    }
  }

  /** The share of the blocks of which a sample was seen on the wire. */
  private def exposed(security: Sparks.Settings): Double = {
    def start(id: String) = closing(new PlainExecutor(id, transport, cluster, security = security))
    val scan = start("owner").write(Outputs(1, maps = 5, partitions = 4, 200000)).scan("owner")
    val address = cluster.resolve("owner.port")
    val relay = closing(new Relay(Files.readString(address).toInt))
    Files.writeString(address, relay.getLocalPort.toString)
    start("reader").verify(scan)
    assert(relay.answers.size > scan.expected.map(_.length).sum)
    val wire = relay.answers.toString(ISO_8859_1)
    val samples = scan.expected.filter(_.length >= 32).map(new String(_, 0, 32, ISO_8859_1))
    samples.count(wire.contains).toDouble / samples.size
  }

  private val authenticated =
    Map("spark.authenticate" -> "true", "spark.authenticate.secret" -> "s")

  test("without encryption the capture has every block")(assert(exposed(authenticated) == 1))

  for (setting <- Seq("spark.network.crypto.enabled", "spark.authenticate.enableSaslEncryption"))
    test(s"with $setting it has none")(assert(exposed(authenticated + (setting -> "true")) == 0))

  test("with AES in GCM mode it has none") {
    assume(!Sparks.isSpark3, "Spark 3.5.0 has no such mode")
    val gcm = Map("enabled" -> "true", "cipher" -> "AES/GCM/NoPadding", "authEngineVersion" -> "2")
    assert(
      exposed(authenticated ++ gcm.map(each => s"spark.network.crypto.${each._1}" -> each._2)) == 0)
  }

  test("with TLS it has none") {
    assume(!Sparks.isSpark3, "Spark 3 has no TLS between executors")
    val (store, password) = (cluster.resolve("keys").toString, "only-for-this-suite")
    Os.run(
      s"${sys.props("java.home")}/bin/keytool",
      "-genkeypair",
      "-keyalg",
      "EC",
      "-dname",
      "CN=test",
      "-keystore",
      store,
      "-storepass",
      password)
    val tls = Map(
      "enabled" -> "true",
      "keyStore" -> store,
      "keyStorePassword" -> password,
      "keyPassword" -> password,
      "trustStore" -> store,
      "trustStorePassword" -> password,
      "protocol" -> "TLSv1.3"
    )
    assert(exposed(tls.map(each => s"spark.ssl.rpc.${each._1}" -> each._2)) == 0)
  }
}
