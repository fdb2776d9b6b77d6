// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.cufile;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class LibCuFile {
  static final int CUFILEOP_BASE_ERR = 5000;
  static final int CUFILE_BATCH = 1;
  static final int CUFILE_COMPLETE = 16;
  static final int CUFILE_PARAM_EXECUTION_MAX_IO_THREADS = 2;
  static final int CUFILE_PENDING = 2;
  static final int CUFILE_READ = 0;
  static final int CUFILE_WAITING = 1;
  static final int CU_FILE_HANDLE_TYPE_OPAQUE_FD = 1;
  static final int CU_FILE_P2P_SUPPORTED = 4;
  static final int CU_FILE_SUCCESS = 0;
  static final int CU_FILE_DRIVER_NOT_INITIALIZED = 5001;
  static final int CU_FILE_DRIVER_INVALID_PROPS = 5002;
  static final int CU_FILE_DRIVER_UNSUPPORTED_LIMIT = 5003;
  static final int CU_FILE_DRIVER_VERSION_MISMATCH = 5004;
  static final int CU_FILE_DRIVER_VERSION_READ_ERROR = 5005;
  static final int CU_FILE_DRIVER_CLOSING = 5006;
  static final int CU_FILE_PLATFORM_NOT_SUPPORTED = 5007;
  static final int CU_FILE_IO_NOT_SUPPORTED = 5008;
  static final int CU_FILE_DEVICE_NOT_SUPPORTED = 5009;
  static final int CU_FILE_NVFS_DRIVER_ERROR = 5010;
  static final int CU_FILE_CUDA_DRIVER_ERROR = 5011;
  static final int CU_FILE_CUDA_POINTER_INVALID = 5012;
  static final int CU_FILE_CUDA_MEMORY_TYPE_INVALID = 5013;
  static final int CU_FILE_CUDA_POINTER_RANGE_ERROR = 5014;
  static final int CU_FILE_CUDA_CONTEXT_MISMATCH = 5015;
  static final int CU_FILE_INVALID_MAPPING_SIZE = 5016;
  static final int CU_FILE_INVALID_MAPPING_RANGE = 5017;
  static final int CU_FILE_INVALID_FILE_TYPE = 5018;
  static final int CU_FILE_INVALID_FILE_OPEN_FLAG = 5019;
  static final int CU_FILE_DIO_NOT_SET = 5020;
  static final int CU_FILE_INVALID_VALUE = 5022;
  static final int CU_FILE_MEMORY_ALREADY_REGISTERED = 5023;
  static final int CU_FILE_MEMORY_NOT_REGISTERED = 5024;
  static final int CU_FILE_PERMISSION_DENIED = 5025;
  static final int CU_FILE_DRIVER_ALREADY_OPEN = 5026;
  static final int CU_FILE_HANDLE_NOT_REGISTERED = 5027;
  static final int CU_FILE_HANDLE_ALREADY_REGISTERED = 5028;
  static final int CU_FILE_DEVICE_NOT_FOUND = 5029;
  static final int CU_FILE_INTERNAL_ERROR = 5030;
  static final int CU_FILE_GETNEWFD_FAILED = 5031;
  static final int CU_FILE_NVFS_SETUP_ERROR = 5033;
  static final int CU_FILE_IO_DISABLED = 5034;
  static final int CU_FILE_BATCH_SUBMIT_FAILED = 5035;
  static final int CU_FILE_GPU_MEMORY_PINNING_FAILED = 5036;
  static final int CU_FILE_BATCH_FULL = 5037;
  static final int CU_FILE_ASYNC_NOT_SUPPORTED = 5038;
  static final int CU_FILE_INTERNAL_BATCH_SETUP_ERROR = 5039;
  static final int CU_FILE_INTERNAL_BATCH_SUBMIT_ERROR = 5040;
  static final int CU_FILE_INTERNAL_BATCH_GETSTATUS_ERROR = 5041;
  static final int CU_FILE_INTERNAL_BATCH_CANCEL_ERROR = 5042;
  static final int CU_FILE_NOMEM_ERROR = 5043;
  static final int CU_FILE_IO_ERROR = 5044;
  static final int CU_FILE_INTERNAL_BUF_REGISTER_ERROR = 5045;
  static final int CU_FILE_HASH_OPR_ERROR = 5046;
  static final int CU_FILE_INVALID_CONTEXT_ERROR = 5047;
  static final int CU_FILE_NVFS_INTERNAL_DRIVER_ERROR = 5048;
  static final int CU_FILE_BATCH_NOCOMPAT_ERROR = 5049;
  static final int CU_FILE_IO_MAX_ERROR = 5050;

  private static final Symbol cuFileBatchIODestroy = new Symbol(CuFile.LIBRARY, "cuFileBatchIODestroy");
  static void cuFileBatchIODestroy(Memory a0) {
    try (Pin p0 = a0.pin()) {
      cuFileBatchIODestroy.call(a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol cuFileBatchIOGetStatus = new Symbol(CuFile.LIBRARY, "cuFileBatchIOGetStatus");
  static long cuFileBatchIOGetStatus(Memory a0, int a1, Memory a2, Memory a3, Memory a4) {
    try (Pin p0 = a0.pin(); Pin p2 = a2.pin(); Pin p3 = a3.pin(); Pin p4 = a4.pin()) {
      return cuFileBatchIOGetStatus.call(a0.address(), a1, a2.address(), a3.address(), a4.address(), 0);
    }
  }

  private static final Symbol cuFileBatchIOSetUp = new Symbol(CuFile.LIBRARY, "cuFileBatchIOSetUp");
  static long cuFileBatchIOSetUp(Memory a0, int a1) {
    try (Pin p0 = a0.pin()) {
      return cuFileBatchIOSetUp.call(a0.address(), a1, 0, 0, 0, 0);
    }
  }

  private static final Symbol cuFileBatchIOSubmit = new Symbol(CuFile.LIBRARY, "cuFileBatchIOSubmit");
  static long cuFileBatchIOSubmit(Memory a0, int a1, Memory a2, int a3) {
    try (Pin p0 = a0.pin(); Pin p2 = a2.pin()) {
      return cuFileBatchIOSubmit.call(a0.address(), a1, a2.address(), a3, 0, 0);
    }
  }

  private static final Symbol cuFileBufDeregister = new Symbol(CuFile.LIBRARY, "cuFileBufDeregister");
  static long cuFileBufDeregister(Memory a0) {
    try (Pin p0 = a0.pin()) {
      return cuFileBufDeregister.call(a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol cuFileBufRegister = new Symbol(CuFile.LIBRARY, "cuFileBufRegister");
  static long cuFileBufRegister(Memory a0, long a1, int a2) {
    try (Pin p0 = a0.pin()) {
      return cuFileBufRegister.call(a0.address(), a1, a2, 0, 0, 0);
    }
  }

  private static final Symbol cuFileDriverGetProperties = new Symbol(CuFile.LIBRARY, "cuFileDriverGetProperties");
  static long cuFileDriverGetProperties(Memory a0) {
    try (Pin p0 = a0.pin()) {
      return cuFileDriverGetProperties.call(a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol cuFileDriverOpen = new Symbol(CuFile.LIBRARY, "cuFileDriverOpen");
  static long cuFileDriverOpen() {
    return cuFileDriverOpen.call(0, 0, 0, 0, 0, 0);
  }

  private static final Symbol cuFileGetStatsL3 = new Symbol(CuFile.LIBRARY, "cuFileGetStatsL3");
  static long cuFileGetStatsL3(Memory a0) {
    try (Pin p0 = a0.pin()) {
      return cuFileGetStatsL3.call(a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol cuFileGetStatsLevel = new Symbol(CuFile.LIBRARY, "cuFileGetStatsLevel");
  static long cuFileGetStatsLevel(Memory a0) {
    try (Pin p0 = a0.pin()) {
      return cuFileGetStatsLevel.call(a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol cuFileHandleDeregister = new Symbol(CuFile.LIBRARY, "cuFileHandleDeregister");
  static void cuFileHandleDeregister(Memory a0) {
    try (Pin p0 = a0.pin()) {
      cuFileHandleDeregister.call(a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol cuFileHandleRegister = new Symbol(CuFile.LIBRARY, "cuFileHandleRegister");
  static long cuFileHandleRegister(Memory a0, Memory a1) {
    try (Pin p0 = a0.pin(); Pin p1 = a1.pin()) {
      return cuFileHandleRegister.call(a0.address(), a1.address(), 0, 0, 0, 0);
    }
  }

  private static final Symbol cuFileRead = new Symbol(CuFile.LIBRARY, "cuFileRead");
  static long cuFileRead(Memory a0, Memory a1, long a2, long a3, long a4) throws io.sluice.internal.linux.ErrnoException {
    try (Pin p0 = a0.pin(); Pin p1 = a1.pin()) {
      return io.sluice.internal.linux.ErrnoCall.forLong(cuFileRead, a0.address(), a1.address(), a2, a3, a4, 0);
    }
  }

  private static final Symbol cuFileSetParameterSizeT = new Symbol(CuFile.LIBRARY, "cuFileSetParameterSizeT");
  static long cuFileSetParameterSizeT(int a0, long a1) {
    return cuFileSetParameterSizeT.call(a0, a1, 0, 0, 0, 0);
  }

  private static final Symbol cuFileSetStatsLevel = new Symbol(CuFile.LIBRARY, "cuFileSetStatsLevel");
  static long cuFileSetStatsLevel(int a0) {
    return cuFileSetStatsLevel.call(a0, 0, 0, 0, 0, 0);
  }

  private static final Symbol cuFileStatsStart = new Symbol(CuFile.LIBRARY, "cuFileStatsStart");
  static long cuFileStatsStart() {
    return cuFileStatsStart.call(0, 0, 0, 0, 0, 0);
  }

  private static final Symbol cuFileStatsStop = new Symbol(CuFile.LIBRARY, "cuFileStatsStop");
  static long cuFileStatsStop() {
    return cuFileStatsStop.call(0, 0, 0, 0, 0, 0);
  }
}
