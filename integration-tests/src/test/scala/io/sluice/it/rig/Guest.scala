package io.sluice.it.rig

import java.nio.file.{Files, Path}
import java.util.Properties

import scala.jdk.CollectionConverters._
import scala.util.Using

/** Spark on verbs, in the guest or on a host with a device. */
object Guest {
  val settings: Seq[(String, String)] = {
    val properties = new Properties
    Using.resource(
      Files.newBufferedReader(Sparks.root.resolve("integration-tests/guest/spark.conf")))(
      properties.load)
    properties.asScala.toSeq
  }

  /** As the devices themselves have counted them; rxe and adapters keep that in different files. */
  def receivedPackets: Long =
    counters.filter(Files.exists(_)).map(Files.readString(_).trim.toLong).sum

  private def counters: Seq[Path] =
    Path.of("/sys/class/infiniband").toFile.listFiles.toSeq.flatMap { device =>
      Seq("hw_counters/rcvd_pkts", "counters/port_rcv_packets").map(name =>
        Path.of(s"$device/ports/1/$name"))
    }
}
