package io.sluice.it.host

import io.sluice.it.rig._
import io.sluice.shuffle.internal.protocol.ByteCounter

/** Each codec but the default, which [[CoreSuite]] has. Spills make every block several frames. */
abstract class CodecSuite(path: ByteCounter, settings: (String, String)*)
    extends SparkSuite(
      Sparks.Cluster,
      settings :+ ("spark.shuffle.spill.numElementsForceSpillThreshold" -> "1500"): _*) {
  agreeWithStock(Workloads.sample, path)

  test("some of those blocks were remote")(assertUsed(path))
}

class ZstdSuite
    extends CodecSuite(ByteCounter.SHM, Sparks.ShmOnly, "spark.io.compression.codec" -> "zstd")

class SnappySuite
    extends CodecSuite(
      ByteCounter.TCP,
      Sparks.Transports -> "tcp",
      "spark.io.compression.codec" -> "snappy")

class LzfSuite
    extends CodecSuite(
      ByteCounter.SHM,
      Sparks.ShmOnly,
      "spark.io.compression.codec" -> "lzf",
      Sparks.PoolSize -> "0",
      Sparks.ReadNeighbourFiles -> "false") {
  test("they were staged, since neighbours' files are forbidden") {
    assert(Sparks.traffic()(ByteCounter.STAGED) == Sparks.traffic()(ByteCounter.SHM))
  }
}

class UncompressedSuite
    extends CodecSuite(ByteCounter.SHM, Sparks.ShmOnly, "spark.shuffle.compress" -> "false")

class TcpSuite extends CodecSuite(ByteCounter.TCP, Sparks.Transports -> "tcp")

/** Sluice writes, and Spark's own reader reads. */
class NettyOnlySuite extends CodecSuite(ByteCounter.NETTY, Sparks.Transports -> "netty")
