package io.sluice.it.contract

import java.nio.file.Files
import java.time.Duration
import java.util.concurrent.CancellationException
import java.util.concurrent.atomic.AtomicBoolean

import scala.jdk.CollectionConverters._
import scala.util.Random

import io.sluice.it.rig._
import io.sluice.shuffle.internal.fetch.Batch
import io.sluice.shuffle.internal.fetch.Traffic.Counter
import io.sluice.shuffle.internal.owner.{FileRanges, Part, Unreadable}
import io.sluice.shuffle.internal.pool.{Pool, StagingSlots}
import io.sluice.shuffle.internal.transport.{LinkTimeoutException, ReadBuffers, ReadList}

/** The protocol above a transport: ring, tail, staging and reconnection. */
abstract class FetchContract(transport: String) extends PlainSuite(transport) {
  private val path = Counter.valueOf(transport.toUpperCase)

  /** Runs a fault once, before the first read that it applies to, and tells whether it has. */
  private def inject(reader: PlainExecutor, when: ReadList => Boolean)(fault: => Unit) = {
    val fired = new AtomicBoolean
    reader.beforeRead = ranges => if (when(ranges) && !fired.getAndSet(true)) fault
    fired
  }

  private def afterFirstBatch(reader: PlainExecutor): ReadList => Boolean =
    _ => reader.traffic.get(path) > 0

  test("any range of partitions comes from the ring, after one hello and one question") {
    val outputs = executor("owner").write(Outputs(1, maps = 12, partitions = 100, blockBytes = 900))
    val reader = executor("reader")
    val random = new Random(1)
    for (start <- Seq(0, 31, 32, 33, 99) ++ Seq.fill(20)(random.nextInt(100))) {
      reader.verify(outputs.scan("owner", start until start + 1))
      reader.verify(outputs.scan("owner", start until random.self.nextInt(start + 1, 101)))
    }
    assert(reader.questions.get == 2)
    assert(reader.traffic.get(path) > 0 && reader.traffic.get(Counter.STAGED) == 0)
  }

  test("outputs that were committed after the first question are found") {
    val (owner, reader) = (executor("owner"), executor("reader"))
    reader.verify(owner.write(Outputs(1, maps = 2, 4, 100)).scan("owner"))
    reader.verify(owner.write(Outputs(1, maps = 5, 4, 100)).scan("owner"))
    assert(reader.traffic.get(Counter.STAGED) == 0)
  }

  test("an index may be larger than a buffer, and a peer may hold more outputs than a batch") {
    val (owner, reader) = (executor("owner"), executor("reader"))
    reader.verify(owner.write(Outputs(1, maps = 2, partitions = 70000, 4)).scan("owner"))
    reader.verify(
      owner.write(Outputs(2, FileRanges.MAX_RANGES + 9, partitions = 1, 8)).scan("owner"))
  }

  test("a shuffle 50 times the pool is staged") {
    val owner = executor("owner", ringBytes = 128 << 10)
    val outputs = owner.write(Outputs(1, maps = 140, partitions = 8, blockBytes = 10000))
    val reader = executor("reader")
    inParallel(4)(task => reader.verify(outputs.scan("owner", 2 * task until 2 * task + 2)))
    assert(reader.traffic.get(path) > 50 * (128 << 10))
    assert(reader.traffic.get(Counter.STAGED) > 0.97 * reader.traffic.get(path))
  }

  test("the ring laps a reader in the middle of a large block") {
    val (owner, reader) = (executor("owner"), executor("reader"))
    val outputs = owner.write(Outputs(1, maps = 1, partitions = 1, blockBytes = 2000000))
    val lapped = inject(reader, afterFirstBatch(reader))(owner.write(Outputs(2, 8, 1, 1500000)))
    reader.verify(outputs.scan("owner"))
    assert(lapped.get)
    assert(reader.traffic.get(path) - reader.traffic.get(Counter.STAGED) == Batch.MOST_BYTES)
  }

  test("a staging slot expires in the middle of a read") {
    val owner = executor("owner", ringBytes = 0, timeout = shortTimeout)
    val outputs = owner.write(Outputs(1, maps = 1, partitions = 1, blockBytes = 2000000))
    val other = owner.write(Outputs(2, maps = 1, partitions = 1, blockBytes = 2000000))
    val reader = executor("reader")
    val isSlot = (ranges: ReadList) => ranges.poolOffset(0) >= Pool.slotOffset(0)
    val expired = inject(reader, ranges => isSlot(ranges) && afterFirstBatch(reader)(ranges)) {
      val otherBytes = new FileRanges(other.shuffleId, Part.DATA, 1)
      otherBytes.add(0, 0, FileRanges.MAX_BYTES)
      // The last of these can only be the reader's slot, whose lease is the first to run out.
      Seq.fill(StagingSlots.COUNT)(owner.owner.stage(otherBytes)).foreach(owner.owner.release)
    }
    reader.verify(outputs.scan("owner"))
    assert(expired.get)
  }

