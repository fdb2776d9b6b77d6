package org.apache.spark

import org.scalactic.source.Position
import org.scalatest.Tag

import _root_.io.sluice.it.rig.Sparks
import _root_.io.sluice.shuffle.internal.protocol.ByteCounter

/**
 * Spark's own `DistributedSuite` with Sluice's manager: those of its tests that shuffle or kill.
 */
class SluiceDistributedSuite extends DistributedSuite {
  private val settings = Sparks.common ++ Sparks.ManagerAlone

  override protected def test(name: String, tags: Tag*)(body: => Any)(implicit at: Position): Unit =
    if (Seq("groupByKey", "recover from", "failing task").exists(name.contains))
      super.test(name, tags: _*) {
        sys.props ++= settings
        try body
        finally sys.props --= settings.keys
        if (Seq("groupByKey", "shuffle").exists(name.contains)) {
          val traffic = Sparks.traffic()
          assert(traffic(ByteCounter.SHM) + traffic(ByteCounter.LOCAL) > 0)
        }
      }
}
