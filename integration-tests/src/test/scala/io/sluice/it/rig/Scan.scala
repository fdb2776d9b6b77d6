package io.sluice.it.rig

import scala.jdk.CollectionConverters._

import io.sluice.shuffle.internal.metrics.Traffic
import io.sluice.shuffle.internal.protocol.{BlockBatch, BlockList}
import io.sluice.shuffle.internal.read.fetch.{FetchQueue, TaskFetcher, Undelivered}

/** Blocks of one owner, and the bytes that each must have. */
final case class Scan(blocks: BlockList, expected: IndexedSeq[Array[Byte]])

object Scan {

  /** Reads as one task, and fails unless every byte comes once and is the right one. */
  def verify(queue: FetchQueue, scans: Seq[Scan], traffic: Traffic = new Traffic)(
      afterBatch: => Unit): Unit = {
    val delivered = scans.map(scan => scan.blocks -> (scan, new Array[Int](scan.blocks.size))).toMap
    val share = queue.readAhead.newShare(48 << 20)
    try {
      val taskFetcher =
        new TaskFetcher(queue, scans.map(_.blocks).asJava, share, () => BlockBatch.MOST_BYTES)
      var unfinished = false
      for (batch <- Iterator.continually(taskFetcher.take(() => ())).takeWhile(_ != null)) {
        val (scan, counts) = delivered(batch.request.blocks)
        assert(unfinished == (batch.request.skip > 0), "a batch came between a block's pieces")
        (0 until batch.count).foldLeft(0) { (at, i) =>
          val (block, size) = (batch.request.from + i, batch.sizeOf(i))
          val (expected, from) = (scan.expected(block), counts(block))
          assert(java.util.Arrays.equals(batch.bytes, at, at + size, expected, from, from + size))
          counts(block) += size
          at + size
        }
        unfinished = batch.rest > 0
        traffic.add(batch)
        afterBatch
      }
    } catch { case e: Undelivered => throw e.getCause }
    finally share.close()
    for ((scan, counts) <- delivered.values) assert(counts.toSeq == scan.expected.map(_.length))
  }
}
