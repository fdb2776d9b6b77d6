package io.sluice.benchmarks.gds;

import io.sluice.internal.cuda.CudaContext;
import java.io.IOException;

/** Prints the first GPU's name; or why there is none, and fails. */
final class GpuName {
  private GpuName() {}

  public static void main(String[] arguments) {
    try {
      System.out.println(CudaContext.firstDeviceName());
    } catch (IOException e) {
      System.out.println(e.getMessage());
      System.exit(1);
    }
  }
}
