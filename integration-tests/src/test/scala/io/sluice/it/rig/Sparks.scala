package io.sluice.it.rig

import java.nio.file.{Files, Path}

import scala.jdk.CollectionConverters._
import scala.util.Try

import org.apache.spark.{Internals, SparkConf, SparkEnv}
import org.apache.spark.sql.SparkSession

import io.sluice.shuffle.internal.metrics.{Meter, Traffic}
import io.sluice.shuffle.internal.protocol.ByteCounter

/** Starts Spark in this JVM, with or without Sluice. */
object Sparks {
  type Settings = Map[String, String]

  // Lazy, since executors load this object for its closures, and have none of these properties.
  /** Where Maven has built the suites for this Spark. */
  private lazy val built =
    Path.of(getClass.getProtectionDomain.getCodeSource.getLocation.toURI).getParent
  lazy val root: Path = built.getParent.getParent.getParent
  lazy val home: Path = Path.of(sys.env("SPARK_HOME"))
  lazy val sluiceJar: String = s"$root/spark-shuffle-rdma/target/sluice-shuffle.jar"
  lazy val gdsJar: String = s"$root/hadoop-fs-gds/target/sluice-gds.jar"
  lazy val suitesJar: String = s"$built/sluice-tests.jar"

  /** What the suites' jar needs on Scala 2.12. */
  lazy val scalaCompatJars: Seq[String] =
    built
      .resolve("lib")
      .toFile
      .listFiles
      .toSeq
      .map(_.toString)
      .filter(_.contains("collection-compat"))
  private lazy val jars = "spark.jars" -> s"$sluiceJar,$suitesJar"

  val isSpark3: Boolean = org.apache.spark.SPARK_VERSION.startsWith("3.")
  val isBefore41: Boolean = isSpark3 || org.apache.spark.SPARK_VERSION.startsWith("4.0.")

  val Cluster = "local-cluster[2,1,1024]"
  val PoolSize = "spark.shuffle.rdma.pool.size"
  val Timeout = "spark.shuffle.rdma.timeout"
  val Transports = "spark.shuffle.rdma.transports"
  val ReadNeighbourFiles = "spark.shuffle.rdma.readNeighbourFiles"
  val Unpacked: (String, String) = "spark.shuffle.rdma.packRows" -> "false"
  val Kryo: (String, String) = "spark.serializer" -> "org.apache.spark.serializer.KryoSerializer"

  /**
   * Stock Spark then sorts every shuffle in execution memory, and Sluice's writer takes that too.
   */
  val NoBypass: (String, String) = "spark.shuffle.sort.bypassMergeThreshold" -> "0"

  /** Options of a Parquet writer. Spark 3's has no limit on rows, so this has it check its size. */
  def rowGroupsOf(rows: Int): Settings = Map(
    "parquet.block.size" -> "1",
    "parquet.page.size.row.check.min" -> rows.toString,
    "parquet.page.size.row.check.max" -> rows.toString)

  /** So that Netty cannot hide a fault. */
  val ShmOnly: (String, String) = Transports -> "shm"

  /**
   * For stock Spark on a cluster, whose executors still need the classes of the suites' closures.
   */
  lazy val Suites: Settings = Map(jars)

  lazy val Plugin: Settings =
    Map(jars, "spark.plugins" -> "io.sluice.shuffle.RdmaShufflePlugin", PoolSize -> "64m")
  lazy val ManagerAlone: Settings =
    Map(jars, "spark.shuffle.manager" -> "io.sluice.shuffle.RdmaShuffleManager")

  lazy val common: Settings = Map(
    "spark.ui.enabled" -> "false",
    // Spark's jars come first, or the JVM would not use its archive of their classes.
    "spark.executor.extraClassPath" -> s"$home/jars/*:$built/lib/*",
    "spark.executor.defaultJavaOptions" -> (Os.quickJvm :+ Os.logging).mkString(" "),
    "spark.sql.shuffle.partitions" -> "8",
    "spark.shuffle.io.retryWait" -> "100ms",
    "spark.locality.wait" -> "0",
    "spark.deploy.maxExecutorRetries" -> "-1"
  )

  def start(master: String, settings: Settings): SparkSession = {
    Internals.forgetLocalDirectories()
    val conf = new SparkConf().setMaster(master).setAppName("test").setAll(common ++ settings)
    val spark = SparkSession.builder().config(conf).getOrCreate()
    if (master.startsWith("local-cluster") && !settings.contains("spark.dynamicAllocation.enabled"))
      awaitExecutors(spark, master.split("[\\[,]")(1).toInt)
    spark
  }

  def using[T](master: String, settings: Settings)(body: SparkSession => T): T = {
    val spark = start(master, settings)
    try body(spark)
    finally spark.stop()
  }

  def stock[T](body: SparkSession => T): T = using("local[2]", Map.empty)(body)

  /** Waits until they all run tasks, which is later than when they register. */
  def awaitExecutors(spark: SparkSession, count: Int): Unit = {
    Internals.awaitExecutors(spark.sparkContext, count, 4 * Os.patience.toMillis)
    val deadline = System.nanoTime + 4 * Os.patience.toNanos
    def working = spark.sparkContext.range(0, 6 * count, 1, 6 * count).map { _ =>
      Thread.sleep(100)
      SparkEnv.get.executorId
    }
    while (working.collect().distinct.length < count) assert(System.nanoTime < deadline)
  }

  /** The application's bytes so far, as the driver counts them. */
  def traffic(): Map[ByteCounter, Long] = counts(Meter.of(SparkEnv.get).totals())

  def unreportedTraffic(): Map[ByteCounter, Long] = counts(Meter.of(SparkEnv.get).traffic)

  def trafficOf(body: => Any): Map[ByteCounter, Long] = {
    val before = traffic()
    body
    traffic().map { case (counter, bytes) => counter -> (bytes - before(counter)) }
  }

  private def counts(traffic: Traffic) =
    ByteCounter.values.map(each => each -> traffic.get(each)).toMap

  /** The processes of the executors that this JVM's workers run, by executor id. */
  def executorPids(): Map[String, Long] =
    ProcessHandle.current.descendants.iterator.asScala.flatMap { process =>
      val words = Try(Files.readString(Path.of(s"/proc/${process.pid}/cmdline")))
        .getOrElse("")
        .split('\u0000')
      words
        .dropWhile(_ != "--executor-id")
        .lift(1)
        .filter(_ => words.head.endsWith("java"))
        .map(_ -> process.pid)
    }.toMap

  def executorLogs(applicationId: String): Seq[String] =
    Os.filesUnder(home.resolve("work").resolve(applicationId))
      .filter(_.endsWith("stderr"))
      .map(Files.readString)
}
