package io.sluice.it.rig

import java.util.SplittableRandom
import java.util.zip.CRC32

import org.apache.spark.{HashPartitioner, ShuffleDependency, SparkContext}
import org.apache.spark.rdd.{RDD, ShuffledRDD}

/** A shuffle of incompressible records, for which Spark picks Kryo. */
final case class Noise(maps: Int, reducers: Int, recordsPerMap: Int, recordBytes: Int) {
  def bytes: Long = maps.toLong * recordsPerMap * recordBytes

  def input(context: SparkContext): RDD[(Int, Array[Byte])] =
    context.range(0, maps, 1, maps).flatMap { map =>
      val random = new SplittableRandom(map)
      Iterator.tabulate(recordsPerMap) { i =>
        val value = new Array[Byte](recordBytes)
        random.nextBytes(value)
        ((map * recordsPerMap + i).toInt, value)
      }
    }

  def shuffled(context: SparkContext): RDD[(Int, Array[Byte])] =
    new ShuffledRDD[Int, Array[Byte], Array[Byte]](input(context), new HashPartitioner(reducers))

  /** The shuffle with its map stage done, and nothing read yet. */
  def written(context: SparkContext): RDD[(Int, Array[Byte])] = {
    val rdd = shuffled(context)
    org.apache.spark.Internals.runMapStage(context, Noise.dependency(rdd))
    rdd
  }

  def answer(spark: org.apache.spark.sql.SparkSession): Noise.Answer =
    Noise.digest(shuffled(spark.sparkContext))
}

object Noise {

  /** The count and a sum of hashes, for each partition. */
  type Answer = Seq[(Long, Long)]

  def digest(rdd: RDD[(Int, Array[Byte])]): Answer =
    rdd
      .mapPartitions { records =>
        Iterator(records.foldLeft((0L, 0L)) { case ((count, sum), (key, value)) =>
          val hash = new CRC32
          hash.update(value)
          (count + 1, sum + hash.getValue * (key + 1))
        })
      }
      .collect()
      .toSeq

  def dependency(rdd: RDD[_]): ShuffleDependency[Any, Any, Any] =
    rdd.dependencies.head.asInstanceOf[ShuffleDependency[Any, Any, Any]]

  /** Runs a fault in each task's first attempt, after its first record. */
  def midRead(rdd: RDD[(Int, Array[Byte])])(fault: () => Unit): RDD[(Int, Array[Byte])] =
    rdd.mapPartitions { records =>
      val task = org.apache.spark.TaskContext.get()
      records.zipWithIndex.map { case (record, index) =>
        if (index == 1 && task.attemptNumber() == 0 && task.stageAttemptNumber() == 0) fault()
        record
      }
    }
}
