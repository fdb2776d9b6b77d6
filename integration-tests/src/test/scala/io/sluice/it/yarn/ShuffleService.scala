package io.sluice.it.yarn

import java.nio.ByteBuffer

import org.apache.hadoop.yarn.server.api._
import org.apache.spark.network.TransportContext
import org.apache.spark.network.shuffle.{ExternalBlockHandler, RemoteBlockPushResolver}
import org.apache.spark.network.util.{MapConfigProvider, TransportConf}

/**
 * Spark's own block handler and merger, inside the NodeManager. It takes the place of Spark's
 * service for YARN, whose jar is not to be had for every release.
 */
final class ShuffleService extends AuxiliaryService(ShuffleService.Name) {

  /** The server ends with the NodeManager's process. */
  override def serviceStart(): Unit = {
    val conf = new TransportConf("shuffle", MapConfigProvider.EMPTY)
    val handler = new ExternalBlockHandler(conf, null, new RemoteBlockPushResolver(conf, null))
    new TransportContext(conf, handler).createServer(ShuffleService.Port, java.util.List.of())
  }

  override def initializeApplication(context: ApplicationInitializationContext): Unit = ()
  override def stopApplication(context: ApplicationTerminationContext): Unit = ()
  override def getMetaData: ByteBuffer = ByteBuffer.allocate(0)
}

object ShuffleService {
  // Spark's defaults.
  val Name = "spark_shuffle"
  val Port = 7337
}
