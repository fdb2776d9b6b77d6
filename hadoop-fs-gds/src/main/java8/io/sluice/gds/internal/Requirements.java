package io.sluice.gds.internal;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** Says what {@code gds://} lacks here, before any class is loaded that this Java cannot read. */
public final class Requirements {
  private static final int OLDEST_JAVA = 17;

  private Requirements() {}

  public static void check() throws IOException {
    String java = System.getProperty("java.specification.version").replaceFirst("^1\\.", "");
    check(System.getProperty("os.name"), Integer.parseInt(java), sparkRelease());
  }

  static boolean areMet() {
    try {
      check();
      return true;
    } catch (IOException ignored) {
      return false; // The first use of gds:// says why.
    }
  }

  static boolean isSpark3() {
    try {
      return sparkRelease().startsWith("3.");
    } catch (IOException ignored) {
      return false;
    }
  }

  static void check(String system, int java, String spark) throws IOException {
    List<String> unmet = new ArrayList<>();
    if (!system.equals("Linux")) {
      unmet.add("Linux, and this is " + system);
    }
    if (java < OLDEST_JAVA) {
      unmet.add("Java " + OLDEST_JAVA + " or later, and this is Java " + java);
    }
    if (spark.matches("([12]|3\\.[0-4])\\..*")) {
      unmet.add("Spark 3.5 or later, and this is Spark " + spark);
    }
    if (!unmet.isEmpty()) {
      throw new IOException(
          "gds:// needs "
              + String.join("; it needs ", unmet)
              + ". file:// reaches the same files.");
    }
  }

  /** Empty in a program without Spark. */
  private static String sparkRelease() throws IOException {
    Properties build = new Properties();
    try (InputStream in =
        Requirements.class.getResourceAsStream("/spark-version-info.properties")) {
      if (in != null) {
        build.load(in);
      }
    }
    return build.getProperty("version", "");
  }
}
