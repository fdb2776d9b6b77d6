package io.sluice.rapids.internal;

import com.nvidia.spark.rapids.ShimLoader;
import org.junit.platform.console.ConsoleLauncher;

/**
 * JUnit's console, for spark-submit. The tests link to RAPIDS's classes, which must first be on the
 * class path.
 */
public final class RapidsTests {
  private RapidsTests() {}

  public static void main(String[] arguments) {
    ShimLoader.getShimClassLoader();
    ConsoleLauncher.main(arguments);
  }
}
