package io.sluice.cli.plan;

import io.sluice.gds.internal.parquet.DeclinedException;
import io.sluice.gds.internal.parquet.Projection;
import io.sluice.gds.internal.parquet.WantedColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * What {@code --columns} comes to in a file: {@code a,b.c} is the column a and the field c of b, in
 * any letter case.
 */
record ColumnList(List<ColumnPath> leaves, List<String> missing) {
  static ColumnList resolve(@Nullable String typed, MessageType schema) throws IOException {
    List<ColumnPath> all = schema.getPaths().stream().map(ColumnPath::get).toList();
    if (typed == null) {
      return new ColumnList(all, List.of());
    }
    Set<ColumnPath> leaves = new LinkedHashSet<>();
    List<String> missing = new ArrayList<>();
    for (String name :
        Stream.of(typed.split(",", -1))
            .map(String::strip)
            .filter(name -> !name.isEmpty())
            .toList()) {
      List<ColumnPath> found = find(name, schema, all);
      leaves.addAll(found);
      if (found.isEmpty()) {
        missing.add(name);
      }
    }
    if (leaves.isEmpty()) {
      throw new DeclinedException(
          DeclinedException.Reason.NO_COLUMNS,
          "the file has none of the columns '%s'. It has: %s"
              .formatted(
                  typed,
                  schema.getFields().stream()
                      .map(Type::getName)
                      .collect(Collectors.joining(", "))));
    }
    return new ColumnList(List.copyOf(leaves), missing);
  }

  /** A column's own name may hold dots, and other tools print a leaf's whole path. */
  private static List<ColumnPath> find(String name, MessageType schema, List<ColumnPath> all)
      throws DeclinedException {
    List<ColumnPath> whole =
        new Projection(List.of(new WantedColumn(name, null, List.of())), false).leaves(schema);
    if (!whole.isEmpty()) {
      return whole;
    }
    List<ColumnPath> leaf =
        all.stream().filter(path -> path.toDotString().equalsIgnoreCase(name)).toList();
    if (!leaf.isEmpty()) {
      return leaf;
    }
    List<WantedColumn> nested = List.of();
    List<String> parts = List.of(name.split("\\.", -1));
    for (int i = parts.size() - 1; i >= 0; i--) {
      String part = parts.get(i);
      nested = List.of(new WantedColumn(part, null, nested));
    }
    List<ColumnPath> found = new Projection(nested, false).leaves(schema);
    // For a missing field, Spark reads another of its struct; a mistyped name should show.
    return found.stream()
            .anyMatch(
                path ->
                    Arrays.stream(path.toArray())
                        .anyMatch(parts.get(parts.size() - 1)::equalsIgnoreCase))
        ? found
        : List.of();
  }
}
