package io.sluice.it.rig

import java.util.concurrent.atomic.AtomicBoolean

import scala.concurrent.{blocking, Await, Future}
import scala.concurrent.ExecutionContext.Implicits.global
import scala.concurrent.duration.DurationLong
import scala.util.Random

/**
 * Cuts, throttles and restores the link of each test host, and resets its connections, until it is
 * closed. A fault starts only while tasks are running.
 */
final class LinkFaults(seed: Long, tasksRun: () => Boolean, fired: String => Unit)
    extends AutoCloseable {
  private val leaving = new AtomicBoolean

  private val loops = TestHosts.all.map { host =>
    val dice = new Random(seed + host)
    Future(blocking {
      while (!leaving.get) {
        Thread.sleep(dice.nextInt(600))
        if (tasksRun()) inject(host, dice).foreach(fired)
      }
    })
  }

  private def inject(host: Int, dice: Random): Option[String] = {
    def lasting(name: String, least: Int, most: Int) = {
      Thread.sleep(least + dice.nextInt(most - least))
      Some(name)
    }
    dice.nextInt(300) match {
      case 0 => TestHosts.cut(host)(lasting("long cut", 2500, 5000))
      case roll if roll < 30 => TestHosts.cut(host)(lasting("cut", 20, 400))
      case roll if roll < 150 =>
        TestHosts.throttled(host, s"${1 << dice.nextInt(8)}mbit")(lasting("throttle", 20, 400))
      case _ => Option.when(TestHosts.resetConnections(host))("reset")
    }
  }

  override def close(): Unit = {
    leaving.set(true)
    loops.foreach(Await.result(_, Os.patience.toSeconds.seconds))
  }
}
