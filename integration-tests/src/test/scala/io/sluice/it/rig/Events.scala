package io.sluice.it.rig

import java.util.concurrent.ConcurrentLinkedQueue

import scala.jdk.CollectionConverters._

import org.apache.spark.{FetchFailed, Internals, SparkContext}
import org.apache.spark.executor.TaskMetrics
import org.apache.spark.scheduler.{SparkListener, SparkListenerTaskEnd}

/** How the tasks ended, from now on. */
final class Events(context: SparkContext) extends SparkListener {
  private val ends = new ConcurrentLinkedQueue[SparkListenerTaskEnd]
  Internals.drainEvents(context)
  context.addSparkListener(this)

  override def onTaskEnd(end: SparkListenerTaskEnd): Unit = ends.add(end)

  def tasks: Seq[SparkListenerTaskEnd] = {
    Internals.drainEvents(context)
    ends.asScala.toSeq
  }

  def fetchFailures: Seq[FetchFailed] =
    tasks.map(_.reason).collect { case failure: FetchFailed => failure }

  def total(metric: TaskMetrics => Long): Long =
    tasks.flatMap(end => Option(end.taskMetrics)).map(metric).sum
}
