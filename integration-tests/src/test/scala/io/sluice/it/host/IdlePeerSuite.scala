package io.sluice.it.host

import java.time.Duration

import scala.jdk.CollectionConverters._

import io.sluice.it.rig._

/** A host that dies closes nothing, so to its peers it is one that they no longer hear from. */
class IdlePeerSuite extends PlainSuite("tcp") {
  private val brief = Duration.ofMillis(100)
  private val small = Outputs(1, maps = 2, partitions = 2, blockBytes = 100)

  test(
    "a reader closes its connections to a peer that it no longer uses, and can open them again") {
    val scan = closing(new PlainExecutor("owner", "shm,tcp", cluster)).write(small).scan("owner")
    val reader = closing(new PlainExecutor("reader", "shm,tcp", cluster, timeout = brief))
    Os.eventually(reader.verify(scan))
    Os.eventually(assert(!reader.links.isEmpty || { reader.verify(scan); false }))
    Os.eventually(
      assert(!reader.links.asScala.exists(_.isOpen) && !reader.channels.asScala.exists(_.isOpen)))
    Os.eventually(reader.verify(scan))
  }

  test("an owner closes the connection of a reader that says nothing, which can come back") {
    val scan = executor("owner", timeout = brief).write(small).scan("owner")
    val reader = executor("reader")
    Os.eventually(reader.verify(scan))
    Os.eventually(assert(!reader.channels.asScala.exists(_.isOpen)))
    Os.eventually(reader.verify(scan))
  }
}
