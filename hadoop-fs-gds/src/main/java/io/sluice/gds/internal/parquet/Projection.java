package io.sluice.gds.internal.parquet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UnknownLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/** Finds the leaf columns that Spark would read for the wanted columns. */
public record Projection(List<WantedColumn> columns, boolean caseSensitive) {
  /** A field of the file, and its place there. */
  private record Node(Type type, List<String> path, int repetitions) {
    List<Node> children() {
      return type.asGroupType().getFields().stream()
          .map(
              field ->
                  new Node(
                      field,
                      Stream.concat(path.stream(), Stream.of(field.getName())).toList(),
                      repetitions + (field.isRepetition(Type.Repetition.REPEATED) ? 1 : 0)))
          .toList();
    }

    boolean isMap() {
      LogicalTypeAnnotation kind = type.getLogicalTypeAnnotation();
      return (kind instanceof MapLogicalTypeAnnotation || kind instanceof MapKeyValueTypeAnnotation)
          && wrapsAGroup();
    }

    boolean wrapsAGroup() {
      return !type.isPrimitive()
          && type.asGroupType().getFieldCount() == 1
          && !type.asGroupType().getType(0).isPrimitive();
    }
  }

  private static final Comparator<List<Node>> BY_COST =
      Comparator.<List<Node>>comparingInt(
              leaves -> leaves.stream().mapToInt(Node::repetitions).max().orElse(0))
          .thenComparingInt(
              leaves -> leaves.stream().mapToInt(leaf -> width(leaf.type.asPrimitiveType())).sum());

  /** In the order of the wanted columns. */
  public List<ColumnPath> leaves(MessageType schema) throws DeclinedException {
    List<Node> leaves = new ArrayList<>();
    addFields(new Node(schema, List.of(), 0), columns, leaves);
    return leaves.stream()
        .map(leaf -> ColumnPath.get(leaf.path.toArray(String[]::new)))
        .distinct()
        .toList();
  }

  /** Returns whether the group has any of the fields. */
  private boolean addFields(Node group, List<WantedColumn> fields, List<Node> leaves)
      throws DeclinedException {
    List<Node> children = group.children();
    boolean found = false;
    for (WantedColumn wanted : fields) {
      List<Node> matches = children.stream().filter(child -> matches(wanted, child.type)).toList();
      if (matches.size() > 1) {
        throw new DeclinedException(
            DeclinedException.Reason.SCHEMA,
            "'%s' could be any of %s"
                .formatted(
                    wanted.name(), matches.stream().map(match -> match.type.getName()).toList()));
      }
      for (Node match : matches) {
        add(match, wanted.fields(), leaves);
        found = true;
      }
    }
    return found;
  }

  private boolean matches(WantedColumn wanted, Type field) {
    if (wanted.id() != null) {
      return field.getId() != null && field.getId().intValue() == wanted.id();
    }
    return caseSensitive
        ? field.getName().equals(wanted.name())
        : field.getName().toLowerCase(Locale.ROOT).equals(wanted.name().toLowerCase(Locale.ROOT));
  }

  private void add(Node node, List<WantedColumn> fields, List<Node> leaves)
      throws DeclinedException {
    if (node.type.isPrimitive()) {
      leaves.add(node);
    } else if (fields.isEmpty()) {
      for (Node child : node.children()) {
        add(child, fields, leaves);
      }
    } else if (node.isMap()) {
      // Keys and values go by position, and neither can be read without the other.
      List<Node> entry = node.children().get(0).children();
      for (int i = 0; i < entry.size(); i++) {
        String part = i == 0 ? "key" : "value";
        add(
            entry.get(i),
            fields.stream()
                .filter(field -> field.name().equalsIgnoreCase(part))
                .flatMap(field -> field.fields().stream())
                .toList(),
            leaves);
      }
    } else if (node.type.getLogicalTypeAnnotation() instanceof ListLogicalTypeAnnotation
        && node.wrapsAGroup()) {
      add(element(node), fields, leaves);
    } else if (!addFields(node, fields, leaves)) {
      leaves.addAll(cheapest(node)); // Spark reads it to tell a null struct from a struct of nulls.
    }
  }

  /** By the format's rules for old files, the repeated group may itself be the element. */
  private static Node element(Node list) {
    Node repeated = list.children().get(0);
    String name = repeated.type.getName();
    boolean isElement =
        repeated.children().size() != 1
            || name.equals("array")
            || name.equals(list.type.getName() + "_tuple");
    return isElement ? repeated : repeated.children().get(0);
  }

  private static List<Node> cheapest(Node node) {
    if (node.type.isPrimitive()) {
      return List.of(node);
    }
    if (node.isMap()) {
      return node.children().get(0).children().stream()
          .flatMap(part -> cheapest(part).stream())
          .toList();
    }
    return node.children().stream().map(Projection::cheapest).min(BY_COST).orElse(List.of());
  }

  /** As Spark reckons it. */
  private static int width(PrimitiveType leaf) {
    if (leaf.getLogicalTypeAnnotation() instanceof UnknownLogicalTypeAnnotation) {
      return 0;
    }
    return switch (leaf.getPrimitiveTypeName()) {
      case BOOLEAN -> 1;
      case INT32, FLOAT -> 4;
      case INT64, DOUBLE -> 8;
      case INT96 -> 12;
      case BINARY, FIXED_LEN_BYTE_ARRAY -> 32;
    };
  }
}
