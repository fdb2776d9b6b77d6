package io.sluice.shuffle.internal.entry;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;

/** Decides whether Sluice can run here, before any class is loaded that might not link. */
public final class Support {
  private static final String BOOTSTRAP = "io.sluice.shuffle.internal.spark.SparkBootstrap";
  private static final int MIN_JAVA = 25;
  private static final String NEWER_JAVA =
      ". Set JAVA_HOME for the driver and the executors; on YARN, also set"
          + " spark.executorEnv.JAVA_HOME and spark.yarn.appMasterEnv.JAVA_HOME";
  private static final Pattern SPARK_RELEASES = Pattern.compile("4\\.[23]\\..*");

  private Support() {}

  /** Returns the way in, or else says why there is none. */
  public static Optional<Bootstrap> load(SparkConf conf, Consumer<String> onObstacle) {
    Optional<String> obstacle =
        versionObstacle(
            System.getProperty("os.name"),
            Runtime.version().feature(),
            org.apache.spark.package$.MODULE$.SPARK_VERSION());
    if (obstacle.isEmpty()) {
      Bootstrap bootstrap = instantiate();
      obstacle = bootstrap.obstacle(conf);
      if (obstacle.isEmpty()) {
        return Optional.of(bootstrap);
      }
    }
    onObstacle.accept(obstacle.get() + (Runtime.version().feature() < MIN_JAVA ? NEWER_JAVA : ""));
    return Optional.empty();
  }

  public static Optional<String> versionObstacle(String system, int java, String spark) {
    List<String> unmet = new ArrayList<>();
    if (!system.equals("Linux")) {
      unmet.add("it needs Linux, and this is " + system);
    }
    if (java < MIN_JAVA) {
      unmet.add("it needs Java " + MIN_JAVA + " or later, and this is Java " + java);
    }
    if (!knowsSpark(spark)) {
      unmet.add("it needs Spark 4.2 or 4.3, and this is Spark " + spark);
    }
    return unmet.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", unmet));
  }

  public static boolean knowsSpark(String release) {
    return SPARK_RELEASES.matcher(release).matches();
  }

  private static Bootstrap instantiate() {
    try {
      return Class.forName(BOOTSTRAP).asSubclass(Bootstrap.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("sluice-shuffle.jar is incomplete", e);
    }
  }
}
