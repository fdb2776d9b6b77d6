package io.sluice.cli;

import java.io.IOException;
import org.apache.spark.sql.SparkSession;

/**
 * The Spark application that the demo submits: {@code SHAPE ROUNDS}. It knows nothing of Sluice.
 * Each round waits for a byte of standard input, or for its end.
 */
public final class DemoJob {
  /** Starts the line for each round, which goes on with nanoseconds and the answer. */
  static final String ROUND = "round ";

  private DemoJob() {}

  public static void main(String[] arguments) throws IOException {
    Shape shape = Shape.valueOf(arguments[0]);
    SparkSession spark = SparkSession.builder().appName("Sluice demo").getOrCreate();
    try {
      for (int round = Integer.parseInt(arguments[1]); round > 0; round--) {
        int _ = System.in.read();
        long start = System.nanoTime();
        String answer = shape.run(spark);
        System.out.println(ROUND + (System.nanoTime() - start) + " " + answer);
      }
    } finally {
      spark.stop();
    }
  }
}
