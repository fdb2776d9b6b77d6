package io.sluice.gds.internal.parquet;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sluice.gds.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes and plans Parquet files for the tests. */
final class ParquetFiles {
  static final int GROUP_ROWS = 20_000;
  static final int GROUPS = 5;
  static final MessageType SCHEMA =
      MessageTypeParser.parseMessageType(
          "message m { required int64 id; required int64 even; required int32 kind; optional binary text (STRING); }");

  private ParquetFiles() {}

  /** Each row group has the same range of kinds, but its own kind in the middle. */
  static Path write(Path file, UnaryOperator<ExampleParquetWriter.Builder> options)
      throws IOException {
    try (ParquetWriter<Group> writer =
        options
            .apply(
                ExampleParquetWriter.builder(new LocalOutputFile(file))
                    .withType(SCHEMA)
                    .withRowGroupRowCountLimit(GROUP_ROWS))
            .build()) {
      for (int i = 0; i < GROUPS * GROUP_ROWS; i++) {
        int kind = i % 3 == 0 ? 1 + i / GROUP_ROWS : i % 3 * 100 - 100;
        writer.write(
            new SimpleGroup(SCHEMA)
                .append("id", (long) i)
                .append("even", 2L * i)
                .append("kind", kind)
                .append("text", "row " + i));
      }
    }
    return file;
  }

  /** No columns named means all. */
  static List<RowGroup> plan(Path file, FilterPredicate filter, String... columns)
      throws IOException {
    try (FileSystem fs = Fixtures.fileSystem();
        FSDataInputStream in = fs.open(Fixtures.gds(file))) {
      ParquetSplit split =
          new ParquetSplit(in, Files.size(file), 0, Files.size(file), fs.getConf());
      MessageType schema = split.metadata().getSchema();
      List<ColumnPath> leaves =
          columns.length == 0
              ? schema.getPaths().stream().map(ColumnPath::get).toList()
              : new Projection(
                      Stream.of(columns)
                          .map(name -> new WantedColumn(name, null, List.of()))
                          .toList(),
                      false)
                  .leaves(schema);
      return split.select(leaves, filter);
    }
  }

  static List<Path> samples() throws IOException {
    Path folder =
        Path.of(System.getenv().getOrDefault("SLUICE_PARQUET_SAMPLES", "SLUICE_PARQUET_SAMPLES"));
    assumeTrue(Files.isDirectory(folder), "there are no Parquet samples in " + folder);
    try (Stream<Path> files = Files.list(folder)) {
      List<Path> samples =
          files.filter(file -> file.toString().endsWith(".parquet")).sorted().toList();
      assertFalse(samples.isEmpty(), folder + " holds no Parquet file");
      return samples;
    }
  }
}
