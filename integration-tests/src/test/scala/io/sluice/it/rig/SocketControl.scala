package io.sluice.it.rig

import java.io.{DataInputStream, DataOutputStream}
import java.net.{StandardProtocolFamily, UnixDomainSocketAddress}
import java.nio.channels.{Channels, ServerSocketChannel, SocketChannel}
import java.nio.file.Path
import java.time.Duration
import java.util.concurrent.{Executors, TimeUnit}

import scala.util.{Try, Using}

import io.sluice.shuffle.internal.owner.{ControlChannel, OwnerService, Unreadable}
import io.sluice.internal.util.Threads

/** Control messages over a Unix socket, where Spark's RPC would take minutes to start. */
object SocketControl {
  private val threads = Executors.newCachedThreadPool(Threads.named("test-control"))

  def serve(path: Path, service: OwnerService): AutoCloseable = {
    val server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)
    server.bind(UnixDomainSocketAddress.of(path), 256)
    threads.execute { () =>
      while (server.isOpen) Try {
        val client = server.accept()
        val wantsAnswer = Channels.newInputStream(client).read() == 1
        service.handle(read(client), answer => Try(Using.resource(client)(write(_, answer))))
        if (!wantsAnswer) client.close()
      }
    }
    server
  }

  def channel(path: Path, timeout: Duration, onAsk: () => Unit): ControlChannel =
    new ControlChannel {
      override def ask(message: Array[Byte]): Array[Byte] = {
        onAsk()
        val answer = threads.submit(() => Using.resource(send(path, 1, message))(read))
        try answer.get(timeout.toMillis, TimeUnit.MILLISECONDS)
        catch {
          case e: Exception =>
            answer.cancel(true)
            throw new Unreadable(Unreadable.Reason.PEER_SILENT, e.toString)
        }
      }

      override def tell(message: Array[Byte]): Unit = Try(send(path, 0, message).close())
    }

  private def send(path: Path, wantsAnswer: Int, message: Array[Byte]): SocketChannel = {
    val socket = SocketChannel.open(UnixDomainSocketAddress.of(path))
    Channels.newOutputStream(socket).write(wantsAnswer)
    write(socket, message)
    socket
  }

  private def write(socket: SocketChannel, message: Array[Byte]): Unit = {
    val out = new DataOutputStream(Channels.newOutputStream(socket))
    out.writeInt(message.length)
    out.write(message)
  }

  private def read(socket: SocketChannel): Array[Byte] = {
    val in = new DataInputStream(Channels.newInputStream(socket))
    in.readNBytes(in.readInt())
  }
}
