package io.sluice.rapids.internal;

import com.nvidia.spark.rapids.DataTypeUtils;
import com.nvidia.spark.rapids.DateTimeRebaseCorrected$;
import com.nvidia.spark.rapids.DateTimeRebaseMode;
import com.nvidia.spark.rapids.DateTimeRebaseUtils;
import com.nvidia.spark.rapids.parquet.ParquetSchemaUtils;
import com.nvidia.spark.rapids.shims.parquet.ParquetSchemaClipShims;
import io.sluice.gds.internal.parquet.DeclinedException;
import io.sluice.gds.internal.parquet.Projection;
import io.sluice.gds.internal.parquet.WantedColumn;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;

/**
 * Decides from a footer whether decoding the file's chunks gives just what RAPIDS's reader would.
 */
final class FooterCheck {
  private FooterCheck() {}

  static DecodeSpec admit(FileMetaData file, ScanSpec spec) throws DeclinedException {
    MessageType clipped = clip(file.getSchema(), spec);
    if (clipped.getFieldCount() == 0) {
      throw new DeclinedException(
          DeclinedException.Reason.NO_COLUMNS, "RAPIDS needs only its footer");
    }
    try {
      DateTimeRebaseMode dates =
          DataTypeUtils.hasDateOrTimestampType(spec.schema())
              ? DateTimeRebaseUtils.datetimeRebaseMode(
                  file.getKeyValueMetaData()::get, spec.rebaseMode(), true)
              : DateTimeRebaseCorrected$.MODULE$;
      return new DecodeSpec(clipped, dates, timestampMode(file, dates, spec));
    } catch (UnsupportedOperationException e) {
      throw new DeclinedException(
          DeclinedException.Reason.REBASE, String.valueOf(e.getMessage()), e);
    }
  }

  private static DateTimeRebaseMode timestampMode(
      FileMetaData file, DateTimeRebaseMode ofDates, ScanSpec spec) throws DeclinedException {
    List<PrimitiveType> columns =
        file.getSchema().getColumns().stream().map(ColumnDescriptor::getPrimitiveType).toList();
    if (!spec.schema().existsRecursively(type -> type instanceof TimestampType)
        || columns.stream()
            .noneMatch(type -> type.getPrimitiveTypeName() == PrimitiveTypeName.INT96)) {
      return ofDates;
    }
    DateTimeRebaseMode ofInt96 =
        DateTimeRebaseUtils.int96RebaseMode(
            file.getKeyValueMetaData()::get, spec.int96RebaseMode());
    // RAPIDS has one mode for all timestamps, and which depends on how it reads the footer.
    if (!ofInt96.equals(ofDates)
        && columns.stream()
            .anyMatch(
                type ->
                    type.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation stamp
                        && stamp.isAdjustedToUTC())) {
      throw new DeclinedException(
          DeclinedException.Reason.INT96, "it has other timestamps too, in another calendar");
    }
    return ofInt96;
  }

  private static MessageType clip(MessageType file, ScanSpec spec) throws DeclinedException {
    MessageType clipped;
    try {
      ParquetSchemaClipShims.checkIgnoreMissingIds(spec.ignoresMissingIds(), file, spec.schema());
      clipped =
          ParquetSchemaUtils.clipParquetSchema(
              file, spec.schema(), spec.caseSensitive(), spec.usesFieldIds());
      spec.typeCheck().run(clipped, spec);
    } catch (Exception
        | AssertionError e) { // Scala throws checked exceptions unannounced, and asserts on input.
      throw new DeclinedException(
          DeclinedException.Reason.SCHEMA, String.valueOf(e.getMessage()), e);
    }
    if (!new Projection(wanted(spec.schema(), spec), spec.caseSensitive())
        .leaves(file)
        .equals(leaves(clipped))) {
      throw new DeclinedException(
          DeclinedException.Reason.SCHEMA,
          "Spark and RAPIDS would read different columns, as for a struct with none of the wanted fields");
    }
    return clipped;
  }

  static List<ColumnPath> leaves(MessageType schema) {
    return schema.getPaths().stream().map(ColumnPath::get).toList();
  }

  private static List<WantedColumn> wanted(DataType type, ScanSpec spec) {
    if (type instanceof StructType struct) {
      return Stream.of(struct.fields())
          .map(
              field ->
                  new WantedColumn(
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
          new WantedColumn("key", null, wanted(map.keyType(), spec)),
          new WantedColumn("value", null, wanted(map.valueType(), spec)));
    }
    return List.of();
  }
}
