package io.sluice.it.rig

import java.lang.management.ManagementFactory
import javax.management.ObjectName

/** What is reachable in this JVM. */
object Heap {
  final case class Share(instances: Long, bytes: Long)

  /** By class name, after a full collection. */
  def live(): Map[String, Share] =
    ManagementFactory.getPlatformMBeanServer
      .invoke(
        new ObjectName("com.sun.management:type=DiagnosticCommand"),
        "gcClassHistogram",
        Array[AnyRef](Array.empty[String]),
        Array(classOf[Array[String]].getName)
      )
      .toString
      .linesIterator
      .map(_.trim.split("\\s+"))
      .collect {
        case Array(rank, instances, bytes, name, _*) if rank.endsWith(":") =>
          name -> Share(instances.toLong, bytes.toLong)
      }
      .toMap
      .withDefaultValue(Share(0, 0))
}
