package io.sluice.cli.plan;

import io.sluice.gds.internal.parquet.DeclinedException;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.catalyst.util.RebaseDateTime.RebaseSpec;
import org.apache.spark.sql.execution.datasources.DataSourceUtils;

/** Foresees, without RAPIDS, which files it refuses for their calendar. */
final class Calendars {
  private static final String UNLESS_MARKED = "CORRECTED";

  private Calendars() {}

  static void check(FileMetaData file, List<ColumnPath> leaves) throws DeclinedException {
    for (ColumnPath leaf : leaves) {
      PrimitiveType type = file.getSchema().getType(leaf.toArray()).asPrimitiveType();
      boolean isInt96 = type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.INT96;
      if (isInt96) {
        check(DataSourceUtils.int96RebaseSpec(file.getKeyValueMetaData()::get, UNLESS_MARKED));
      }
      if (isInt96
          || type.getLogicalTypeAnnotation() instanceof DateLogicalTypeAnnotation
          || type.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation) {
        check(DataSourceUtils.datetimeRebaseSpec(file.getKeyValueMetaData()::get, UNLESS_MARKED));
      }
    }
  }

  private static void check(RebaseSpec calendar) throws DeclinedException {
    if (calendar.mode().toString().equals("LEGACY")
        && !DateTimeUtils.getZoneId(calendar.timeZone()).normalized().equals(ZoneOffset.UTC)) {
      throw new DeclinedException(
          DeclinedException.Reason.REBASE,
          "it has the Julian calendar in the time zone %s, and RAPIDS reads that only in UTC"
              .formatted(calendar.timeZone()));
    }
  }
}
