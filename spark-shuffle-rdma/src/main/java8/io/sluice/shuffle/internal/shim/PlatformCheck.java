package io.sluice.shuffle.internal.shim;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Decides whether Sluice can run here, before any class is loaded that might not link. */
public final class PlatformCheck {
  private static final int MIN_JAVA = 17;
  private static final int JAVA =
      Integer.parseInt(System.getProperty("java.specification.version").replaceFirst("^1\\.", ""));
  private static final String SPARK = org.apache.spark.package$.MODULE$.SPARK_VERSION();
  private static final String NEWER_JAVA =
      ". Set JAVA_HOME for the driver and the executors; on YARN, also set"
          + " spark.executorEnv.JAVA_HOME and spark.yarn.appMasterEnv.JAVA_HOME";
  private static final Pattern SPARK_RELEASES = Pattern.compile("(3\\.5|4\\.[0-3])\\..*");

  private PlatformCheck() {}

  /** Why this system, Java or Spark rules Sluice out, if one does. */
  public static Optional<String> versionObstacle() {
    return versionObstacle(System.getProperty("os.name"), JAVA, SPARK);
  }

  /** Call it only if this Java is too old. */
  public static String oldJavaObstacle() {
    return versionObstacle().get() + NEWER_JAVA;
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
      unmet.add("it needs Spark 3.5 to 4.3, and this is Spark " + spark);
    }
    return unmet.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", unmet));
  }

  private static boolean knowsSpark(String release) {
    return SPARK_RELEASES.matcher(release).matches();
  }

  /** Whether this Java loads all of Sluice's classes. */
  public static boolean hasJava() {
    return JAVA >= MIN_JAVA;
  }

  public static boolean hasTab() {
    return hasJava() && knowsSpark(SPARK);
  }

  /** Makes an object of an internal class that is built for Java 17, as this one is not. */
  public static <T> T instantiate(String name, Class<T> type) {
    try {
      return Class.forName("io.sluice.shuffle.internal." + name)
          .asSubclass(type)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("sluice-shuffle.jar is incomplete", e);
    }
  }
}
