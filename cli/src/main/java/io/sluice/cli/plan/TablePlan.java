package io.sluice.cli.plan;

import io.sluice.cli.GdsFiles;
import io.sluice.gds.internal.GdsDataInputStream;
import io.sluice.gds.internal.parquet.DeclinedException;
import io.sluice.gds.internal.parquet.ParquetSplit;
import io.sluice.internal.util.Sizes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.jspecify.annotations.Nullable;

/**
 * How much of a table's folder the scan would take, as far as its files tell. Its components are
 * the keys of the JSON, and so must stay.
 *
 * @param note what the files cannot tell, or nothing
 */
record TablePlan(
    String folder,
    long files,
    long bytes,
    long takenFiles,
    long takenBytes,
    List<Left> declined,
    String note) {
  /** The files that are left to RAPIDS for one reason, and the details of the first. */
  record Left(String reason, long files, long bytes, String example) {
    Left plus(Left other) {
      return new Left(reason, files + other.files, bytes + other.bytes, example);
    }
  }

  static TablePlan of(Path folder, @Nullable String columns) throws IOException {
    if (Files.isDirectory(folder.resolve("metadata"))
        && Files.isDirectory(folder.resolve("data"))) {
      throw new IOException(
          folder + " looks like an Iceberg table, and the scan leaves those to RAPIDS");
    }
    FileSystem fs = GdsFiles.gds(Map.of());
    List<FileStatus> files = new ArrayList<>();
    addFiles(fs, GdsFiles.inHadoop(folder), files);
    if (files.isEmpty()) {
      throw new IOException(
          folder + " has no data file. Name a table's folder, or a Parquet file.");
    }
    Map<DeclinedException.Reason, Left> declined = new EnumMap<>(DeclinedException.Reason.class);
    for (FileStatus file : files) {
      try {
        judge(fs, file, columns);
      } catch (IOException e) {
        DeclinedException.Reason reason =
            e instanceof DeclinedException known ? known.reason() : DeclinedException.Reason.FAILED;
        String example = file.getPath().toUri().getPath() + ": " + e.getMessage();
        declined.merge(reason, new Left(reason.toString(), 1, file.getLen(), example), Left::plus);
      }
    }
    long bytes = files.stream().mapToLong(FileStatus::getLen).sum();
    return new TablePlan(
        folder.toString(),
        files.size(),
        bytes,
        files.size() - declined.values().stream().mapToLong(Left::files).sum(),
        bytes - declined.values().stream().mapToLong(Left::bytes).sum(),
        declined.values().stream()
            .sorted(Comparator.comparingLong(Left::bytes).reversed())
            .toList(),
        Files.isDirectory(folder.resolve("_delta_log"))
            ? "This is a Delta table. Files of its old versions are counted too. If it has deletion vectors or column mapping, the scan takes none."
            : "");
  }

  /** As Spark does, it passes over hidden names, unless they are partitions. */
  private static void addFiles(
      FileSystem fs, org.apache.hadoop.fs.Path folder, List<FileStatus> files) throws IOException {
    for (FileStatus entry : Stream.of(fs.listStatus(folder)).sorted().toList()) {
      if (entry.getPath().getName().matches("(?s)\\..*|_[^=]*")) {
        continue;
      }
      if (entry.isDirectory()) {
        addFiles(fs, entry.getPath(), files);
      } else if (entry.getLen() > 0) {
        files.add(entry);
      }
    }
  }

  private static void judge(FileSystem fs, FileStatus file, @Nullable String columns)
      throws IOException {
    try (GdsDataInputStream in = (GdsDataInputStream) fs.open(file.getPath())) {
      ParquetSplit split = new ParquetSplit(in, in.length(), 0, in.length(), fs.getConf());
      List<ColumnPath> leaves = ColumnList.resolve(columns, split.metadata().getSchema()).leaves();
      split.selectSound(leaves, null);
      Calendars.check(split.metadata(), leaves);
    }
  }

  String describe() {
    StringJoiner text = new StringJoiner("\n");
    text.add(String.format(Locale.ROOT, "%s, %s in %,d files", folder, Sizes.format(bytes), files));
    text.add(line(takenBytes, takenFiles, "taken by the scan"));
    for (Left left : declined) {
      text.add(line(left.bytes, left.files, "left to RAPIDS, such as " + left.example));
    }
    return note.isEmpty() ? text.toString() : text + "\n" + note;
  }

  private String line(long someBytes, long someFiles, String fate) {
    return String.format(
        Locale.ROOT,
        "%5.1f%% (%s in %,d files) %s",
        100.0 * someBytes / bytes,
        Sizes.format(someBytes),
        someFiles,
        fate);
  }
}
