package io.sluice.it.verbs

import java.nio.file.{Files, Path}

import scala.jdk.CollectionConverters._

import io.sluice.it.rig._
import io.sluice.shuffle.internal.net.rdma.verbs.VerbsInternals

/** Prints what a peer costs in memory: one connection's reading end, and one's serving end. */
class FootprintSuite extends PlainSuite("verbs") {
  private def kernelKiB: Long =
    Files
      .readAllLines(Path.of("/proc/meminfo"))
      .asScala
      .filter(line => line.startsWith("VmallocUsed") || line.startsWith("SUnreclaim"))
      .map(_.filter(_.isDigit).toLong)
      .sum

  private def usage() = {
    System.gc()
    (Os.status(Os.pid, "VmRSS"), kernelKiB, Os.descriptors(Os.pid).size)
  }

  test("a peer costs two descriptors") {
    val (owner, reader) = (executor("owner"), executor("reader"))
    def connect(count: Int) =
      Seq.fill(count)(closing(VerbsInternals.connectAsStranger(reader.transport, owner.transport)))
    val peers = 200
    connect(peers / 4)
    val before = usage()
    val links = connect(peers)
    val after = usage()
    info(
      s"for each of $peers peers: ${(after._1 - before._1) / peers} KiB resident, ${(after._2 - before._2) / peers} KiB in the kernel")
    assert(links.forall(_.isOpen) && after._3 - before._3 == 2 * peers)
  }
}