  test("a connection between live executors breaks, and is made again") {
    val outputs = executor("owner").write(Outputs(1, maps = 4, partitions = 4, blockBytes = 150000))
    val reader = executor("reader")
    val broken = inject(reader, afterFirstBatch(reader))(reader.links.peek.close())
    reader.verify(outputs.scan("owner"))
    assert(broken.get && reader.links.size == 2)
  }

  test("a path that keeps failing is left alone for a while, then tried again") {
    val outputs = executor("owner").write(Outputs(1, maps = 2, partitions = 2, blockBytes = 100))
    val reader = executor("reader", timeout = shortTimeout)
    reader.beforeRead = _ => reader.links.forEach(_.close())
    val failure = intercept[Unreadable](reader.verify(outputs.scan("owner")))
    assert(failure.reason == Unreadable.Reason.NO_TRANSPORT)

    reader.beforeRead = _ => ()
    assert(intercept[Unreadable](reader.verify(outputs.scan("owner"))) eq failure)
    assert(reader.links.size == 2)
    Os.eventually(reader.verify(outputs.scan("owner")))
    assert(reader.links.size == 3)
  }

  test("a timeout costs one wait, even if tidying notices the dead link first") {
    val outputs = executor("owner").write(Outputs(1, maps = 2, partitions = 2, blockBytes = 100))
    val reader = executor("reader")
    val timedOut = inject(reader, _ => true) {
      reader.links.peek.close()
      Thread.sleep(2500)
      throw new LinkTimeoutException("injected")
    }
    for (_ <- 1 to 2) assertThrows[Unreadable](reader.verify(outputs.scan("owner")))
    assert(timedOut.get && reader.links.size == 1)
  }

  test("memory that is not the peer's pool is never accepted") {
    val (owner, reader) = (executor("owner"), executor("reader"))
    val outputs = owner.write(Outputs(1, maps = 2, partitions = 2, blockBytes = 100))
    owner.pool.segment.copyFrom(reader.pool.segment.asSlice(0, 8).toArray)
    assert(
      intercept[Unreadable](reader.verify(outputs.scan("owner"))).getMessage
        .contains("not its pool"))
  }

  test("a missing file is blamed on its map output") {
    val (owner, reader) = (executor("owner", ringBytes = 0), executor("reader"))
    val outputs = owner.write(Outputs(1, maps = 3, partitions = 2, blockBytes = 100))
    Files.delete(owner.files.path(1, 2, Part.DATA))
    // More often than there are slots, which a failure must give back.
    for (_ <- 0 to StagingSlots.COUNT) {
      val failure = intercept[Unreadable](reader.verify(outputs.scan("owner")))
      assert((failure.reason, failure.mapId) == (Unreadable.Reason.BAD_OUTPUT, 2))
    }
  }

  test("tasks that stop pulling, or are cancelled, hold no buffers") {
    val outputs = executor("owner").write(Outputs(1, maps = 1, partitions = 1, blockBytes = 30000))
    val reader = executor("reader")
    def open() = reader.fetcher.open(List.fill(3)(outputs.scan("owner")._1).asJava)
    for (_ <- 0 to ReadBuffers.COUNT) open().take(() => ())

    val cancelled = new AtomicBoolean
    reader.beforeRead = _ => Os.eventually(assert(cancelled.get))
    assertThrows[CancellationException](open().take(() => throw new CancellationException))
    cancelled.set(true)

    val all = Seq.fill(ReadBuffers.COUNT)(reader.buffers.acquire(Os.patience))
    assert(!all.contains(null) && reader.buffers.acquire(Duration.ZERO) == null)
  }

  test("four peers connect and read from each other at once") {
    val peers = (0 until 4).map(i => executor(s"peer$i", ringBytes = 256 << 10))
    val outputs =
      peers.indices.map(i => peers(i).write(Outputs(i, maps = 10, partitions = 4, 20000)))
    inParallel(16)(i => peers(i / 4).verify(outputs(i % 4).scan(s"peer${i % 4}")))
    for (peer <- peers) {
      assert(peer.links.size == 3)
      assert(peer.traffic.get(path) > peer.traffic.get(Counter.STAGED))
      assert(peer.traffic.get(Counter.STAGED) > 0)
    }
  }
}
