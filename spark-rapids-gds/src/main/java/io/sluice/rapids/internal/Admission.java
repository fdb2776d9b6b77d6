package io.sluice.rapids.internal;

import com.nvidia.spark.rapids.DataTypeUtils;
import com.nvidia.spark.rapids.DateTimeRebaseCorrected$;
import com.nvidia.spark.rapids.DateTimeRebaseUtils;
import com.nvidia.spark.rapids.parquet.ParquetSchemaUtils;
import com.nvidia.spark.rapids.shims.parquet.ParquetSchemaClipShims;
import io.sluice.gds.internal.parquet.Declined;
import io.sluice.gds.internal.parquet.Projection;
import io.sluice.gds.internal.parquet.Wanted;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;

/**
 * Decides from a footer whether decoding the file's chunks gives just what RAPIDS's reader would.
 */
final class Admission {
  private Admission() {}

  /** Returns the file's schema, cut down to what the scan reads. */
  static MessageType admit(FileMetaData file, ScanSpec spec) throws Declined {
    MessageType clipped = clip(file.getSchema(), spec);
    if (clipped.getFieldCount() == 0) {
      throw new Declined(Declined.Reason.NO_COLUMNS, "RAPIDS needs only its footer");
    }
    // One such column, read or not, has RAPIDS rebase all of the file's timestamps by the rule for
    // INT96.
    if (spec.schema().existsRecursively(type -> type instanceof TimestampType)
        && file.getSchema().getColumns().stream()
            .anyMatch(
                column ->
                    column.getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.INT96)) {
      throw new Declined(
          Declined.Reason.INT96,
          "write tables with spark.sql.parquet.outputTimestampType=TIMESTAMP_MICROS");
    }
    if (DataTypeUtils.hasDateOrTimestampType(spec.schema())
        && !DateTimeRebaseUtils.datetimeRebaseMode(
                file.getKeyValueMetaData()::get, spec.rebaseMode(), false)
            .equals(DateTimeRebaseCorrected$.MODULE$)) {
      throw new Declined(Declined.Reason.REBASE, "its dates may be in the Julian calendar");
    }
    return clipped;
  }

  private static MessageType clip(MessageType file, ScanSpec spec) throws Declined {
    MessageType clipped;
    StructType stored;
    try {
      ParquetSchemaClipShims.checkIgnoreMissingIds(spec.ignoresMissingIds(), file, spec.schema());
      clipped =
          ParquetSchemaUtils.clipParquetSchema(
              file, spec.schema(), spec.caseSensitive(), spec.usesFieldIds());
      stored =
          ParquetSchemaUtils.clipSparkSchema(
              spec.schema(), clipped, spec.caseSensitive(), spec.usesFieldIds());
    } catch (Exception
        | AssertionError e) { // Scala throws checked exceptions unannounced, and asserts on input.
      throw new Declined(Declined.Reason.SCHEMA, String.valueOf(e.getMessage()), e);
    }
    if (!isPartOf(stored, spec.schema())) {
      throw new Declined(
          Declined.Reason.SCHEMA,
          "%s must be converted to %s"
              .formatted(stored.catalogString(), spec.schema().catalogString()));
    }
    if (!new Projection(wanted(spec.schema(), spec), spec.caseSensitive())
        .leaves(file)
        .equals(leaves(clipped))) {
      throw new Declined(
          Declined.Reason.SCHEMA,
          "Spark and RAPIDS would read different columns, as for a struct with none of the wanted fields");
    }
    return clipped;
  }

  static List<ColumnPath> leaves(MessageType schema) {
    return schema.getPaths().stream().map(ColumnPath::get).toList();
  }

  /** Fields may be missing, but no type may differ: RAPIDS's rules for that are its own. */
  private static boolean isPartOf(DataType stored, DataType wanted) {
    if (stored instanceof StructType some && wanted instanceof StructType all) {
      return Stream.of(some.fields())
          .allMatch(
              field ->
                  all.exists(
                      other ->
                          other.name().equals(field.name())
                              && isPartOf(field.dataType(), other.dataType())));
    } else if (stored instanceof ArrayType some && wanted instanceof ArrayType all) {
      return isPartOf(some.elementType(), all.elementType());
    } else if (stored instanceof MapType some && wanted instanceof MapType all) {
      return isPartOf(some.keyType(), all.keyType()) && isPartOf(some.valueType(), all.valueType());
    }
    return stored.equals(wanted);
  }

  private static List<Wanted> wanted(DataType type, ScanSpec spec) {
    if (type instanceof StructType struct) {
      return Stream.of(struct.fields())
          .map(
              field ->
                  new Wanted(
                      field.name(),
                      spec.usesFieldIds() && ParquetSchemaClipShims.hasFieldId(field)
                          ? ParquetSchemaClipShims.getFieldId(field)
                          : null,
                      wanted(field.dataType(), spec)))
          .toList();
    } else if (type instanceof ArrayType array) {
      return wanted(array.elementType(), spec);
    } else if (type instanceof MapType map) {
      return List.of(
          new Wanted("key", null, wanted(map.keyType(), spec)),
          new Wanted("value", null, wanted(map.valueType(), spec)));
    }
    return List.of();
  }
}
