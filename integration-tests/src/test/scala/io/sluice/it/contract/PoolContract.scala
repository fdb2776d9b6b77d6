package io.sluice.it.contract

import java.util.concurrent.atomic.{AtomicBoolean, AtomicInteger}

import scala.util.Random

import io.sluice.it.rig.{Os, Outputs, PlainExecutor}
import io.sluice.shuffle.internal.net.LinkTimeoutException
import io.sluice.shuffle.internal.net.rdma.ReadList
import io.sluice.shuffle.internal.net.tcp.{BlockClient, LoopbackChannel}
import io.sluice.shuffle.internal.protocol.{BlockBatch, BlockRequest, ByteCounter, Unreadable}
import io.sluice.shuffle.internal.store.pool.StagingSlots

/** What the one-sided sources promise besides: ring, tail and staging. */
abstract class PoolContract(transport: String) extends FetchContract(transport) {

  /** Runs a fault once, before the first read that it applies to, and tells whether it has. */
  private def inject(reader: PlainExecutor, when: ReadList => Boolean)(fault: => Unit) = {
    val fired = new AtomicBoolean
    reader.beforeRead = ranges => if (when(ranges) && !fired.getAndSet(true)) fault
    fired
  }

  /** Holds from the second read of data on. */
  private def afterFirstBatch(): ReadList => Boolean = {
    val batches = new AtomicInteger
    ranges => ranges.length(0) > 10000 && batches.getAndIncrement() > 0
  }

  test("any range of partitions comes from the ring, after one hello and one question") {
    val outputs = executor("owner").write(Outputs(1, maps = 12, partitions = 100, blockBytes = 900))
    val reader = executor("reader")
    val random = new Random(1)
    for (start <- Seq(0, 31, 32, 33, 99) ++ Seq.fill(20)(random.nextInt(100))) {
      reader.verify(outputs.scan("owner", start until start + 1))
      reader.verify(outputs.scan("owner", start until random.self.nextInt(start + 1, 101)))
    }
    assert(reader.questions.get == 2)
    assert(reader.traffic.get(path) > 0 && reader.traffic.get(ByteCounter.STAGED) == 0)
  }

  test("outputs that were committed after the first question are found") {
    val (owner, reader) = (executor("owner"), executor("reader"))
    reader.verify(owner.write(Outputs(1, maps = 2, 4, 100)).scan("owner"))
    reader.verify(owner.write(Outputs(1, maps = 5, 4, 100)).scan("owner"))
    assert(reader.traffic.get(ByteCounter.STAGED) == 0)
  }

  test("the ring laps a reader in the middle of a large block") {
    val (owner, reader) = (executor("owner"), executor("reader"))
    val outputs = owner.write(Outputs(1, maps = 1, partitions = 1, blockBytes = 2000000))
    val isLater = afterFirstBatch()
    lazy val lapped = owner.write(Outputs(2, 8, 1, 1500000)) // All later pieces wait for it.
    reader.beforeRead = ranges => if (isLater(ranges)) assert(lapped.maps == 8)
    reader.verify(outputs.scan("owner"))
    assert(
      reader.traffic.get(path) - reader.traffic.get(ByteCounter.STAGED) == BlockBatch.MOST_BYTES)
    assert(reader.traffic.get(ByteCounter.OVERWRITTEN) > 0)
  }

  test("a staging slot expires in the middle of a read") {
    val owner = executor("owner", ringBytes = 0, timeout = shortTimeout)
    val outputs = owner.write(Outputs(1, maps = 1, partitions = 1, blockBytes = 2000000))
    val other = owner.write(Outputs(2, maps = 1, partitions = 1, blockBytes = 2000000))
    val reader = executor("reader")
    val direct = new BlockClient(new LoopbackChannel(owner.service), "owner")
    val expired = inject(reader, afterFirstBatch()) {
      val otherBytes = BlockRequest.of(other.scan("owner").blocks, 0, 1)
      // To have them all, this must take the reader's slot, once its lease has run out.
      Seq.fill(StagingSlots.COUNT)(direct.stage(otherBytes).lease).foreach(direct.release)
    }
    reader.verify(outputs.scan("owner"))
    assert(expired.get)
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

  test("one request's blocks may come from the ring and through a slot") {
    val outputs = executor("owner", ringBytes = 256 << 10).write(Outputs(1, 10, 4, 20000))
    val reader = executor("reader")
    reader.verify(outputs.scan("owner"))
    assert(reader.traffic.get(ByteCounter.HIT) > 0 && reader.traffic.get(ByteCounter.STAGED) > 0)
  }
}
