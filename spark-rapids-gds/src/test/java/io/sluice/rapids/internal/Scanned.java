package io.sluice.rapids.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.nvidia.spark.rapids.shims.GpuDataSourceRDD;
import io.sluice.gds.DevicePath;
import io.sluice.gds.internal.parquet.DeclinedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.FileScanRDD;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.Utils;
import org.junit.jupiter.api.Assertions;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag$;

/**
 * A table as the scan that RAPIDS planned reads it, in real tasks, with {@link HostGpu} for cuDF.
 */
final class Scanned {
  private final Dataset<Row> query;
  private final GdsScanExec scan;
  private final JavaRDD<Object> batches;
  private final StructType schema;
  private final boolean namesFiles;

  /** It asks for each row's file, and so no files are joined. */
  Scanned(Dataset<Row> query, Path scratch) {
    this(query, scratch, true);
  }

  Scanned(Dataset<Row> query, Path scratch, boolean namesFiles) {
    this.query = query;
    this.namesFiles = namesFiles;
    scan =
        Rig.find(
                GdsScanExec.class,
                Rig.onGpu(namesFiles ? query.selectExpr("*", "input_file_name()") : query))
            .get(0);
    FileSourceScanExec stock =
        Rig.find(FileSourceScanExec.class, query.queryExecution().executedPlan()).get(0);
    schema = stock.schema();
    HostGpu gpu = HostGpu.readingLike(stock, scratch);
    ScanFactory real = (ScanFactory) scan.readerFactory();
    Utils.serialize(real); // As it would travel to an executor.
    ScanFactory factory = new ScanFactory(real.spec(), real.hadoop(), real.metrics(), gpu, gpu);
    List<InputPartition> partitions =
        List.copyOf(CollectionConverters.asJava(((FileScanRDD) stock.inputRDD()).filePartitions()));
    RDD<?> rdd =
        GpuDataSourceRDD.apply(
            query.sparkSession().sparkContext(),
            CollectionConverters.asScala(partitions).toList(),
            factory);
    @SuppressWarnings("unchecked") // Spark passes batches off as rows.
    var untyped = (RDD<Object>) rdd;
    batches = new JavaRDD<>(untyped, ClassTag$.MODULE$.AnyRef());
  }

  List<String> rows() {
    StructType columns = schema;
    boolean named = namesFiles;
    return batches
        .mapPartitions(
            each -> {
              var toRow = CatalystTypeConverters.createToScalaConverter(columns);
              List<String> rows = new ArrayList<>();
              while (each.hasNext()) {
                ColumnarBatch batch = (ColumnarBatch) each.next();
                HostGpu.assertAllSpillable();
                batch
                    .rowIterator()
                    .forEachRemaining(
                        row ->
                            rows.add(
                                ((Row) toRow.apply(row)).json()
                                    + (named
                                        ? InputFileBlockHolder.getInputFilePath().toString()
                                        : "")));
              }
              return rows.iterator();
            })
        .collect();
  }

  /** Runs a task that stops after one batch, and returns what it counted as its input. */
  long bytesReadForOneBatch() {
    return batches
        .mapPartitions(
            each -> {
              each.next();
              return List.of(TaskContext.get().taskMetrics().inputMetrics().bytesRead()).iterator();
            })
        .first();
  }

  Scanned assertAsStock() {
    List<String> expected =
        query.selectExpr("struct(*)", "input_file_name()").collectAsList().stream()
            .map(row -> row.getStruct(0).json() + (namesFiles ? row.getString(1) : ""))
            .toList();
    List<String> actual = rows();
    assertEquals(expected.size(), actual.size());
    Assertions.assertIterableEquals(expected, actual);
    return this;
  }

  long metric(String name) {
    return scan.metrics().apply(name).value();
  }

  long deviceBytes() {
    return Stream.of(DevicePath.values()).mapToLong(path -> metric(ScanMetrics.bytes(path))).sum();
  }

  /** How many splits we read, and how many were declined for each reason. */
  String outcome() {
    StringJoiner words = new StringJoiner(", ").add(metric(ScanMetrics.SPLITS_READ) + " read");
    for (DeclinedException.Reason reason : DeclinedException.Reason.values()) {
      if (metric(ScanMetrics.declined(reason)) > 0) {
        words.add(metric(ScanMetrics.declined(reason)) + " " + reason.name());
      }
    }
    return words.toString();
  }
}
