package io.sluice.it.verbs

import io.sluice.cli.doctor.DatagramProbe
import io.sluice.cli.doctor.Delivery
import io.sluice.shuffle.internal.conf.{DeviceSelector, FabricOptions}
import io.sluice.shuffle.internal.net.rdma.ReadBuffers
import io.sluice.shuffle.internal.net.rdma.verbs.VerbsTransport
import io.sluice.shuffle.internal.store.pool.Pool
import java.io.{IOException, ObjectInputStream, ObjectOutputStream}
import java.net.{InetAddress, ServerSocket, Socket}
import java.time.Duration
import scala.jdk.OptionConverters._
import scala.sys.process._

/** Runs in both of `two-guests`. Near harms the link, and sends; far says what arrived. */
object DatagramFaults {
  private val Far = InetAddress.getByName("198.51.100.2")
  private val Port = 7000
  private val Patience = Duration.ofMinutes(3)

  def main(arguments: Array[String]): Unit = {
    val fabric = FabricOptions.on(DeviceSelector.parse("wire0"))
    val verbs = VerbsTransport.start(fabric, new Pool(4096).segment, new ReadBuffers, Patience)
    val probe = DatagramProbe.beside(verbs, fabric, Patience).get
    if (arguments.last == "far") receive(probe) else send(probe)
  }

  private def receive(probe: DatagramProbe): Unit = {
    val socket = new ServerSocket(Port, 1, Far).accept()
    val out = new ObjectOutputStream(socket.getOutputStream)
    out.writeObject(probe.address)
    Iterator
      .continually(socket.getInputStream.read())
      .takeWhile(_ >= 0)
      .foreach(trial => out.writeObject(probe.takeArrivals(trial)))
  }

  /** Far may still be booting. The guests' own timeout ends the wait. */
  private def dial(): Socket =
    try new Socket(Far, Port)
    catch { case _: IOException => Thread.sleep(1000); dial() }

  private def send(probe: DatagramProbe): Unit = {
    val socket = dial()
    val in = new ObjectInputStream(socket.getInputStream)
    val peer = in.readObject().asInstanceOf[DatagramProbe.Address]
    val trials = Seq(
      ("a sound link", "true", "true", "nothing"),
      (
        "netem drops 10%",
        "tc qdisc add dev eth0 root netem loss 10%",
        "tc qdisc del dev eth0 root",
        "([3-9]|1\\d)\\.\\d% of the datagrams were lost"),
      (
        "a switch port has MTU 1500",
        "ip link set eth0 mtu 1500",
        "ip link set eth0 mtu 9000",
        "MTU mismatch: datagrams arrive up to 1024 bytes, but the sender's MTU is 4096")
    )
    for (((name, harm, mend, expected), trial) <- trials.zipWithIndex) {
      harm.!!
      probe.send(peer, trial)
      mend.!!
      socket.getOutputStream.write(trial)
      val delivery =
        Delivery.of(probe.sizes, in.readObject().asInstanceOf[java.util.Map[Integer, Integer]])
      val found = delivery.problem("").toScala.fold("nothing")(_.detail)
      println(s"- $name: the probe finds $found; of ${delivery.sent} each, ${delivery.arrived}")
      assert(found.matches(expected))
    }
  }
}
