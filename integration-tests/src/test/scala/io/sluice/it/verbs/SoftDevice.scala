package io.sluice.it.verbs

import java.nio.file.{Files, Path}

import org.scalatest.Assertions.assert

import io.sluice.it.rig.Os

/** A software RDMA device of the guest, on a network interface. */
final case class SoftDevice(name: String, interface: String) {
  def exists: Boolean = Files.exists(Path.of(s"/sys/class/infiniband/$name"))

  def add(): Unit = Os.run("rdma", "link", "add", name, "type", name.take(3), "netdev", interface)

  /** The kernel waits, deaf to signals, until every process has let go of the device. */
  def delete(): Unit = {
    val command = new ProcessBuilder("rdma", "link", "delete", name).start()
    assert(
      command.waitFor(Os.patience.toSeconds, java.util.concurrent.TimeUnit.SECONDS),
      s"a process holds up the removal of $name")
    assert(command.exitValue == 0 && !exists)
  }
}

object SoftDevice {

  /** The one that the guest boots with. */
  lazy val First: SoftDevice =
    Seq("rxe0", "siw0").map(SoftDevice(_, "dummy0")).find(_.exists).get

  /** Adds a device on a new interface, of a kind and with options that `ip link add` takes. */
  final class Extra(interface: String, kind: String, address: String) extends AutoCloseable {
    val device: SoftDevice = SoftDevice(s"${First.name.take(3)}_$interface", interface)
    if (kind == "veth")
      shell(s"ip link add $interface type veth peer ${interface}p; ip link set ${interface}p up")
    else shell(s"ip link add $interface type $kind")
    shell(s"ip link set $interface up; ip address add $address/24 dev $interface")
    device.add()

    override def close(): Unit = {
      if (device.exists) device.delete()
      shell(s"ip link delete $interface")
    }
  }

  def shell(script: String): Unit = Os.run("bash", "-ec", script)
}
