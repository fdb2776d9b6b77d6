package org.apache.spark

import org.scalactic.source.Position
import org.scalatest.Tag

import _root_.io.sluice.it.rig.Sparks
import _root_.io.sluice.shuffle.internal.protocol.ByteCounter

/** Spark's own `ShuffleSuite` with Sluice's manager. No test is excluded. */
class SluiceShuffleSuite extends ShuffleSuite {
  conf.setAll(Sparks.common ++ Sparks.ManagerAlone + Sparks.ShmOnly)

  /** This one corrupts a file after its commit, and the pool would still have the good bytes. */
  private val withoutPool = "SPARK-36206: shuffle checksum detect disk corruption"

  private val readNoBlock = Set(
    "sort with Java non serializable class - Java",
    "SPARK-39771: warn when shuffle block number is too large")

  /** Its hand-made task never completes, which is when a reader reports to the driver. */
  private val reportsNothing = "multiple simultaneous attempts for one task (SPARK-8029)"

  override protected def test(name: String, tags: Tag*)(body: => Any)(implicit at: Position): Unit =
    super.test(name, tags: _*) {
      conf.set(Sparks.PoolSize, if (name == withoutPool) "0" else "1m")
      body
      val traffic = if (name == reportsNothing) Sparks.unreportedTraffic() else Sparks.traffic()
      assert(traffic(ByteCounter.NETTY) + traffic(ByteCounter.DISK) == 0)
      assert((traffic(ByteCounter.SHM) + traffic(ByteCounter.LOCAL) > 0) != readNoBlock(name))
    }
}
