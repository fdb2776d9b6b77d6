package io.sluice.it.verbs

import java.nio.file.{Files, Path}

import scala.util.{Try, Using}

import org.scalatest.BeforeAndAfterAll
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.internal.verbs.DeviceAttributes
import io.sluice.it.rig._
import io.sluice.shuffle.internal.conf.Settings
import io.sluice.shuffle.internal.net.rdma.verbs.VerbsTransport

/** What an adapter may refuse, or leave blank, never keeps it from being used. */
class AdapterQuirksSuite extends AnyFunSuite with BeforeAndAfterAll {
  private var started = Option.empty[Process]

  private lazy val reader = {
    val directory = Os.newDirectory()
    val source = Sparks.root.resolve("integration-tests/guest/quirky-adapter.c")
    Os.run("cc", "-shared", "-fPIC", "-Wall", "-Werror", "-o", s"$directory/quirks.so", s"$source")
    val preloaded = Seq("env", s"LD_PRELOAD=$directory/quirks.so", s"QUIRK_FILE=$directory/quirk")
    started = Some(Os.jvm(preloaded, "io.sluice.it.verbs.QuirkyReader").start())
    started.get
  }

  override def afterAll(): Unit = started.foreach(_.destroyForcibly().waitFor())

  private def assertReads(quirk: String, sign: String) = {
    assume(Os.inGuest && SoftDevice.First.name == "rxe0", "it knows rxe's values")
    reader.outputWriter.append(s"$quirk\n").flush()
    val outcome = reader.inputReader.readLine()
    assert(outcome.startsWith("Success") && outcome.contains(sign))
  }

  for ((quirk, sign) <- Seq(
      "has no quirk" -> "timeout 16, retry_cnt 6",
      "refuses ibv_query_qp" -> "ibv_query_qp: Operation not supported",
      "leaves max_rd_atomic at 0" -> "max_rd_atomic 0",
      "leaves max_send_wr at 0" -> "max_send_wr 0",
      "leaves max_msg_sz at 0" -> "max_msg_sz 0",
      "refuses the ACK timeout" -> "timeout 19",
      "is InfiniBand" -> "timeout 19"
    ))
    test(s"an adapter that $quirk carries reads, and shows '$sign'")(assertReads(quirk, sign))

  test("an adapter that does not answer is passed over for one that does") {
    assume(Os.inGuest, "it adds a device")
    Using.resource(new SoftDevice.Extra("sound0", "dummy", "192.0.3.1")) { _ =>
      assertReads("refuses ibv_query_port on rxe0", "on rxe_sound0")
    }
  }
}

/** For each quirk on its input, fetches a shuffle through `quirky-adapter.c`, and says how. */
object QuirkyReader {
  def main(arguments: Array[String]): Unit =
    for (quirk <- scala.io.Source.stdin.getLines()) {
      Files.writeString(Path.of(sys.env("QUIRK_FILE")), quirk)
      println(fetch())
    }

  private def fetch(): Try[String] = Using.Manager { use =>
    val cluster = Os.newDirectory()
    def executor(id: String) = use(new PlainExecutor(id, Settings.VERBS, cluster))
    val (owner, reader) = (executor("owner"), executor("reader"))
    reader.verify(owner.write(Outputs(1, maps = 2, partitions = 2, 10000)).scan("owner"))
    val device = reader.transport.asInstanceOf[VerbsTransport].deviceName
    val longest = DeviceAttributes.of(device).ports.get(0).maxMsgSz
    s"on $device: ${reader.links.peek}, max_msg_sz $longest"
  }
}
