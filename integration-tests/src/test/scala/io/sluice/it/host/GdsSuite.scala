package io.sluice.it.host

import java.nio.file.{Files, Path}
import java.util.concurrent.atomic.AtomicLong

import scala.jdk.CollectionConverters._
import scala.util.{Try, Using}

import org.apache.hadoop.fs.{Path => HadoopPath}
import org.apache.parquet.hadoop.ParquetReader
import org.apache.parquet.hadoop.example.GroupReadSupport
import org.apache.spark.SparkException
import org.apache.spark.scheduler.{SparkListener, SparkListenerTaskEnd}
import org.apache.spark.sql.{AnalysisException, DataFrame, SparkSession}
import org.apache.spark.sql.streaming.Trigger
import org.scalatest.BeforeAndAfterAll
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig._

/** `gds://` under Spark and parquet-java, with `file:` as the oracle. */
class GdsSuite extends AnyFunSuite with BeforeAndAfterAll {
  private val settings = Map(
    "spark.hadoop.fs.gds.impl" -> "io.sluice.gds.GdsFileSystem",
    "spark.hadoop.fs.AbstractFileSystem.gds.impl" -> "io.sluice.gds.Gds")
  private lazy val spark: SparkSession = Sparks.start("local[2]", settings)
  private lazy val folder: Path = Files.createTempDirectory("gds suite%20")

  override def afterAll(): Unit = spark.stop()

  private def rows(format: String, location: String): Seq[String] =
    spark.read.format(format).load(location).toJSON.collect().toSeq.sorted

  private def data(count: Int) = spark
    .range(0, count, 1, 3)
    .selectExpr("id", "concat('row ', id) as text", "concat('a:b/', id % 3, ' 100%') as part")

  test("two jars and the settings are all that spark-submit needs") {
    val submit = Submit(
      Submit.Plugin ++ Submit.conf(settings.toSeq.map { case (key, value) => s"$key=$value" }: _*),
      jars = Seq(Sparks.sluiceJar, Sparks.gdsJar),
      job = Seq("io.sluice.it.rig.TableJob", s"gds://$folder/submitted")
    )
    assert(submit.succeeded, submit.output)
    assert(rows("parquet", s"file://$folder/submitted").size == 1000)
  }

  for (format <- Seq("parquet", "orc", "json"))
    test(
      s"a partitioned $format table is written, appended to and overwritten under either scheme") {
      val table = folder.resolve(format)
      data(500).write.format(format).partitionBy("part").save(s"file://$table")
      data(70).write.format(format).partitionBy("part").mode("append").save(s"gds://$table")
      assert(rows(format, s"gds://$table").size == 570)
      assert(rows(format, s"gds://$table") == rows(format, s"file://$table"))

      data(1).write
        .format(format)
        .partitionBy("part")
        .mode("overwrite")
        .option("partitionOverwriteMode", "dynamic")
        .save(s"gds://$table")
      assert(rows(format, s"file://$table").size == 570 - 167 - 24 + 1)
      assert(rows(format, s"gds://$table/*") == rows(format, s"file://$table/*"))
    }

  /** Runs each statement in a new database, and gives the rows of each query among them. */
  private def inDatabase(scheme: String, name: String)(statements: String*): Seq[Seq[String]] = {
    spark.sql(s"create database ${scheme}_$name location '$scheme://$folder/$scheme-$name'")
    spark.sql(s"use ${scheme}_$name")
    statements.flatMap { statement =>
      val result = spark.sql(statement).collect().toSeq.map(_.toString).sorted
      Option.when(statement.startsWith("select"))(result)
    }
  }

  test("a renamed partition keeps its rows") {
    val results = inDatabase("gds", "renamed")(
      "create table t (v int, p int) using parquet partitioned by (p)",
      "insert into t values (1, 1)",
      "alter table t partition (p = 1) rename to partition (p = 2)",
      "select * from t"
    )
    assert(results == Seq(Seq("[1,2]")))
  }

