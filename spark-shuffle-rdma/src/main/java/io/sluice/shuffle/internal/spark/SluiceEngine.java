package io.sluice.shuffle.internal.spark;

import io.sluice.shuffle.internal.entry.Engine;
import io.sluice.shuffle.internal.entry.ReadRequest;
import io.sluice.shuffle.internal.fetch.Traffic;
import io.sluice.shuffle.internal.spark.config.BlockFormat;
import io.sluice.shuffle.internal.spark.config.Settings;
import io.sluice.shuffle.internal.spark.config.SparkSettings;
import io.sluice.shuffle.internal.spark.control.Directory;
import io.sluice.shuffle.internal.spark.control.DirectoryClient;
import io.sluice.shuffle.internal.spark.read.BatchedReader;
import io.sluice.shuffle.internal.spark.read.CountingMetrics;
import io.sluice.shuffle.internal.spark.read.Fallbacks;
import io.sluice.shuffle.internal.spark.read.ReduceTask;
import io.sluice.shuffle.internal.spark.write.MapTask;
import io.sluice.shuffle.internal.spark.write.PagedWriter;
import io.sluice.shuffle.internal.spark.write.PublishingWriter;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.shuffle.BaseShuffleHandle;
import org.apache.spark.shuffle.IndexShuffleBlockResolver;
import org.apache.spark.shuffle.ShuffleHandle;
import org.apache.spark.shuffle.ShuffleReadMetricsReporter;
import org.apache.spark.shuffle.ShuffleReader;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;
import org.apache.spark.shuffle.ShuffleWriter;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Chooses the writer and the reader for each task. */
final class SluiceEngine implements Engine {
  private static final Logger LOG = LoggerFactory.getLogger(SluiceEngine.class);

  /** What tasks need, made for the first of them. {@code node} is null under Netty alone. */
  private record TaskSide(BlockFormat format, @Nullable Node node) {}

  private final SparkEnv env;
  private final Settings settings;
  private final IndexShuffleBlockResolver resolver;
  private final @Nullable Directory directory;
  private final DirectoryClient driver;
  private final Traffic traffic = new Traffic();
  private final Fallbacks fallbacks;
  private @Nullable Node node;
  private @Nullable String startFailure;
  private boolean started;
  private @Nullable TaskSide taskSide;

  private SluiceEngine(
      SparkEnv env,
      Settings settings,
      IndexShuffleBlockResolver resolver,
      @Nullable Directory directory,
      DirectoryClient driver) {
    this.env = env;
    this.settings = settings;
    this.resolver = resolver;
    this.directory = directory;
    this.driver = driver;
    this.fallbacks = new Fallbacks(settings.allowsNetty());
  }

  static Optional<Engine> start(
      SparkEnv env, Settings settings, boolean isDriver, IndexShuffleBlockResolver resolver) {
    if (isDriver) {
      // In local mode the driver runs tasks too, but its block manager is not ready before then.
      Directory directory = new Directory(env.rpcEnv());
      DirectoryClient driver = new DirectoryClient(directory.start(), settings.timeout());
      return Optional.of(new SluiceEngine(env, settings, resolver, directory, driver));
    }
    try {
      DirectoryClient driver = DirectoryClient.onExecutor(env, settings.timeout());
      SluiceEngine engine = new SluiceEngine(env, settings, resolver, null, driver);
      engine.startNode();
      return Optional.of(engine);
    } catch (SparkException e) {
      LOG.warn("Sluice is off on this executor, because it is off on the driver: {}", e.toString());
      return Optional.empty();
    }
  }

  private synchronized void startNode() {
    if (started) {
      return;
    }
    started = true;
    if (settings.oneSided().isEmpty()) {
      LOG.info(
          "Sluice executor {}: transports netty; device none; no pool; shm and verbs are off: {}={}",
          env.executorId(),
          Settings.TRANSPORTS_KEY,
          String.join(",", settings.transports()));
      return;
    }
    try {
      node = Node.start(env, settings, driver, traffic);
    } catch (Exception | LinkageError e) {
      startFailure = ExceptionUtils.getRootCauseMessage(e);
      LOG.warn(
          "Sluice executor {}: transports netty; device none; no pool; shm and verbs are off: {}",
          env.executorId(),
          startFailure);
    }
  }

  private synchronized TaskSide taskSide() {
    if (taskSide == null) {
      startNode();
      if (startFailure != null && !settings.allowsNetty()) {
        throw new IllegalStateException(
            "Sluice could not start on executor %s, and %s does not allow netty: %s"
                .formatted(env.executorId(), Settings.TRANSPORTS_KEY, startFailure));
      }
      taskSide = new TaskSide(new BlockFormat(SparkSettings.of(env.conf())), node);
    }
    return taskSide;
  }

  @Override
  public <K, V> ShuffleWriter<K, V> writer(
      ShuffleHandle handle,
      long mapId,
      TaskContext context,
      ShuffleWriteMetricsReporter metrics,
      Supplier<ShuffleWriter<K, V>> stock) {
    TaskSide side = taskSide();
    ShuffleDependency<?, ?, ?> dependency = ((BaseShuffleHandle<?, ?, ?>) handle).dependency();
    ShuffleWriter<K, V> writer =
        side.format.concatenates(dependency)
                && SortShuffleManager.canUseSerializedShuffle(dependency)
            ? new PagedWriter<>(
                new MapTask(handle.shuffleId(), mapId, dependency, context, metrics),
                side.format,
                env.blockManager(),
                resolver)
            : stock.get();
    Node owner = side.node;
    return owner == null
        ? writer
        : new PublishingWriter<>(writer, metrics, () -> owner.publish(handle.shuffleId(), mapId));
  }

  @Override
  public <K, C> ShuffleReader<K, C> reader(
      ReadRequest request, Function<ShuffleReadMetricsReporter, ShuffleReader<K, C>> stock) {
    TaskSide side = taskSide();
    request
        .context()
        .addTaskCompletionListener((TaskCompletionListener) _ -> driver.report(traffic));
    ShuffleDependency<?, ?, ?> dependency =
        ((BaseShuffleHandle<?, ?, ?>) request.handle()).dependency();
    if (side.node == null || dependency.isShuffleMergeFinalizedMarked()) {
      return stock.apply(new CountingMetrics(request.metrics(), traffic));
    }
    ReduceTask task =
        new ReduceTask(request, dependency, env, side.format, settings.verifyChecksums(), traffic);
    return new BatchedReader<>(task, side.node.fetcher(), fallbacks);
  }

  @Override
  public synchronized void forget(int shuffleId) {
    if (node != null) {
      node.forget(shuffleId);
    }
  }

  /** Asks through the directory's inbox, so that reports already in it are counted. */
  private void logTotals() {
    try {
      LOG.info("Sluice shuffle bytes by transport: {}", driver.totals());
    } catch (IOException e) {
      LOG.warn("Sluice cannot report its bytes by transport: {}", e.getMessage());
    }
  }

  @Override
  public synchronized void close() {
    started = true;
    if (directory != null) {
      logTotals();
    }
    if (node != null) {
      node.close();
    }
  }
}
