package io.sluice.internal.cufile;

import static java.util.Objects.requireNonNull;

import io.sluice.internal.linux.Environment;
import io.sluice.internal.linux.OpenFile;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The cuFile library, opened once. It is never closed: others in the process may be using it, and
 * it closes itself at exit.
 */
public final class CuFile {
  private static final List<String> NAMES =
      List.of(
          "libcufile.so.0",
          "libcufile.so.1",
          "libcufile.so",
          "/usr/local/cuda/lib64/libcufile.so.0");

  private static volatile @Nullable SymbolLookup symbols;
  private static @Nullable CuFile opened;
  private static @Nullable String obstacle;

  private final boolean hasBatches = find("cuFileBatchIOSetUp").isPresent();

  private CuFile() {}

  /** Opens the library, which takes up to a few seconds, or says why it cannot be used. */
  public static synchronized CuFile open() throws IOException {
    if (obstacle != null) {
      throw new IOException(obstacle);
    }
    if (opened == null) {
      try (Arena arena = Arena.ofConfined()) {
        if (!Files.exists(Path.of("/proc/modules"))) {
          throw new IOException(
              "cuFile would hang, because this kernel or sandbox has no /proc/modules");
        }
        // Or it leaves cufile.log in the working directory. 1.17 ignores the same wish through its
        // API.
        Environment.setDefault("CUFILE_LOGFILE_PATH", "/dev/null");
        symbols = load();
        CuFileException.check("cuFileDriverOpen", LibCuFile.cuFileDriverOpen(arena));
        opened = new CuFile();
      } catch (IOException e) {
        obstacle = e.getMessage();
        throw e;
      }
    }
    return opened;
  }

  @SuppressWarnings("restricted")
  private static SymbolLookup load() throws IOException {
    for (String name : NAMES) {
      try {
        return SymbolLookup.libraryLookup(name, Arena.global());
      } catch (IllegalArgumentException _) {
        // Try its next name.
      }
    }
    throw new IOException(
        "libcufile cannot be loaded; install it, or add its folder to LD_LIBRARY_PATH");
  }

  /** For the generated bindings. */
  static Optional<MemorySegment> find(String symbol) {
    return requireNonNull(symbols, "cuFile is not open").find(symbol);
  }

  /** Registers a file, which must stay open for as long as the handle. */
  public CuFileHandle register(OpenFile file) throws CuFileException {
    return new CuFileHandle(file);
  }

  /** Pins memory for DMA. It must stay allocated for as long as the registration. */
  public CuFileBuffer register(long address, long length) throws CuFileException {
    return new CuFileBuffer(address, length);
  }

  /** Old releases have none. */
  public boolean hasBatches() {
    return hasBatches;
  }

  public CuFileBatch newBatch(int capacity) throws CuFileException {
    return new CuFileBatch(capacity);
  }

  /** Starts to count reads by the way that they take. */
  public CuFileStatistics count() throws IOException {
    if (find("cuFileGetStatsL3").isEmpty()) {
      throw new IOException("this cuFile has no statistics to confirm a direct read; upgrade it");
    }
    return new CuFileStatistics();
  }
}
