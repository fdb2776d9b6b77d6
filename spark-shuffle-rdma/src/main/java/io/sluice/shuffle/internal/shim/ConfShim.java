package io.sluice.shuffle.internal.shim;

import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.SecurityManager;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.internal.config.package$;
import org.apache.spark.network.netty.SparkTransportConf;
import org.apache.spark.network.util.TransportConf;
import org.apache.spark.resource.ResourceProfile$;
import org.apache.spark.storage.BlockManager;
import scala.Option;

/** Spark's settings. One that this Spark does not know has the value that Spark then acts on. */
public final class ConfShim {
  private static final boolean IS_SPARK_3 =
      org.apache.spark.package$.MODULE$.SPARK_VERSION().startsWith("3.");
  private static final Optional<ConfigEntry<?>> LEAST_OVERHEAD =
      entry("EXECUTOR_MIN_MEMORY_OVERHEAD");
  private static final Optional<ConfigEntry<?>> SPILL_BYTES =
      entry("SHUFFLE_SPILL_MAX_SIZE_FORCE_SPILL_THRESHOLD");
  private static final Optional<Method> USES_TLS =
      SparkMembers.findMethod(SecurityManager.class, "isSslRpcEnabled", 0);

  private ConfShim() {}

  private static Optional<ConfigEntry<?>> entry(String name) {
    return SparkMembers.findMethod(package$.class, name, 0)
        .map(getter -> (ConfigEntry<?>) SparkMembers.call(getter, package$.MODULE$));
  }

  public static long leastOverheadMiB(SparkConf conf) {
    return LEAST_OVERHEAD.map(entry -> (Long) conf.get(entry)).orElse(384L);
  }

  public static long spillBytes(SparkConf conf) {
    return SPILL_BYTES.map(entry -> (Long) conf.get(entry)).orElse(Long.MAX_VALUE);
  }

  /**
   * From 4.0 a reader with an ordering combines in its sorter, and so by that one's rule for keys.
   */
  public static boolean combinesWhileSorting() {
    return !IS_SPARK_3;
  }

  /** False only if it is certain that Spark's connections have no TLS. */
  public static boolean mayUseTls(SparkConf conf, SecurityManager security) {
    return mayUseTls(
        conf, USES_TLS.map(method -> (Boolean) SparkMembers.call(method, security)), IS_SPARK_3);
  }

  /**
   * Apache's Spark 3 has no TLS to ask about, but a vendor's may have it under the same setting.
   */
  static boolean mayUseTls(SparkConf conf, Optional<Boolean> sparksAnswer, boolean isSpark3) {
    return sparksAnswer.orElse(!isSpark3)
        || !conf.get("spark.ssl.rpc.enabled", "false").strip().equalsIgnoreCase("false");
  }

  /** The settings of Spark's own block transfers, but with a shorter wait for a connection. */
  public static TransportConf forShuffleTransport(
      SparkConf spark, SecurityManager security, Duration timeout) {
    SparkConf conf = spark.clone();
    for (String wait : List.of("io.connectionCreationTimeout", "sasl.timeout")) {
      conf.set("spark.shuffle." + wait, timeout.toSeconds() + "s");
    }
    conf.set("spark.network.auth.rpcTimeout", timeout.toSeconds() + "s");
    List<Object> arguments =
        new ArrayList<>(
            List.of(conf, "shuffle", conf.getInt("spark.executor.cores", 0), Option.empty()));
    SparkMembers.findMethod(SecurityManager.class, "getRpcSSLOptions", 0)
        .ifPresent(getter -> arguments.add(Option.apply(SparkMembers.call(getter, security))));
    return (TransportConf)
        SparkMembers.call(
            SparkMembers.method(SparkTransportConf.class, "fromSparkConf", arguments.size()),
            null,
            arguments.toArray());
  }

  /** Where the executor listens, which may not be the address that it gives out. */
  public static String bindAddress(BlockManager blocks) {
    Object service = blocks.blockTransferService();
    return SparkMembers.findField(service.getClass(), "bindAddress")
        .map(field -> (String) SparkMembers.run(() -> field.get(service)))
        .orElse(blocks.blockManagerId().host());
  }

  /** Whether the driver is the only executor. */
  public static boolean isLocal(SparkConf conf) {
    String master = conf.get("spark.master", "");
    return master.equals("local") || master.startsWith("local[");
  }

  public static int portRetries(SparkConf conf) {
    return conf.getInt("spark.port.maxRetries", conf.contains("spark.testing") ? 100 : 16);
  }

  /** Up to 4.0, Spark has sized its executors before a plugin can change their settings. */
  public static void sizeExecutorsAgain(SparkContext context) {
    if (context.resourceProfileManager() != null) {
      ResourceProfile$.MODULE$.reInitDefaultProfile(context.conf());
    }
  }
}
