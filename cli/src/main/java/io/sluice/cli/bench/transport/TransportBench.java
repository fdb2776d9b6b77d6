package io.sluice.cli.bench.transport;

import static java.util.Objects.requireNonNull;

import io.sluice.cli.Command;
import io.sluice.cli.bench.Output;
import io.sluice.cli.bench.job.Host;
import io.sluice.cli.report.Spread;
import io.sluice.shuffle.internal.pool.Pool;
import io.sluice.shuffle.internal.transport.Link;
import io.sluice.shuffle.internal.transport.LocalLink;
import io.sluice.shuffle.internal.transport.ReadBuffer;
import io.sluice.shuffle.internal.transport.ReadBuffers;
import io.sluice.shuffle.internal.transport.Transport;
import io.sluice.shuffle.internal.transport.shm.ShmTransport;
import io.sluice.shuffle.internal.transport.verbs.DeviceSelector;
import io.sluice.shuffle.internal.transport.verbs.Fabric;
import io.sluice.shuffle.internal.transport.verbs.VerbsTransport;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.ParseException;
import org.jspecify.annotations.Nullable;

/** Reads this process's own pool through each transport, in turns with a baseline. */
public final class TransportBench {
  /**
   * One pattern on one transport.
   *
   * @param baselineMicros null unless the depth is 1
   */
  record Point(
      String transport,
      String baseline,
      Reads reads,
      Spread readsPerSecond,
      Spread baselineReadsPerSecond,
      @Nullable Spread baselineMicros) {}

  /** What {@code results.json} holds. */
  record Findings(Host host, String device, int rounds, List<String> notRun, List<Point> points) {}

  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  private final Pool pool;
  private final ReadBuffer buffer;
  private final int rounds;
  private final Duration turn;
  private final List<Point> points = new ArrayList<>();

  private TransportBench(Pool pool, ReadBuffer buffer, int rounds, Duration turn) {
    this.pool = pool;
    this.buffer = buffer;
    this.rounds = rounds;
    this.turn = turn;
  }

  public static void main(String[] arguments) {
    Command.run("bench transport", arguments, TransportBench::run);
  }

  private static int run(CommandLine line)
      throws IOException, ParseException, InterruptedException {
    Command.refuseOperands(line);
    int rounds = Command.count(line, "rounds", 1, 3);
    Duration turn = Duration.ofMillis(Command.count(line, "millis", 1, 300));
    DeviceSelector selector = DeviceSelector.parse(line.getOptionValue("device", "").strip());
    try (Output output = new Output(line, "transport");
        Pool pool = new Pool(Reads.POOL_BYTES);
        ReadBuffers buffers = new ReadBuffers();
        ReadBuffer buffer = requireNonNull(buffers.acquire(TIMEOUT))) {
      pool.populate();
      TransportBench bench = new TransportBench(pool, buffer, rounds, turn);
      bench.shm();
      List<String> notRun = new ArrayList<>();
      String device = "none";
      VerbsTransport started = null;
      try {
        started = VerbsTransport.start(Fabric.on(selector), pool.segment(), buffers, TIMEOUT);
      } catch (IOException e) {
        notRun.add("Not run: verbs, because " + e.getMessage() + ".");
      }
      try (VerbsTransport verbs = started) {
        if (verbs != null) {
          device = verbs.device();
          bench.verbs(verbs);
        }
      }
      Findings findings = new Findings(Host.here(), device, rounds, notRun, bench.points);
      TransportReport report = new TransportReport(findings);
      System.out.print("\n" + report.table().asText());
      notRun.forEach(System.out::println);
      output.clear();
      output.save(findings);
      output.publish(report.html());
    }
    return 0;
  }

  private void shm() throws IOException {
    try (Transport shm = new ShmTransport(pool);
        Link link = shm.connect(shm.address())) {
      warmUp(link);
      for (Reads reads : Reads.all()) {
        System.out.println(ShmTransport.NAME + ": " + reads.describe());
        Reads.Batch ours = reads.over(link, buffer);
        Reads.Batch copy = reads.over(new LocalLink(pool.segment()), buffer);
        double unused = reads.rate(copy, turn);
        double[] rates = new double[rounds];
        double[] copies = new double[rounds];
        for (int round = 0; round < rounds; round++) {
          rates[round] = reads.rate(ours, turn);
          copies[round] = reads.rate(copy, turn);
        }
        Spread micros = reads.depth() == 1 ? Spread.of(1e6).over(Spread.of(copies)) : null;
        points.add(
            new Point(
                ShmTransport.NAME,
                "memory copy",
                reads,
                Spread.of(rates),
                Spread.of(copies),
                micros));
      }
    }
  }

  private void verbs(VerbsTransport verbs) throws IOException, InterruptedException {
    Perftest perftest = new Perftest(verbs.deviceName(), verbs.listener().getAddress());
    try (Link link = verbs.connect(verbs.address())) {
      warmUp(link);
      for (Reads reads : Reads.all()) {
        System.out.println(VerbsTransport.NAME + ": " + reads.describe());
        Reads.Batch ours = reads.over(link, buffer);
        double[] rates = new double[rounds];
        double[] theirs = new double[rounds];
        double[] micros = new double[rounds];
        for (int round = 0; round < rounds; round++) {
          rates[round] = reads.rate(ours, turn);
          long asMany = (long) (rates[round] * turn.toMillis() / 1000);
          theirs[round] = perftest.rate(reads, asMany);
          micros[round] = reads.depth() == 1 ? perftest.latency(reads.bytes(), asMany) : 0;
        }
        points.add(
            new Point(
                VerbsTransport.NAME,
                "perftest",
                reads,
                Spread.of(rates),
                Spread.of(theirs),
                reads.depth() == 1 ? Spread.of(micros) : null));
      }
    }
  }

  /** All patterns come first, so that the JIT has finished before any is timed. */
  private void warmUp(Link link) throws IOException {
    for (Reads reads : Reads.all()) {
      double unused = reads.rate(reads.over(link, buffer), turn.multipliedBy(2));
    }
  }
}
