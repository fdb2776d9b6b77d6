package io.sluice.it.rig

import scala.util.Random

import org.apache.spark.sql.Row
import org.apache.spark.sql.types._

/**
 * Seeded nested schemas with field ids, rows for them, and what a later query might ask of them.
 */
final class RandomSchemas(random: Random, moreTypes: Seq[DataType] = Nil) {
  private val ids = Iterator.from(1)

  private def field(name: String, dataType: DataType) =
    StructField(
      name,
      dataType,
      metadata = new MetadataBuilder().putLong("parquet.field.id", ids.next().toLong).build())

  def struct(depth: Int): StructType =
    StructType(Seq.tabulate(1 + random.nextInt(4))(i =>
      field(s"Col$i" + Seq("", ".x", " y")(random.nextInt(3)), dataType(depth))))

  private def dataType(depth: Int): DataType = random.nextInt(if (depth == 0) 4 else 9) match {
    case 0 if moreTypes.nonEmpty => moreTypes(random.nextInt(moreTypes.size))
    case 0 => LongType
    case 1 => StringType
    case 2 => IntegerType
    case 3 => BooleanType
    case 4 => ArrayType(dataType(depth - 1))
    case 5 => MapType(if (random.nextBoolean()) LongType else struct(0), dataType(depth - 1))
    case _ => struct(depth - 1)
  }

  def row(struct: StructType): Seq[Any] = struct.map(field => valueOrNull(field.dataType))

  private def valueOrNull(dataType: DataType): Any =
    if (random.nextInt(6) == 0) null else value(dataType)

  private def value(dataType: DataType): Any = dataType match {
    case LongType => random.nextLong()
    case DoubleType => random.nextGaussian()
    case decimal: DecimalType =>
      new java.math.BigDecimal(BigInt(3 * decimal.precision, random).bigInteger, decimal.scale)
    case IntegerType => random.nextInt(5)
    case BooleanType => random.nextBoolean()
    case ArrayType(element, _) => Seq.fill(random.nextInt(3))(valueOrNull(element))
    case MapType(key, element, _) => Map(value(key) -> valueOrNull(element))
    case struct: StructType => Row.fromSeq(row(struct))
    case _ => random.alphanumeric.take(random.nextInt(9)).mkString
  }

  /** Drops, adds and shuffles fields, and renames them. */
  def evolve(struct: StructType, rename: String => String): StructType = {
    def within(dataType: DataType): DataType = dataType match {
      case inner: StructType => evolve(inner, rename)
      case ArrayType(element, _) => ArrayType(within(element))
      case MapType(key, element, _) => MapType(within(key), within(element))
      case leaf => leaf
    }
    val kept = struct
      .filter(_ => random.nextInt(3) > 0)
      .map(old => old.copy(rename(old.name), within(old.dataType)))
    val added = Option.when(kept.isEmpty || random.nextInt(4) == 0)(field("added", LongType))
    StructType(random.shuffle(kept ++ added))
  }
}
