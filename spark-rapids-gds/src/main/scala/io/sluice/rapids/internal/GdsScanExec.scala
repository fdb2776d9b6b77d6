package io.sluice.rapids.internal

import com.nvidia.spark.rapids.{GpuMetric, RapidsConf}
import org.apache.spark.SparkContext
import org.apache.spark.sql.catalyst.TableIdentifier
import org.apache.spark.sql.catalyst.expressions.{Attribute, Expression}
import org.apache.spark.sql.execution.datasources.{FileFormat, HadoopFsRelation}
import org.apache.spark.sql.rapids.GpuFileSourceScanExec
import org.apache.spark.sql.types.StructType
import org.apache.spark.util.collection.BitSet

/** A file format that has SQL metrics of its own. */
trait MeteredFormat {
  def createMetrics(context: SparkContext): java.util.Map[String, GpuMetric]
}

/**
 * RAPIDS's scan, with its format's metrics. Spark copies it through this constructor. It is in
 * Scala because javac cannot extend RAPIDS's class, which has a final method with an erased type.
 */
final class GdsScanExec(
    files: HadoopFsRelation,
    attributes: Seq[Attribute],
    columns: StructType,
    onPartitions: Seq[Expression],
    buckets: Option[BitSet],
    coalescedBuckets: Option[Int],
    onData: Seq[Expression],
    table: Option[TableIdentifier],
    ignoresBuckets: Boolean,
    usesInputFile: Boolean,
    partitionColumns: Option[StructType],
    settings: RapidsConf)
    extends GpuFileSourceScanExec(
      files,
      attributes,
      columns,
      onPartitions,
      buckets,
      coalescedBuckets,
      onData,
      table,
      ignoresBuckets,
      usesInputFile,
      partitionColumns)(settings) {

  override val nodeName: String =
    s"GpuScan $relation via Sluice ${tableIdentifier.fold("")(_.unquotedString)}"

  // A lazy value cannot call the one that it overrides, so RAPIDS's metrics come from a plain copy.
  override lazy val allMetrics: Map[String, GpuMetric] = {
    var all = copy()(rapidsConf).allMetrics
    relation.fileFormat
      .asInstanceOf[MeteredFormat]
      .createMetrics(sparkContext)
      .forEach((name, metric) => all += name -> metric)
    all
  }
}

object GdsScanExec {

  /** Spark takes any two Parquet formats for equal, so this option tells our relations apart. */
  private val Marker = "sluice.gds.scan" -> "true"

  def replacing(scan: GpuFileSourceScanExec, format: FileFormat): GdsScanExec = {
    val theirs = scan.relation
    new GdsScanExec(
      theirs.copy(fileFormat = format, options = theirs.options + Marker)(theirs.sparkSession),
      scan.originalOutput,
      scan.requiredSchema,
      scan.partitionFilters,
      scan.optionalBucketSet,
      scan.optionalNumCoalescedBuckets,
      scan.dataFilters,
      scan.tableIdentifier,
      scan.disableBucketedScan,
      scan.queryUsesInputFile,
      scan.requiredPartitionSchema,
      scan.rapidsConf
    )
  }
}
