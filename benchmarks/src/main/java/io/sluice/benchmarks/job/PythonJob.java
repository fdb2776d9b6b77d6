package io.sluice.benchmarks.job;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.spark.deploy.PythonRunner;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;

/** A job on an RDD in Python. Its script joins the running application, as PySpark's driver. */
final class PythonJob {
  private static final String SCRIPT = "word_count.py";

  private PythonJob() {}

  static List<Row> wordCount(long words, int maps, int reducers) {
    try {
      Path folder = Files.createTempDirectory("sluice-bench");
      try {
        Path script = folder.resolve(SCRIPT);
        Path answer = folder.resolve("answer");
        Files.write(script, Resources.toByteArray(Resources.getResource(PythonJob.class, SCRIPT)));
        run(script.toString(), "", "" + words, "" + maps, "" + reducers, answer.toString());
        return List.of(RowFactory.create(Files.readString(answer)));
      } finally {
        FileUtils.deleteQuietly(folder.toFile());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Spark copies Python's errors to the output, and they belong in the log. */
  private static void run(String... arguments) {
    PrintStream replies = System.out;
    System.setOut(System.err);
    try {
      PythonRunner.main(arguments);
    } finally {
      System.setOut(replies);
    }
  }
}
