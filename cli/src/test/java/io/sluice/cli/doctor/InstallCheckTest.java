package io.sluice.cli.doctor;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sluice.shuffle.RdmaShufflePlugin;
import io.sluice.shuffle.internal.conf.ConfEdits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InstallCheckTest {
  private static final String PLUGIN = RdmaShufflePlugin.class.getName();

  @TempDir Path home;

  @ParameterizedTest
  @CsvSource({
    // Where the jar lies, the site's settings, the job's own, and the verdict.
    "opt,  '', '', ok",
    "jars, plugins.defaultList=PLUGIN, jars=own.jar plugins=Own, ok",
    "opt,  plugins.defaultList=PLUGIN driver.extraClassPath=HOME/opt/*, '', ok",
    "opt,  '', plugins=PLUGIN jars=sluice-shuffle.jar, ok",
    "jars, '', plugins=PLUGIN, ok",
    "opt,  plugins=PLUGIN jars=sluice-shuffle.jar, '', failure",
    "opt,  plugins.defaultList=PLUGIN jars.packages=io.sluice:sluice-shuffle:1, '', failure",
    "opt,  shuffle.manager=MANAGER jars=sluice-shuffle.jar, '', failure",
    "opt,  plugins.defaultList=PLUGIN, '', failure",
    "jars, plugins=PLUGIN, '', warning",
    "opt,  jars=sluice-shuffle.jar, plugins=PLUGIN jars=own.jar, warning"
  })
  void onlyAnInstallThatSurvivesAJobsOptionsPasses(
      String folder, String ofSite, String ofJob, String verdict) throws IOException {
    Path jar = Files.createDirectory(home.resolve(folder)).resolve("renamed.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new ZipEntry(PLUGIN.replace('.', '/') + ".class"));
    }
    assertEquals(
        verdict,
        InstallCheck.finding(home, conf(ofSite), conf(ofSite + " " + ofJob))
            .map(finding -> finding.level().toString())
            .orElse("ok"));
  }

  private SparkConf conf(String settings) {
    SparkConf conf = new SparkConf(false);
    for (String setting : settings.split(" ", -1)) {
      String[] parts = setting.split("=", 2);
      if (parts.length == 2) {
        conf.set(
            "spark." + parts[0],
            parts[1]
                .replace("PLUGIN", PLUGIN)
                .replace("MANAGER", ConfEdits.MANAGER)
                .replace("HOME", home.toString()));
      }
    }
    return conf;
  }
}
