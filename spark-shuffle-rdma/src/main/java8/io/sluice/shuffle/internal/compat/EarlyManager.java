package io.sluice.shuffle.internal.compat;

import java.lang.reflect.Field;
import java.util.Optional;
import org.apache.spark.SparkEnv;
import org.apache.spark.shuffle.ShuffleManager;
import org.apache.spark.storage.BlockManager;

/**
 * Spark 3 makes its shuffle manager before any plugin runs, and before {@code --jars} reach an
 * executor. There the plugin puts Sluice's in its place, before the first shuffle.
 */
public final class EarlyManager {
  private static final String FIELD = "shuffleManager";
  private static final Optional<Field> IN_ENV = Members.findField(SparkEnv.class, FIELD);

  private EarlyManager() {}

  public static boolean exists() {
    return IN_ENV.isPresent();
  }

  public static void replace(SparkEnv env, ShuffleManager manager) {
    ShuffleManager early = env.shuffleManager();
    Members.set(Members.field(BlockManager.class, FIELD), env.blockManager(), manager);
    Members.set(IN_ENV.get(), env, manager);
    early.stop();
  }

  static void link() {
    IN_ENV.ifPresent(unused -> Members.field(BlockManager.class, FIELD));
  }
}
