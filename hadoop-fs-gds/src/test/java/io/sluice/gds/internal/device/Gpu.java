package io.sluice.gds.internal.device;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sluice.gds.DeviceRange;
import io.sluice.internal.cuda.CudaContext;
import io.sluice.internal.cuda.CudaStream;
import io.sluice.internal.cuda.DeviceMemory;
import io.sluice.internal.cuda.PinnedMemory;
import io.sluice.internal.cufile.CuFile;
import io.sluice.internal.ffi.Library;
import io.sluice.internal.ffi.Symbol;
import io.sluice.internal.linux.OpenFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.opentest4j.TestAbortedException;

/** Device memory and a stream for one test: a real GPU's, or the stand-in's. */
public final class Gpu implements AutoCloseable {
  /** Set where the stand-in driver is loaded. There, nothing may be skipped for want of cuFile. */
  public static final boolean IS_STAND_IN = Boolean.getBoolean("sluice.standIn");

  public static final byte UNTOUCHED = (byte) 0xA5;

  private final int size;
  private final CudaStream stream;
  private final DeviceMemory memory;
  private final PinnedMemory host;

  public Gpu(int size) throws IOException {
    CudaContext.primary().makeCurrent();
    this.size = size;
    stream = new CudaStream();
    memory = new DeviceMemory(size);
    host = new PinnedMemory(size);
    queueWipe();
    stream.synchronize();
  }

  public long address() {
    return memory.address();
  }

  public long stream() {
    return stream.handle();
  }

  /** Queues work that overwrites all of the memory, as its previous owner might have. */
  public void queueWipe() throws IOException {
    stream.copyToDevice(host.segment().fill(UNTOUCHED), address());
  }

  public byte[] content() throws IOException {
    stream.copyToHost(address(), host.segment());
    stream.synchronize();
    return host.segment().toArray();
  }

  /** Sees each range at its address, and every other byte untouched. */
  public void assertHolds(byte[] file, List<DeviceRange> ranges) throws IOException {
    byte[] expected = new byte[size];
    Arrays.fill(expected, UNTOUCHED);
    ranges.forEach(
        range ->
            System.arraycopy(
                file,
                (int) range.offset(),
                expected,
                (int) (range.address() - address()),
                (int) range.length()));
    assertEquals(-1, Arrays.mismatch(expected, content()), "the first wrong byte");
  }

  /** Calls one of the stand-in's controls. */
  static int standIn(String control, int argument) {
    return (int)
        new Symbol(new Library("libcuda.so.1"), "stand_in_" + control)
            .call(argument, 0, 0, 0, 0, 0);
  }

  static void eventually(BooleanSupplier condition) throws InterruptedException {
    for (int i = 0; !condition.getAsBoolean(); i++) {
      assertTrue(i < 6000, "it did not come about in a minute");
      Thread.sleep(10);
    }
  }

  /** On a GPU host, a test of cuFile is skipped where cuFile does not take the file. */
  public static void needCuFile(Path file, boolean direct) throws IOException {
    OpenFile open;
    try {
      open = direct ? OpenFile.direct(file) : OpenFile.cached(file);
    } catch (IOException e) {
      throw new TestAbortedException(
          "O_DIRECT is refused in " + file.getParent() + ": " + e.getMessage());
    }
    try (open) {
      CuFile.open().register(open).close();
    } catch (IOException e) {
      assumeTrue(IS_STAND_IN, "cuFile is of no use in " + file.getParent() + ": " + e.getMessage());
      assumeTrue(direct || !hasOldCuFile(), "this cuFile takes files only with O_DIRECT");
      throw e;
    }
  }

  /** Release 1.5 needs O_DIRECT, and reads only into device memory. */
  public static boolean hasOldCuFile() throws IOException {
    return !CuFile.open().hasBatches();
  }

  /** Call it after {@link #needCuFile}. */
  public static void needCuFileForHostMemory() throws IOException {
    assumeTrue(!hasOldCuFile(), "this cuFile may not read into host memory");
  }

  @Override
  public void close() {
    host.close();
    memory.close();
    stream.close();
  }
}
