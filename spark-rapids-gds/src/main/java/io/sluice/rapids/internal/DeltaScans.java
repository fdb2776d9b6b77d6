package io.sluice.rapids.internal;

import java.util.List;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.sql.rapids.GpuFileSourceScanExec;
import org.apache.spark.sql.types.StructType;

/** RAPIDS's formats for Delta Lake, by name, since an application may lack Delta. */
final class DeltaScans {
  private static final String FORMATS = "com.nvidia.spark.rapids.delta.";

  private DeltaScans() {}

  /**
   * Whether it is a scan of a Delta table that asks no more of its files than a scan of Parquet
   * does: no deletion vectors, no column mapping, and no column that the reader must make up.
   */
  static boolean isPlain(GpuFileSourceScanExec scan) {
    Object format = scan.relation().fileFormat();
    if (!format.getClass().getName().startsWith(FORMATS)) {
      return false;
    }
    try {
      Object mapping = MethodUtils.invokeMethod(format, "columnMappingMode");
      StructType table = (StructType) MethodUtils.invokeMethod(format, "referenceSchema");
      return MethodUtils.invokeMethod(format, "hasTablePath").equals(false)
          && MethodUtils.invokeMethod(mapping, "name").equals("none")
          && List.of(table.fieldNames()).containsAll(List.of(scan.requiredSchema().fieldNames()));
    } catch (ReflectiveOperationException ignored) {
      return false; // A format that we do not know.
    }
  }
}
