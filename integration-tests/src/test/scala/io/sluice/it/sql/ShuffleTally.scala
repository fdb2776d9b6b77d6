package io.sluice.it.sql

import java.util.concurrent.ConcurrentLinkedQueue

import scala.jdk.CollectionConverters._

import org.apache.spark.scheduler.{
  SparkListener,
  SparkListenerApplicationStart,
  SparkListenerEvent,
  SparkListenerTaskEnd
}

import io.sluice.shuffle.SluiceMetrics

/** Sets what one application's tasks read by Spark's count beside Sluice's count. */
final class ShuffleTally extends SparkListener {
  @volatile var readByTasks = 0L
  @volatile private var sluice = Map.empty[String, Long].withDefaultValue(0L)

  override def onApplicationStart(start: SparkListenerApplicationStart): Unit =
    ShuffleTally.all.add(this)

  override def onTaskEnd(end: SparkListenerTaskEnd): Unit =
    Option(end.taskMetrics).foreach(readByTasks += _.shuffleReadMetrics.totalBytesRead)

  override def onOtherEvent(event: SparkListenerEvent): Unit = event match {
    case news: SluiceMetrics =>
      sluice ++= news.totals.asScala.map { case (name, count) => name -> count.toLong }
    case _ =>
  }

  /** Sluice's count is the larger where a task stopped before the end of what was fetched. */
  def allBySluice: Boolean =
    sluice("local.bytes") + sluice("shm.bytes") >= readByTasks &&
      sluice("netty.bytes") + sluice("disk.bytes") == 0

  override def toString: String = s"tasks read $readByTasks bytes, and Sluice counted $sluice"
}

object ShuffleTally {
  private val all = new ConcurrentLinkedQueue[ShuffleTally]

  /** The applications since the last call. */
  def ended: Seq[ShuffleTally] = Iterator.continually(all.poll()).takeWhile(_ != null).toList
}
