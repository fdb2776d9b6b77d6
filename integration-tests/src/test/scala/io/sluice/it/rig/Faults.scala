package io.sluice.it.rig

import java.io.{File, RandomAccessFile}
import java.nio.file.{Files, Path}
import java.util.concurrent.Semaphore

import scala.jdk.CollectionConverters._
import scala.util.Using

import org.apache.commons.lang3.reflect.FieldUtils
import org.apache.spark.Internals

import io.sluice.shuffle.internal.net.rdma.ReadBuffers
import io.sluice.shuffle.internal.store.pool.Pool

/** Damage that a test does to files and pools of its own application. */
object Faults {
  def change(file: File, offset: Long)(how: Int => Int): Unit =
    Using.resource(new RandomAccessFile(file, "rw")) { bytes =>
      bytes.seek(offset)
      val old = bytes.read()
      bytes.seek(offset)
      bytes.write(how(old))
    }

  def flip(file: File, offset: Long): Unit = change(file, offset)(_ ^ 0x55)

  /** Flips a byte of an executor's ring through its own mapping, the only one that can write. */
  def flipInRing(pid: Long, offset: Long): Unit = {
    val mapping =
      Files.readAllLines(Path.of(s"/proc/$pid/maps")).asScala.find(_.contains("sluice-pool")).get
    val start = java.lang.Long.parseLong(mapping.takeWhile(_ != '-'), 16)
    flip(new File(s"/proc/$pid/mem"), start + Pool.RING_OFFSET + offset)
  }

  /** This JVM's count of free read buffers. It names no class of Sluice's, so tasks can use it. */
  def freeBuffers: Semaphore =
    Seq("engine", "node", "oneSided", "buffers", "available")
      .foldLeft(Internals.manager)(FieldUtils.readField(_, _, true))
      .asInstanceOf[Semaphore]

  /** Takes every read buffer until the task ends, so that its next fetch fails. */
  def starveFetches(): Unit = {
    freeBuffers.acquire(ReadBuffers.COUNT)
    org.apache.spark.TaskContext
      .get()
      .addTaskCompletionListener[Unit](_ => freeBuffers.release(ReadBuffers.COUNT))
  }
}
