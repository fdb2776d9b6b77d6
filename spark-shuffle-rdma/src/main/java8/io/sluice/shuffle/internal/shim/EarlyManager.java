package io.sluice.shuffle.internal.shim;

import java.lang.reflect.Field;
import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.shuffle.ShuffleManager;
import org.apache.spark.storage.BlockManager;

/**
 * Spark 3 makes its shuffle manager before any plugin runs, and before {@code --jars} reach an
 * executor. There the plugin puts Sluice's in its place, before the first shuffle.
 */
public final class EarlyManager {
  public static final String MANAGER_KEY = "spark.shuffle.manager";

  private static final String PLUGINS_KEY = "spark.plugins";
  private static final String PLUGIN = "io.sluice.shuffle.RdmaShufflePlugin";
  private static final String FIELD = "shuffleManager";
  private static final Optional<Field> IN_ENV = SparkMembers.findField(SparkEnv.class, FIELD);

  private EarlyManager() {}

  public static boolean exists() {
    return IN_ENV.isPresent();
  }

  /**
   * Names the plugin in place of the manager, which the executors would load before they have the
   * jar. This is never taken back: a later session would have to do the same.
   */
  public static void leaveToPlugin(SparkConf conf) {
    String plugins = conf.get(PLUGINS_KEY, "").trim();
    if (!plugins.contains(PLUGIN)) {
      conf.set(PLUGINS_KEY, plugins.isEmpty() ? PLUGIN : plugins + "," + PLUGIN);
    }
    conf.remove(MANAGER_KEY);
  }

  public static void replace(SparkEnv env, ShuffleManager manager) {
    ShuffleManager early = env.shuffleManager();
    SparkMembers.set(SparkMembers.field(BlockManager.class, FIELD), env.blockManager(), manager);
    SparkMembers.set(IN_ENV.get(), env, manager);
    early.stop();
  }

  static void link() {
    IN_ENV.ifPresent(unused -> SparkMembers.field(BlockManager.class, FIELD));
  }
}
