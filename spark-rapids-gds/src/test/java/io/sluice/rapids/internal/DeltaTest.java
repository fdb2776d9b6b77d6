package io.sluice.rapids.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.rapids.GpuFileSourceScanExec;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With the real Delta Lake, whose tables RAPIDS gives formats of its own. */
@Tag("delta")
class DeltaTest {
  @TempDir Path folder;
  @TempDir Path scratch;

  private Dataset<Row> tableAfterADelete(String property) {
    SparkSession spark =
        Rig.session(
            "fs.gds.mounts=" + folder,
            "spark.databricks.delta.snapshotPartitions=1",
            "spark.sql.shuffle.partitions=1");
    spark.sql(
        "create table delta.`%s` using delta partitioned by (p) tblproperties (%s) as select id, int(id %% 3) as p from range(0, 900, 1, 1)"
            .formatted(folder, property));
    spark.sql("delete from delta.`%s` where id = 7".formatted(folder));
    return spark.read().format("delta").load(folder.toString());
  }

  @Test
  void plainDataFilesAreTaken() {
    Dataset<Row> table = tableAfterADelete("delta.appendOnly = false");
    assertEquals("3 read", new Scanned(table, scratch, false).assertAsStock().outcome());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"delta.enableDeletionVectors = true", "delta.columnMapping.mode = 'name'"})
  void filesThatAreNotTheTablesRowsAreLeftToRapids(String property) {
    assertEquals(
        List.of(GpuFileSourceScanExec.class),
        Rig.find(GpuFileSourceScanExec.class, Rig.onGpu(tableAfterADelete(property))).stream()
            .map(Object::getClass)
            .toList());
  }
}
