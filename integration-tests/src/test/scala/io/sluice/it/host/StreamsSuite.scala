package io.sluice.it.host

import java.io.{ObjectInputStream, ObjectOutputStream}
import java.nio.charset.StandardCharsets.UTF_8

import org.apache.spark.{HashPartitioner, ProbingSerializer}
import org.apache.spark.rdd.ShuffledRDD
import org.apache.spark.sql.SparkSession
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig.{Noise, Sparks}
import io.sluice.shuffle.internal.protocol.ByteCounter

/** Reads as many bytes as its stream says that it has. */
final class Greedy(@transient var text: String) extends Serializable {
  @annotation.unused
  private def writeObject(out: ObjectOutputStream): Unit = out.write(text.getBytes(UTF_8))

  @annotation.unused
  private def readObject(in: ObjectInputStream): Unit =
    text = new String(in.readNBytes(in.available()), UTF_8)
}

/** Serializers and codecs get streams that answer as Spark's do, in every method. */
class StreamsSuite extends AnyFunSuite {

  /** Each block is several batches long. */
  private val noise = Noise(maps = 2, reducers = 2, recordsPerMap = 30, recordBytes = 100000)

  private def answers(spark: SparkSession) = {
    val context = spark.sparkContext
    val texts = context
      .parallelize(1 to 20, 2)
      .map(i => i -> new Greedy(s"text $i"))
      .partitionBy(new HashPartitioner(3))
      .map(_._2.text)
    val probes = for (claimsRelocation <- Seq(false, true)) yield {
      val probed = new ShuffledRDD[Int, Array[Byte], Vector[String]](
        noise.input(context),
        new HashPartitioner(noise.reducers)).setSerializer(new ProbingSerializer(claimsRelocation))
      probed.values.collect().toSeq.flatten
    }
    (texts.collect().toSeq, probes.flatten)
  }

  private val settings = Seq("lz4", "zstd", "snappy", "lzf", classOf[GzipCodec].getName)
    .map(codec => Map("spark.io.compression.codec" -> codec)) ++ Seq(
    Map("spark.shuffle.compress" -> "false"),
    Map("spark.shuffle.compress" -> "false", "spark.io.encryption.enabled" -> "true"))

  for (setting <- settings)
    test(setting.mkString(", ")) {
      val (stockTexts, stockProbes) = Sparks.using("local[1]", setting)(answers)
      Sparks.using("local[1]", Sparks.Plugin ++ setting) { spark =>
        val (texts, probes) = answers(spark)
        assert(texts == stockTexts)
        assert(probes.size == stockProbes.size && probes.contains("read: -1"))
        assert(probes.zip(stockProbes).find(pair => pair._1 != pair._2).isEmpty)
        assert(Sparks.traffic()(ByteCounter.LOCAL) > 2 * noise.bytes)
      }
    }
}
