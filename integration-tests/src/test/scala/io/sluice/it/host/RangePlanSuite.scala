package io.sluice.it.host

import java.nio.{ByteBuffer, ByteOrder}
import java.nio.file.{Files, Path}

import scala.jdk.CollectionConverters._
import scala.util.{Random, Using}

import org.apache.hadoop.conf.Configuration
import org.apache.hadoop.fs.{FileSystem, Path => HadoopPath}
import org.apache.parquet.filter2.predicate.{FilterApi, FilterPredicate}
import org.apache.parquet.hadoop.metadata.ColumnPath
import org.apache.spark.sql.{Row, SparkSession}
import org.apache.spark.sql.execution.datasources.parquet.{ParquetReadSupport, ParquetUtils}
import org.apache.spark.sql.types._
import org.scalatest.BeforeAndAfterAll
import org.scalatest.funsuite.AnyFunSuite

import io.sluice.gds.internal.parquet._
import io.sluice.it.rig._

/**
 * A plan is enough: stock Spark needs no other byte. And it is no more than Spark itself would
 * read.
 */
class RangePlanSuite extends AnyFunSuite with BeforeAndAfterAll {
  // Spark would read the first three from outside the plan. With the last, it fails on an
  // understated chunk, and beside a .crc file it garbles the strings of some v2 pages.
  private val switchedOff =
    Seq("filter.columnindex", "filter.dictionary", "filter.bloom", "hadoop.vectored.io")
  private lazy val spark: SparkSession = Sparks.start(
    "local[1]",
    switchedOff.map(name => s"spark.hadoop.parquet.$name.enabled" -> "false").toMap)
  private lazy val folder = Files.createTempDirectory("plans")

  override def afterAll(): Unit = spark.stop()

  private def wanted(dataType: DataType, byId: Boolean): java.util.List[WantedColumn] =
    dataType match {
      case struct: StructType =>
        struct.map { field =>
          val id = Option.when(byId && ParquetUtils.hasFieldId(field))(
            Int.box(ParquetUtils.getFieldId(field)))
          new WantedColumn(field.name, id.orNull, wanted(field.dataType, byId))
        }.asJava
      case ArrayType(element, _) => wanted(element, byId)
      case MapType(key, value, _) =>
        Seq(
          new WantedColumn("key", null, wanted(key, byId)),
          new WantedColumn("value", null, wanted(value, byId))).asJava
      case _ => java.util.List.of()
    }

  private def plan(
      file: Path,
      schema: StructType,
      filter: FilterPredicate,
      start: Long,
      end: Long): Seq[RowGroup] = {
    val conf: Configuration = spark.sparkContext.hadoopConfiguration
    val (exactCase, byId) = (
      spark.sessionState.conf.caseSensitiveAnalysis,
      spark.sessionState.conf.parquetFieldIdReadEnabled)
    Using.resource(FileSystem.getLocal(conf).getRaw.open(new HadoopPath(file.toUri))) { in =>
      val split = new ParquetSplit(in, Files.size(file), start, end - start, conf)
      val stored = split.metadata.getSchema
      val leaves = new Projection(wanted(schema, byId), exactCase).leaves(stored)
      val clip =
        classOf[ParquetReadSupport].getMethods.filter(_.getName == "clipParquetSchema").head
      val arguments = Seq[Any](stored, schema, exactCase, byId, false).take(clip.getParameterCount)
      val sparks = clip
        .invoke(null, arguments.map(_.asInstanceOf[AnyRef]): _*)
        .asInstanceOf[org.apache.parquet.schema.MessageType]
        .getPaths
        .asScala
        .filter(stored.containsPath(_))
        .map(ColumnPath.get(_: _*))
      assert(leaves.asScala == sparks)
      val rowGroups = split.select(leaves, filter).asScala.toSeq
      assert(rowGroups.forall(_.chunks.asScala.map(_.metadata.getPath) == leaves.asScala))
      rowGroups
    }
  }

