package io.sluice.rapids.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import io.trino.tpcds.Table;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.TaskContext$;
import org.apache.spark.paths.SparkPath;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.rapids.GpuFileSourceScanExec;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.collection.immutable.Map$;

/** The plans of all of TPC-DS, on tables that Spark wrote with its defaults. */
@Tag("long")
class TpcdsPlanTest {
  @TempDir Path folder;

  @Test
  void everySplitThatReadsAColumnIsTaken() throws IOException {
    SparkSession spark = Rig.session();
    for (Table table : Table.getBaseTables()) {
      if (table != Table.DBGEN_VERSION) {
        Path location = TpcdsTables.write(spark, table, 50, folder.resolve(table.getName()));
        spark.read().parquet("gds://" + location).createOrReplaceTempView(table.getName());
      }
    }
    Set<List<Object>> seen = new HashSet<>();
    int queries = 0;
    for (int number = 1; number <= 99; number++) {
      for (String name : List.of("q" + number, "q" + number + "a", "q" + number + "b")) {
        try (InputStream text = getClass().getResourceAsStream("/tpcds/" + name + ".sql")) {
          if (text != null) {
            String query = new String(text.readAllBytes(), UTF_8);
            assertTaken(
                name,
                Rig.withRapids(spark, () -> spark.sql(query).queryExecution().executedPlan()),
                seen);
            queries++;
          }
        }
      }
    }
    assertEquals(103, queries);
  }

  private static void assertTaken(String query, SparkPlan plan, Set<List<Object>> seen)
      throws IOException {
    assertEquals(List.of(), Rig.find(FileSourceScanExec.class, plan), query);
    List<GpuFileSourceScanExec> scans = Rig.find(GpuFileSourceScanExec.class, plan);
    assertFalse(scans.isEmpty(), query);
    for (GpuFileSourceScanExec scan : scans) {
      assertInstanceOf(GdsScanExec.class, scan, query);
      for (String file : scan.relation().inputFiles()) {
        if (scan.requiredSchema().nonEmpty()
            && seen.add(
                List.of(
                    file,
                    scan.requiredSchema(),
                    scan.dataFilters().toString().replaceAll("#\\d+", "")))) {
          open(new org.apache.hadoop.fs.Path(file), (ScanFactory) scan.readerFactory());
        }
      }
    }
  }

  /** As a task does, and throws if it is declined. */
  private static void open(org.apache.hadoop.fs.Path path, ScanFactory scan) throws IOException {
    FileSystem gds = path.getFileSystem(scan.conf());
    long length = gds.getFileStatus(path).getLen();
    PartitionedFile file =
        new PartitionedFile(
            InternalRow.empty(),
            SparkPath.fromPath(path),
            0,
            length,
            new String[0],
            0,
            length,
            Map$.MODULE$.empty());
    TaskContext$.MODULE$.setTaskContext(TaskContext$.MODULE$.empty());
    try {
      OpenSplit.open(file, gds, scan.spec()).close();
    } finally {
      TaskContext$.MODULE$.unset();
    }
  }
}
