package io.sluice.internal.cufile;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Library;
import io.sluice.internal.ffi.Memory;
import io.sluice.internal.ffi.NativeAccess;
import io.sluice.internal.linux.Environment;
import io.sluice.internal.linux.OpenFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The cuFile library, opened once. It is never closed: others in the process may be using it, and
 * it closes itself at exit.
 */
public final class CuFile {
  static final Library LIBRARY =
      new Library(
          "libcufile.so.0",
          "libcufile.so.1",
          "libcufile.so",
          "/usr/local/cuda/lib64/libcufile.so.0");

  /** cuFile fills a struct without being told its size, and a later release's may be longer. */
  static final int ROOM_TO_GROW = 8;

  @GuardedBy("CuFile.class")
  private static @Nullable CuFile opened;

  @GuardedBy("CuFile.class")
  private static @Nullable String obstacle;

  private final boolean hasBatches = LIBRARY.has("cuFileBatchIOSetUp") && takesParameters();

  private CuFile() {}

  /** Opens the library, which takes up to a few seconds, or says why it cannot be used. */
  public static synchronized CuFile open() throws IOException {
    if (obstacle != null) {
      throw new IOException(obstacle);
    }
    if (opened == null) {
      try {
        if (!Files.exists(Path.of("/proc/modules"))) {
          throw new IOException(
              "cuFile would hang, because this kernel or sandbox has no /proc/modules");
        }
        NativeAccess.require();
        // Or it leaves cufile.log in the working directory. 1.17 ignores the same wish through its
        // API.
        Environment.setDefault("CUFILE_LOGFILE_PATH", "/dev/null");
        LIBRARY.require(
            "libcufile cannot be loaded; install it, or add its folder to LD_LIBRARY_PATH");
        forgoThreads();
        CuFileException.check("cuFileDriverOpen", LibCuFile.cuFileDriverOpen());
        opened = new CuFile();
      } catch (IOException e) {
        obstacle = e.getMessage();
        throw e;
      }
    }
    return opened;
  }

  /**
   * Each of cuFile's own threads takes a context on every GPU, and aborts the process where another
   * holds one exclusively. The call is refused, harmlessly, if others have opened cuFile already.
   */
  private static void forgoThreads() {
    if (takesParameters()) {
      LibCuFile.cuFileSetParameterSizeT(LibCuFile.CUFILE_PARAM_EXECUTION_MAX_IO_THREADS, 0);
    }
  }

  /** True from release 1.14. */
  private static boolean takesParameters() {
    return LIBRARY.has("cuFileSetParameterSizeT");
  }

  /** False if cuFile has found no kind of storage on this host that can write to a GPU. */
  public boolean mayUseDma() throws CuFileException {
    try (Arena arena = new Arena()) {
      Memory properties = CUfileDrvProps.allocateArray(ROOM_TO_GROW, arena);
      CuFileException.check(
          "cuFileDriverGetProperties", LibCuFile.cuFileDriverGetProperties(properties));
      return CUfileDrvProps.nvfs.dstatusflags(CUfileDrvProps.nvfs(properties)) != 0
          || (CUfileDrvProps.fflags(properties) & 1 << LibCuFile.CU_FILE_P2P_SUPPORTED) != 0;
    }
  }

  /** Registers a file, which must stay open for as long as the handle. */
  public CuFileHandle register(OpenFile file) throws CuFileException {
    return new CuFileHandle(file);
  }

  /** Pins memory for DMA. It must stay allocated for as long as the registration. */
  public CuFileBuffer register(long address, long length) throws CuFileException {
    return new CuFileBuffer(address, length);
  }

  /** False before release 1.14: in 1.5, awaiting or destroying a batch can spin for ever. */
  public boolean hasBatches() {
    return hasBatches;
  }

  public CuFileBatch newBatch(int capacity) throws CuFileException {
    return new CuFileBatch(capacity);
  }

  /** Releases up to 1.14 have none. */
  public boolean hasStatistics() {
    return LIBRARY.has("cuFileGetStatsL3");
  }

  /** Starts to count reads by the way that they take. */
  public CuFileStatistics count() throws CuFileException {
    return new CuFileStatistics();
  }
}
