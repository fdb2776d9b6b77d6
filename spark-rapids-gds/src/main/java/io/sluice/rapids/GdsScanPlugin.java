package io.sluice.rapids;

import com.nvidia.spark.rapids.ShimLoader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Name this in {@code spark.plugins}, before or after RAPIDS's own plugin. It registers {@code
 * gds://}, and has RAPIDS read Parquet from there, and from {@code fs.gds.mounts}, straight into
 * GPU memory. Where it cannot, it warns and leaves RAPIDS as it is.
 */
public final class GdsScanPlugin implements SparkPlugin {
  private static final Logger LOG = LoggerFactory.getLogger(GdsScanPlugin.class);
  private static final String RAPIDS = "26.08.1";
  private static final String SCALA = "2.13";

  /** Apache's own releases, since a vendor's have other internals. */
  private static final String SPARKS = "(3\\.5|4\\.[012])\\.\\d+";

  private static final String EXTENSIONS_KEY = "spark.sql.extensions";
  private static final String EXTENSION = "io.sluice.rapids.internal.ScanExtension";
  private static final Map<String, String> FILE_SYSTEMS =
      Map.of(
          "fs.gds.impl",
          "io.sluice.gds.GdsFileSystem",
          "fs.AbstractFileSystem.gds.impl",
          "io.sluice.gds.Gds");

  /** Called by Spark. */
  public GdsScanPlugin() {}

  @Override
  public DriverPlugin driverPlugin() {
    return new DriverPlugin() {
      @Override
      public Map<String, String> init(SparkContext context, PluginContext plugin) {
        install(plugin.conf(), context.hadoopConfiguration());
        return Map.of();
      }
    };
  }

  @Override
  public @Nullable ExecutorPlugin executorPlugin() {
    return null;
  }

  private static void install(SparkConf conf, Configuration hadoop) {
    FILE_SYSTEMS.forEach(
        (key, name) -> {
          hadoop.setIfUnset(key, name);
          conf.setIfMissing("spark.hadoop." + key, hadoop.get(key));
        });
    Optional<String> obstacle = obstacle();
    if (obstacle.isPresent()) {
      LOG.warn("Sluice's scan is off, and RAPIDS reads Parquet its own way: {}.", obstacle.get());
      return;
    }
    // First, since Spark runs the extensions' last rules in reverse, and ours must follow RAPIDS's.
    String others = conf.get(EXTENSIONS_KEY, "");
    if (!others.contains(EXTENSION)) {
      conf.set(EXTENSIONS_KEY, others.isBlank() ? EXTENSION : EXTENSION + "," + others);
    }
    LOG.info("Sluice's scan, which is experimental, is on for gds:// and for fs.gds.mounts.");
  }

  private static Optional<String> obstacle() {
    ClassLoader ours = GdsScanPlugin.class.getClassLoader();
    String rapids = rapidsVersion(Thread.currentThread().getContextClassLoader());
    String spark = org.apache.spark.package$.MODULE$.SPARK_VERSION();
    String scalaVersion = scala.util.Properties.versionNumberString();
    if (!rapids.equals(RAPIDS) || !spark.matches(SPARKS) || !scalaVersion.startsWith(SCALA)) {
      return Optional.of(
          "it needs RAPIDS %s on Spark 3.5 to 4.2 with Scala %s, and found RAPIDS %s on Spark %s with Scala %s"
              .formatted(RAPIDS, SCALA, rapids, spark, scalaVersion));
    }
    try {
      // This adds RAPIDS's classes for this Spark to Spark's class loader, which must be ours too.
      ShimLoader.getShimClassLoader();
      Class.forName("com.nvidia.spark.rapids.GpuReadParquetFileFormat", false, ours);
      return Optional.empty();
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      return Optional.of(
          "it cannot see RAPIDS's classes. Pass sluice-rapids.jar with --jars, and keep it out of Spark's jars folder and of extraClassPath");
    }
  }

  private static String rapidsVersion(ClassLoader loader) {
    Properties build = new Properties();
    try (InputStream file = loader.getResourceAsStream("rapids4spark-version-info.properties")) {
      if (file != null) {
        build.load(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("RAPIDS's jar cannot be read", e);
    }
    return build.getProperty("version", "nowhere");
  }
}
