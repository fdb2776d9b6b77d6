package io.sluice.benchmarks.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.cli.ReadPattern;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Runs perftest's programs, a server and a client, on one port of this host. */
record Perftest(String device, InetAddress address) {
  private static final Duration DEADLINE = Duration.ofMinutes(2);
  private static final int RUN_TRIES = 5;
  private static final int CONNECT_TRIES = 20;
  private static final int LEAST_ITERATIONS = 100;

  /** {@code ib_read_bw}'s reads in a second. */
  double rate(ReadPattern reads, long iterations) throws IOException, InterruptedException {
    return bothWaits(
                "ib_read_bw",
                reads.bytes(),
                iterations,
                "--output=bandwidth",
                "--noPeak",
                "--tx-depth=" + reads.depth())
            .getMax()
        * (1 << 20)
        / reads.bytes();
  }

  /** {@code ib_read_lat}'s microseconds for a read. */
  double latency(int bytes, long iterations) throws IOException, InterruptedException {
    return bothWaits("ib_read_lat", bytes, iterations, "--output=latency").getMin();
  }

  /** Polling wins on an adapter, and sleeping where the device itself needs the CPU. */
  private DoubleSummaryStatistics bothWaits(
      String program, int bytes, long iterations, String... options)
      throws IOException, InterruptedException {
    return DoubleStream.of(
            run(program, bytes, iterations, options),
            run(program, bytes, iterations, ArrayUtils.add(options, "--events")))
        .summaryStatistics();
  }

  /** On a busy or emulated CPU, perftest now and then fails to calibrate its clock. */
  private double run(String program, int bytes, long iterations, String... options)
      throws IOException, InterruptedException {
    for (int attempt = 1; ; attempt++) {
      try {
        return runOnce(program, bytes, iterations, options);
      } catch (IOException e) {
        if (attempt == RUN_TRIES) {
          throw e;
        }
      }
    }
  }

  private double runOnce(String program, int bytes, long iterations, String... options)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                program,
                "--rdma_cm",
                "--CPU-freq",
                "--ib-dev=" + device,
                "--size=" + bytes,
                "--iters=" + Math.max(LEAST_ITERATIONS, iterations),
                "--port=" + ThreadLocalRandom.current().nextInt(20_000, 30_000)));
    command.addAll(List.of(options));
    // The server has nothing to do, but spins. On one CPU, that would halve the client's rate.
    Process server =
        new ProcessBuilder(Stream.concat(Stream.of("nice", "-n19"), command.stream()).toList())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    command.add(address.getHostAddress());
    try {
      String output = "";
      // The server does not say when it is listening.
      for (int attempt = 0; attempt < CONNECT_TRIES && server.isAlive(); attempt++) {
        Thread.sleep(200);
        Process client = new ProcessBuilder(command).redirectErrorStream(true).start();
        if (!client.waitFor(DEADLINE.toMillis(), TimeUnit.MILLISECONDS)) {
          client.destroyForcibly();
          throw new IOException(program + " did not end in " + DEADLINE.toMinutes() + " minutes");
        }
        output = new String(client.getInputStream().readAllBytes(), UTF_8).strip();
        double value = NumberUtils.toDouble(output.lines().reduce("", (unused, last) -> last), 0);
        if (client.exitValue() == 0 && value > 0) {
          return value;
        }
      }
      throw new IOException(String.join(" ", command) + " failed: " + output);
    } finally {
      server.destroyForcibly();
    }
  }
}
