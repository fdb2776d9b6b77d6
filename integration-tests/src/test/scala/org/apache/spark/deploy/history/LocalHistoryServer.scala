package org.apache.spark.deploy.history

import java.nio.file.Path
import org.apache.spark.{SecurityManager, SparkConf}

import io.sluice.it.rig.Os

/** A history server in this JVM. */
final class LocalHistoryServer(logs: Path) extends AutoCloseable {
  private val conf = new SparkConf(false).set("spark.history.fs.logDirectory", logs.toString)
  private val provider = new FsHistoryProvider(conf)
  private val server = new HistoryServer(conf, provider, new SecurityManager(conf), 0)
  server.bind()
  provider.start()
  // Asked for a log before it has listed it, Spark 4.1.0 may never show that log.
  Os.eventually(assert(provider.getListing().nonEmpty))

  def url: String = server.webUrl
  override def close(): Unit = server.stop()
}