  test("the catalog's moves and deletes leave the rows and directories that they do on file:") {
    val statements = Seq(
      "create table t (v int, p int, q string) using parquet partitioned by (p, q)",
      "insert into t values (1, 1, 'a'), (2, 1, 'b:c'), (3, 2, 'a')",
      "alter table t partition (p = 1, q = 'b:c') rename to partition (p = 3, q = 'd')",
      "alter table t add partition (p = 4, q = 'e')",
      "alter table t partition (p = 4, q = 'e') rename to partition (p = 4, q = 'f')",
      "select * from t",
      "insert overwrite t partition (p = 2, q = 'a') values (4)",
      "alter table t drop partition (p = 1, q = 'a')",
      "select * from t",
      "truncate table t partition (p = 3, q = 'd')",
      "create table copy using parquet as select * from t",
      "alter table copy rename to u",
      "select * from u"
    )
    def directories(scheme: String) = {
      val database = folder.resolve(s"$scheme-moved")
      Using.resource(Files.walk(database))(
        _.iterator.asScala.filter(Files.isDirectory(_)).map(database.relativize).toSet)
    }
    val expected = inDatabase("file", "moved")(statements: _*)
    assert(expected.map(_.size) == Seq(3, 2, 1))
    assert(inDatabase("gds", "moved")(statements: _*) == expected)
    assert(directories("gds") == directories("file"))
  }

  test("a glob reads directories whose names hold colons") {
    for (hour <- Seq("10:00", "11:00")) data(5).write.json(s"gds://$folder/hours/$hour")
    assert(rows("json", s"gds://$folder/hours/*/part-*").size == 10)
    assert(rows("json", s"gds://$folder/hours/10:*").size == 5)
  }

  test("a stateful stream resumes from its checkpoint") {
    val Seq(in, out, checkpoint) =
      Seq("in", "out", "checkpoint").map(name => s"gds://$folder/$name"): @unchecked
    for (count <- Seq(10, 25)) {
      data(count).write.mode("append").parquet(in)
      val query = spark.readStream
        .schema(data(0).schema)
        .parquet(in)
        .dropDuplicates("id")
        .writeStream
        .option("checkpointLocation", checkpoint)
        .trigger(Trigger.AvailableNow())
        .start(out)
      assert(query.awaitTermination(Os.patience.toMillis))
      assert(rows("parquet", out) == data(count).toJSON.collect().toSeq.sorted)
    }
    assert(Files.exists(folder.resolve("checkpoint/commits/1")))
    // Without FileContext, Spark would pass all of the above by a rename that cannot overwrite.
    val conf = spark.sparkContext.hadoopConfiguration
    val context =
      org.apache.hadoop.fs.FileContext.getFileContext(new HadoopPath(checkpoint).toUri, conf)
    assert(context.getDefaultFileSystem.isInstanceOf[io.sluice.gds.Gds])
  }

  private def append(count: Int, location: String): Unit =
    spark.range(0, count, 1, 1).write.mode("append").parquet(location)

  private def drain(source: DataFrame, root: String, partitions: String*): Unit = {
    val query = source.writeStream
      .partitionBy(partitions: _*)
      .option("checkpointLocation", s"$root/checkpoint")
      .trigger(Trigger.AvailableNow())
      .start(s"$root/out")
    assert(query.awaitTermination(Os.patience.toMillis))
  }

  private def stream(location: String) = spark.readStream.schema("id long").parquet(location)

  for ((one, other) <- Seq("file" -> "gds", "gds" -> "file")) {
    def names(table: String) = (s"$one://$folder/$one-$table", s"$other://$folder/$one-$table")

    test(s"$one: is not overwritten while it is read as $other:") {
      val (written, read) = names("guarded")
      val table = s"default.${one}_guarded"
      append(10, written)
      spark.sql(s"create table $table using parquet location '$written'")
      val query = s"select * from parquet.`$read`"
      for (overwrite <- Seq[() => Any](
          () => spark.sql(s"insert overwrite $table $query"),
          () => spark.sql(s"insert overwrite directory '$written' using parquet $query"),
          () => spark.sql(query).write.mode("overwrite").parquet(written)
        )) {
        assert(
          intercept[AnalysisException](overwrite()).getMessage.contains("UNSUPPORTED_OVERWRITE"))
        assert(spark.read.parquet(written).count() == 10)
      }
      spark.sql(s"insert into $table $query")
      assert(spark.table(table).count() == 20)
    }

    test(s"what is cached as $one: follows a write to $other:") {
      val (read, written) = names("cached")
      append(10, read)
      val cached = spark.read.parquet(read).cache()
      try {
        assert(cached.count() == 10)
        append(5, written)
        assert(cached.count() == 15)
        spark.sql(s"create table default.${one}_cached using parquet location '$written'")
        spark.sql(s"insert overwrite default.${one}_cached values (1L)")
        assert(cached.count() == 1 && spark.table(s"default.${one}_cached").count() == 1)
      } finally cached.unpersist(): Unit
    }

    test(s"a sink's table that was written as $one: is read as $other:") {
      val (written, read) = names("sink")
      append(10, s"$written/in")
      drain(stream(s"$written/in"), written)
      assert(spark.read.schema("id long").parquet(s"$read/out").count() == 10)
      assert(rows("parquet", s"$read/out").size == 10)
      drain(stream(s"$read/out").selectExpr("id", "id % 2 as p"), s"$read/next", "p")
      assert(spark.read.parquet(s"$written/next/out").where("p = 1").count() == 5)
    }

    test(s"a stream that began as $one: goes on as $other:") {
      val (first, second) = names("restarted")
      for ((root, count) <- Seq(first -> 10, second -> 5)) {
        Seq("a", "b").foreach(source => append(count, s"$root/$source"))
        // The second source keeps the scheme that the first did not have, and is named by a glob.
        val b = stream(s"$second/b/*.parquet")
        drain(b.union(b).union(stream(s"$root/a")), root)
      }
      assert(Seq(first, second).map(root => rows("parquet", s"$root/out").size) == Seq(45, 45))
    }
  }

