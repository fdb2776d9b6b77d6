package io.sluice.it.rig

import java.io.ByteArrayOutputStream
import java.nio.file.{Files, Path}
import java.time.Duration
import java.util.concurrent.ConcurrentLinkedQueue
import java.util.concurrent.atomic.AtomicInteger

import scala.jdk.CollectionConverters._

import io.sluice.shuffle.internal.fetch._
import io.sluice.shuffle.internal.owner._
import io.sluice.shuffle.internal.pool.Pool
import io.sluice.shuffle.internal.transport._
import io.sluice.shuffle.internal.transport.shm.ShmTransport
import io.sluice.shuffle.internal.transport.verbs.{DeviceSelector, Fabric, VerbsTransport}

/**
 * Sluice's whole data path without Spark. Executors that share a directory find each other. They do
 * not offer their files, so `shm` stages just as `verbs` does.
 */
final class PlainExecutor(
    val id: String,
    transportName: String,
    cluster: Path,
    ringBytes: Long = 4 << 20,
    timeout: Duration = Os.patience,
    device: String = "")
    extends AutoCloseable {

  val pool = new Pool(ringBytes)
  val buffers = new ReadBuffers
  val transport: Transport =
    if (transportName == ShmTransport.NAME) new ShmTransport(pool)
    else
      VerbsTransport.start(Fabric.on(DeviceSelector.parse(device)), pool.segment, buffers, timeout)

  val files: OutputFiles = Outputs.filesIn(Files.createDirectories(cluster.resolve(id)))
  private def card =
    new Card(pool.nonce, Map(transportName -> transport.address).asJava, Nil.asJava)
  val owner = new LocalOwner(pool, files, () => card, false, timeout)
  private val service = new OwnerService(owner)
  private val server = SocketControl.serve(cluster.resolve(s"$id.socket"), service)

  /** Runs before each read that this executor's fetcher makes; tests inject faults here. */
  @volatile var beforeRead: ReadList => Unit = (_ => ())
  val links = new ConcurrentLinkedQueue[Link]
  val questions = new AtomicInteger
  val traffic = new Traffic

  private object Observed extends Transport {
    override def name: String = transport.name
    override def address: Array[Byte] = transport.address
    override def close(): Unit = ()
    override def connect(address: Array[Byte]): Link = {
      val link = transport.connect(address)
      links.add(link)
      new Link {
        override def isOpen: Boolean = link.isOpen
        override def close(): Unit = link.close()
        override def read(ranges: ReadList, buffer: ReadBuffer): Unit = {
          beforeRead(ranges)
          link.read(ranges, buffer)
        }
      }
    }
  }

  private object Peers extends Cluster {
    override def filesIn(directories: java.util.List[String]): OutputFiles = files
    override def channelTo(peer: String): ControlChannel =
      SocketControl.channel(
        cluster.resolve(s"$peer.socket"),
        timeout,
        () => questions.incrementAndGet())
  }

  val fetcher = new Fetcher(
    new Connector(id, owner, pool, List[Transport](Observed).asJava, Peers, traffic),
    buffers,
    timeout,
    true)

  def write(outputs: Outputs): Outputs = {
    for (map <- 0 until outputs.maps) {
      outputs.write(files, map)
      owner.publish(outputs.shuffleId, map)
    }
    outputs
  }

  /** Fetches a scan to its end, and fails unless every byte is the right one. */
  def verify(scanAndBytes: (Scan, Array[Byte])): Unit = {
    val (scan, expected) = scanAndBytes
    val feed = fetcher.open(List(scan).asJava)
    val received = new ByteArrayOutputStream
    while (received.size < expected.length) {
      val batch = feed.take(() => ())
      received.write(batch.bytes, 0, batch.length)
    }
    val mismatch = java.util.Arrays.mismatch(received.toByteArray, expected)
    assert(mismatch < 0, s"byte $mismatch of ${expected.length} is wrong")
  }

  override def close(): Unit =
    Seq(fetcher, server, service, transport, buffers, pool).foreach(_.close())
}
