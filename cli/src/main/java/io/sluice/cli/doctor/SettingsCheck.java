package io.sluice.cli.doctor;

import io.sluice.cli.SparkSubmit;
import io.sluice.gds.internal.GdsSettings;
import io.sluice.gds.internal.Mounts;
import io.sluice.internal.util.Setting;
import io.sluice.shuffle.RdmaShufflePlugin;
import io.sluice.shuffle.internal.conf.ConfEdits;
import io.sluice.shuffle.internal.conf.Settings;
import io.sluice.shuffle.internal.conf.SparkSettings;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;

/** All that is wrong with the settings that a job would get. */
final class SettingsCheck {
  private static final String HADOOP = "spark.hadoop.";
  private static final String GDS = "fs.gds.";

  private final SparkConf conf;
  private final Set<Finding> findings = new LinkedHashSet<>();

  private SettingsCheck(SparkConf conf) {
    this.conf = conf;
  }

  static List<Finding> findings(SparkConf conf) {
    return Stream.concat(mistakes(conf).stream(), conflict(conf).stream()).toList();
  }

  static List<Finding> mistakes(SparkConf conf) {
    SettingsCheck check = new SettingsCheck(conf);
    check.classes();
    check.install();
    check.shuffle();
    check.gds();
    return List.copyOf(check.findings);
  }

  static Optional<Finding> conflict(SparkConf conf) {
    return SparkSettings.conflict(conf)
        .map(
            text ->
                Finding.failure(
                    "settings",
                    "Sluice would stay off: " + text,
                    "Change it in spark-defaults.conf or --conf."));
  }

  static Configuration hadoop(SparkConf conf) {
    Configuration hadoop = new Configuration();
    Stream.of(conf.getAllWithPrefix(HADOOP))
        .forEach(setting -> hadoop.set(setting._1(), setting._2()));
    return hadoop;
  }

  private void classes() {
    String plugin = RdmaShufflePlugin.class.getName();
    for (String key : List.of(InstallCheck.PLUGINS, InstallCheck.DEFAULT_PLUGINS)) {
      if (conf.get(key, "").contains(ConfEdits.MANAGER)) {
        findings.add(
            Finding.failure(
                "settings",
                key + " names " + ConfEdits.MANAGER + ", which is no plugin",
                "Name " + plugin + " there."));
      }
    }
    if (conf.get(ConfEdits.MANAGER_KEY, "").contains(plugin)) {
      findings.add(
          Finding.failure(
              "settings",
              ConfEdits.MANAGER_KEY + " names " + plugin + ", which is no shuffle manager",
              "Move it to " + InstallCheck.PLUGINS + "."));
    }
  }

  private void install() {
    Path home = SoftwareCheck.sparkHome().orElseGet(SparkSubmit::home);
    InstallCheck.finding(home, SparkSubmit.withSiteDefaults(home, Map.of()), conf)
        .ifPresent(findings::add);
  }

  private void shuffle() {
    if (conf.get(Settings.ENABLED_KEY, "").strip().equalsIgnoreCase("false")) {
      warn(Settings.ENABLED_KEY + " is false", "Remove that setting to use Sluice.");
    }
    values(Settings.ALL, conf::get, () -> Settings.of(conf));
    Settings.unknownKeys(conf).forEach(text -> warn(text, "Correct the key."));
  }

  private void gds() {
    Configuration hadoop = hadoop(conf);
    values(GdsSettings.ALL, hadoop::get, () -> GdsSettings.of(hadoop));
    passes(() -> Mounts.of(hadoop));
    List<String> known =
        Stream.concat(
                GdsSettings.ALL.stream().map(Setting::key),
                Stream.of(GDS + "impl", GDS + "impl.disable.cache", Mounts.KEY))
            .toList();
    new TreeSet<>(hadoop.getPropsWithPrefix(GDS).keySet())
        .stream()
            .map(name -> GDS + name)
            .filter(key -> !known.contains(key))
            .forEach(
                key ->
                    warn(
                        "Sluice ignores " + key,
                        "Correct the key." + Spelling.suggestion(key, known)));
    Stream.of(conf.getAllWithPrefix(GDS))
        .map(setting -> GDS + setting._1())
        .forEach(
            key ->
                warn(
                    "spark-submit drops " + key + ", which is a setting of Hadoop's",
                    "Write " + HADOOP + key + "."));
  }

  /** Each by itself, since reading them together stops at the first mistake. */
  private void values(
      List<Setting<?>> settings, BiFunction<String, String, String> source, Supplier<?> together) {
    boolean eachPasses = true;
    for (Setting<?> setting : settings) {
      eachPasses &= passes(() -> setting.read(source));
    }
    if (eachPasses) {
      passes(together);
    }
  }

  private boolean passes(Supplier<?> reading) {
    try {
      var unused = reading.get();
      return true;
    } catch (IllegalArgumentException e) {
      findings.add(
          Finding.failure(
              "settings",
              String.valueOf(e.getMessage()),
              "Correct it in spark-defaults.conf or --conf."));
      return false;
    }
  }

  private void warn(String detail, String remedy) {
    findings.add(Finding.warning("settings", detail, remedy));
  }
}
