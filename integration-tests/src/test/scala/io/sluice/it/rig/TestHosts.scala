package io.sluice.it.rig

import scala.sys.process._

/** The private network of `benchmarks/bin/test-hosts`, if this JVM runs on its hub. */
object TestHosts {
  val count: Int = sys.env.get("TEST_HOSTS").fold(0)(_.toInt)
  val all: Range = 1 to count
  val ControlPort = 7400

  /** With these, a local cluster starts its executors on the hosts, by turns. */
  def settings: Sparks.Settings = Map(
    "spark.executorEnv.JAVA_HOME" -> s"${Sparks.root}/benchmarks/bin/on-test-host",
    "spark.executorEnv.HOST_JAVA" -> sys.props("java.home"),
    "spark.shuffle.rdma.control.port" -> ControlPort.toString
  )

  private def during[T](start: String, end: String)(body: => T): T = {
    start.!!
    try body
    finally end.!!
  }

  /** Packets to and from the host vanish, and neither side is told. */
  def cut[T](host: Int)(body: => T): T =
    during(s"bridge link set dev host$host state 0", s"bridge link set dev host$host state 3")(body)

  def throttled[T](host: Int, rate: String)(body: => T): T =
    during(
      s"tc qdisc add dev host$host root tbf rate $rate burst 128k latency 20ms",
      s"tc qdisc del dev host$host root")(body)

  /** A firewall on the host drops whatever its control port sends. */
  def firewalled[T](host: Int)(body: => T): T = {
    def rule(verb: String) = s"on-host $host ip rule $verb ipproto tcp sport $ControlPort blackhole"
    during(rule("add"), rule("del"))(body)
  }

  /** Resets the connections to the host's control ports, and returns whether there were any. */
  def resetConnections(host: Int): Boolean =
    s"on-host $host ss -HtK state established sport ge :$ControlPort and sport le :${ControlPort + 16}".!!.trim.nonEmpty
}
