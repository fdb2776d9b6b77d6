package io.sluice.internal.cufile;

import java.io.IOException;
import java.lang.reflect.Field;

/** A failed cuFile call, with the name of its code and, for the common ones, the remedy. */
public final class CuFileException extends IOException {
  private static final long serialVersionUID = 1;

  CuFileException(String call, int code, int cudaResult) {
    super(call + ": " + describe(code, cudaResult));
  }

  /** A {@code CUfileError_t} arrives as one word: cuFile's code, and above it CUDA's. */
  static void check(String call, long error) throws CuFileException {
    int code = (int) (error >>> (Byte.SIZE * CUfileError.err$offset));
    if (code != LibCuFile.CU_FILE_SUCCESS) {
      throw new CuFileException(
          call, code, (int) (error >>> (Byte.SIZE * CUfileError.cu_err$offset)));
    }
  }

  private static String describe(int code, int cudaResult) {
    String name = nameOf(code);
    String cuda = name.equals("CU_FILE_CUDA_DRIVER_ERROR") ? ", CUDA error " + cudaResult : "";
    return "%s (%d%s); %s".formatted(name, code, cuda, remedy(name));
  }

  /** The header names its codes in an inline function, so the library cannot be asked. */
  private static String nameOf(int code) {
    for (Field constant : LibCuFile.class.getDeclaredFields()) {
      try {
        if (code > LibCuFile.CUFILEOP_BASE_ERR
            && constant.getName().startsWith("CU_FILE_")
            && constant.get(null).equals(code)) {
          return constant.getName();
        }
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("The bindings' constants are static fields", e);
      }
    }
    return "an unknown error";
  }

  private static String remedy(String name) {
    return switch (name) {
      case "CU_FILE_DRIVER_NOT_INITIALIZED" ->
          "load the nvidia-fs module, or set allow_compat_mode in cufile.json";
      case "CU_FILE_DRIVER_VERSION_MISMATCH" -> "install the nvidia-fs that belongs to this cuFile";
      case "CU_FILE_PLATFORM_NOT_SUPPORTED", "CU_FILE_DEVICE_NOT_SUPPORTED" ->
          "gdscheck -p shows what this host lacks";
      case "CU_FILE_IO_NOT_SUPPORTED" ->
          "use a file system with GPUDirect Storage; ext4 must be mounted with data=ordered";
      case "CU_FILE_IO_DISABLED" -> "take this mount off the deny list in cufile.json";
      case "CU_FILE_PERMISSION_DENIED" -> "give this user access to /dev/nvidia-fs*";
      case "CU_FILE_HANDLE_NOT_REGISTERED" ->
          "cuFile cannot identify the mount's device; in a container, mount /run/udev";
      case "CU_FILE_NVFS_SETUP_ERROR" -> "check the NVIDIA driver and nvidia-fs with gdscheck -p";
      case "CU_FILE_GPU_MEMORY_PINNING_FAILED", "CU_FILE_INVALID_MAPPING_SIZE" ->
          "the GPU's BAR1, or max_device_pinned_mem_size_kb in cufile.json, is used up";
      case "CU_FILE_CUDA_MEMORY_TYPE_INVALID", "CU_FILE_CUDA_POINTER_INVALID" ->
          "cuFile needs memory from cudaMalloc";
      default -> "set CUFILE_LOGFILE_PATH to see cuFile's own log";
    };
  }
}