  private def assertEnough(
      file: Path,
      rowGroups: Seq[RowGroup],
      schema: StructType,
      condition: String): Unit = {
    val bytes = Files.readAllBytes(file)
    val footer = 8 + ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8)
    val blanked = new Array[Byte](bytes.length)
    val kept =
      rowGroups.flatMap(_.chunks.asScala).map(chunk => (chunk.offset.toInt, chunk.length.toInt))
    for ((offset, length) <- kept :+ ((bytes.length - footer, footer)))
      System.arraycopy(bytes, offset, blanked, offset, length)
    def rows(content: Array[Byte]) = spark.read
      .schema(schema)
      .parquet(Files.write(Files.createTempFile(folder, "copy", ".parquet"), content).toString)
      .where(condition)
      .queryExecution
      .toRdd
      .map(_.copy())
      .collect()
      .toSeq
    val areSame = rows(blanked) == rows(bytes)
    assert(areSame)
  }

  test("random schemas, projections, filters and splits") {
    assume(!Sparks.isBefore41, "this Spark fails on a map's key that lacks all the wanted fields")
    val groupRows = 50
    for (seed <- 1 to 40) withClue(s"seed $seed: ") {
      val random = new Random(seed)
      val schemas = new RandomSchemas(random)
      val stored = schemas.struct(depth = 3)
      val byId = seed % 4 == 0
      spark.conf.set("spark.sql.parquet.fieldId.read.enabled", byId)
      spark.conf.set("spark.sql.caseSensitive", seed % 4 == 1)
      spark.conf.set("spark.sql.parquet.writeLegacyFormat", seed % 3 == 0)
      val rows = (0L until 6L * groupRows).map(n => Row.fromSeq(schemas.row(stored) :+ n))
      spark
        .createDataFrame(rows.asJava, stored.add("n", LongType))
        .coalesce(1)
        .write
        .options(Sparks.rowGroupsOf(groupRows))
        .option("parquet.writer.version", if (random.nextBoolean()) "v1" else "v2")
        .option("compression", Seq("none", "snappy", "zstd")(random.nextInt(3)))
        .parquet(s"$folder/$seed")
      val file = Os.filesUnder(folder.resolve(s"$seed")).find(_.toString.endsWith(".parquet")).get

      def rename(name: String) =
        if (random.nextInt(3) > 0) name else if (byId) s"new $name" else name.toUpperCase
      val query = schemas.evolve(stored, rename).add("n", LongType)
      val least = random.nextInt(7 * groupRows)
      val filter = FilterApi.gtEq(FilterApi.longColumn("n"), Long.box(least.toLong))
      val bounds =
        0L +: Seq.fill(random.nextInt(4))(random.self.nextLong(Files.size(file))).sorted :+ Files
          .size(file)
      val rowGroups = bounds.zip(bounds.tail).flatMap { case (start, end) =>
        plan(file, query, filter, start, end)
      }

      val firstRows = rowGroups.map(_.chunks.asScala.last.metadata.getStatistics.minAsString.toInt)
      assert(firstRows == (least / groupRows * groupRows until 6 * groupRows by groupRows))
      assertEnough(file, rowGroups, query, s"n >= $least")
    }
    spark.sessionState.conf.clear()
  }

  test("the samples, whole and by column") {
    for (sample <- Samples.all if sample.toString.endsWith(".parquet")) withClue(s"$sample: ") {
      val stored = spark.read.parquet(sample.toString).schema
      // Only Spark's row reader gets to the end of an understated chunk, and only of its last.
      val whole = Option.when(!sample.toString.contains("malformed"))(stored)
      spark.conf.set("spark.sql.parquet.enableVectorizedReader", whole.isDefined)
      for (schema <- stored.take(5).map(column => StructType(Seq(column))) ++ whole)
        assertEnough(sample, plan(sample, schema, null, 0, Files.size(sample)), schema, "true")
    }
  }
}