  test("a sink's log that is stored with gds: names is read as file:") {
    append(10, s"gds://$folder/stored/in")
    drain(stream(s"gds://$folder/stored/in"), s"gds://$folder/stored")
    val log = folder.resolve("stored/out/_spark_metadata/0")
    Files.writeString(log, Files.readString(log).replace("file:", "gds:"))
    Files.deleteIfExists(log.resolveSibling(".0.crc"))
    for (scheme <- Seq("file", "gds"))
      assert(spark.read.schema("id long").parquet(s"$scheme://$folder/stored/out").count() == 10)
  }

  test("a flipped digit fails the job, whichever scheme wrote the file and reads it") {
    for (writer <- Seq("file", "gds")) {
      val table = folder.resolve(s"flipped-$writer")
      spark.range(1000, 1010, 1, 1).write.csv(s"$writer://$table")
      val file = Os.filesUnder(table).find(_.toString.endsWith(".csv")).get
      Files.writeString(file, "9" + Files.readString(file).tail)
      for (reader <- Seq("file", "gds")) {
        val failure =
          intercept[SparkException](spark.read.schema("id long").csv(s"$reader://$table").collect())
        val causes = Iterator.iterate[Throwable](failure)(_.getCause).takeWhile(_ != null)
        assert(causes.exists(_.isInstanceOf[org.apache.hadoop.fs.ChecksumException]))
      }
    }
  }

  test("an interrupt flag does not pass for a corrupt file") {
    val table = s"gds://$folder/interrupted"
    spark.range(0, 50000, 1, 1).write.json(table)
    val rows = spark.read.schema("id long").option("ignoreCorruptFiles", "true").json(table).rdd
    val counts = rows.mapPartitions { part =>
      try Iterator(part.count { _ => Thread.currentThread.interrupt(); true })
      finally Thread.interrupted(): Unit
    }
    assert(counts.collect().sum == 50000)
  }

  test("a task's input metric has the bytes that it read") {
    val table = folder.resolve("metered")
    spark
      .range(0, 500000, 1, 1)
      .selectExpr("xxhash64(id) as a", "xxhash64(-id) as b")
      .write
      .parquet(s"gds://$table")
    val size = Os.filesUnder(table).filter(_.toString.endsWith(".parquet")).map(Files.size).sum
    val bytes = new AtomicLong
    spark.sparkContext.addSparkListener(new SparkListener {
      override def onTaskEnd(end: SparkListenerTaskEnd): Unit =
        bytes.addAndGet(end.taskMetrics.inputMetrics.bytesRead): Unit
    })
    spark.read.parquet(s"gds://$table").selectExpr("max(a ^ b)").collect()
    Os.eventually(assert(bytes.get > size * 0.99 && bytes.get < size * 1.01))
  }

  test("Spark and parquet-java read each sample as they do from file:, or fail alike") {
    def records(location: String): Seq[String] =
      Using.resource(
        ParquetReader
          .builder(new GroupReadSupport, new HadoopPath(location))
          .withConf(spark.sparkContext.hadoopConfiguration)
          .build()) { reader =>
        Iterator.continually(reader.read()).takeWhile(_ != null).map(_.toString).toList
      }
    for (read <- Seq(records _, rows("parquet", _))) {
      val outcomes = for (sample <- Samples.all) yield {
        def outcome(scheme: String) = Try(read(s"$scheme://$sample")).toEither.left.map(_.getClass)
        assert(outcome("gds") == outcome("file"), sample)
        outcome("gds")
      }
      info(s"${outcomes.count(_.isRight)} of ${outcomes.size} are readable")
      assert(outcomes.count(_.isRight) > outcomes.size / 2)
    }
  }
}
