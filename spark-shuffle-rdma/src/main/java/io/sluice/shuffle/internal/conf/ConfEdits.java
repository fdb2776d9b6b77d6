package io.sluice.shuffle.internal.conf;

import io.sluice.shuffle.internal.shim.EarlyManager;
import org.apache.spark.SparkConf;
import scala.Tuple2;

/**
 * The plugin's changes to Spark's settings. Each leaves a record among them, so that a session made
 * from this one's {@code getConf()} can tell them from the user's own.
 */
public final class ConfEdits {
  public static final String MANAGER_KEY = EarlyManager.MANAGER_KEY;
  public static final String MANAGER = "io.sluice.shuffle.RdmaShuffleManager";

  /** Before an edited key. The value is the session, what was set, and what was there, if any. */
  private static final String RECORD = "spark.sluice.edited.";

  public static final String MANAGER_RECORD = RECORD + MANAGER_KEY;

  private ConfEdits() {}

  public static void set(SparkConf conf, String key, String value) {
    conf.set(RECORD + key, String.join("|", session(conf), value, conf.get(key, "")));
    conf.set(key, value);
  }

  public static boolean pluginInstalledManager(SparkConf conf) {
    return conf.contains(MANAGER_RECORD);
  }

  /**
   * Takes back an earlier session's edits, except where the user has set the key since. Returns
   * whether there were any.
   */
  public static boolean undoInherited(SparkConf conf) {
    boolean inherited = false;
    for (Tuple2<String, String> edit : conf.getAllWithPrefix(RECORD)) {
      String key = edit._1();
      String[] fields = edit._2().split("\\|", 3);
      if (fields.length == 3 && !fields[0].equals(session(conf))) {
        inherited = true;
        conf.remove(RECORD + key);
        if (conf.get(key, "").equals(fields[1])) {
          restore(conf, key, fields[2]);
        }
      }
    }
    return inherited;
  }

  private static void restore(SparkConf conf, String key, String value) {
    if (value.isEmpty()) {
      conf.remove(key);
    } else {
      conf.set(key, value);
    }
  }

  /** Each SparkContext sets this anew, before it loads any plugin. */
  private static String session(SparkConf conf) {
    return conf.get("spark.app.startTime", "");
  }
}
