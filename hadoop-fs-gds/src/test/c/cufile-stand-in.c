/* For tests alone: a cuFile that does what the real one cannot without a GPU. All its reads come
 * short. It has no batches and no statistics, unless it is built WITH_ALL.
 *
 * STAND_IN_CUFILE may name:
 *   dma      it has found storage that can write to a GPU
 *   direct   its statistics count reads as direct
 *   slow     its reads take long
 *   failing  its reads fail, with one of its own codes in errno */
#include <cufile.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const CUfileError_t OK;
static int level, started;
static CUfilePerGpuStats_t counts;

static int is(const char *trait) { return strstr(getenv("STAND_IN_CUFILE") ?: "", trait) != NULL; }

CUfileError_t cuFileDriverOpen(void) { return OK; }
CUfileError_t cuFileBufRegister(const void *base, size_t length, int flags) { return OK; }
CUfileError_t cuFileBufDeregister(const void *base) { return OK; }
void cuFileHandleDeregister(CUfileHandle_t handle) {}

CUfileError_t cuFileDriverGetProperties(CUfileDrvProps_t *properties) {
  *properties = (CUfileDrvProps_t){.nvfs.dstatusflags = is("dma") << CU_FILE_NVME_SUPPORTED};
  return OK;
}

CUfileError_t cuFileHandleRegister(CUfileHandle_t *handle, CUfileDescr_t *description) {
  *handle = (void *)(long)description->handle.fd;
  return OK;
}

ssize_t cuFileRead(CUfileHandle_t handle, void *base, size_t size, off_t offset, off_t skip) {
  if (is("failing")) {
    errno = CU_FILE_CUDA_MEMORY_TYPE_INVALID;
    return -1;
  }
  if (is("slow")) usleep(5000);
  if (level == 3 && started) ++*(is("direct") ? &counts.n_nvfs_reads : &counts.n_posix_reads);
  return pread((long)handle, (char *)base + skip, size < 8192 ? size : 8192, offset);
}

#ifdef WITH_ALL
CUfileError_t cuFileGetStatsLevel(int *result) { *result = level; return OK; }
CUfileError_t cuFileSetStatsLevel(int wanted) { level = wanted; return OK; }
CUfileError_t cuFileStatsStart(void) { started = 1; return OK; }
CUfileError_t cuFileStatsStop(void) { started = 0; return OK; }

CUfileError_t cuFileGetStatsL3(CUfileStatsLevel3_t *all) {
  *all = (CUfileStatsLevel3_t){.num_gpus = started, .per_gpu_stats = {counts}};
  return OK;
}

CUfileError_t cuFileSetParameterSizeT(CUFileSizeTConfigParameter_t parameter, size_t value) { return OK; }

CUfileError_t cuFileBatchIOSetUp(CUfileBatchHandle_t *batch, unsigned capacity) { return OK; }

CUfileError_t cuFileBatchIOSubmit(CUfileBatchHandle_t batch, unsigned count, CUfileIOParams_t *reads, unsigned flags) {
  return (CUfileError_t){CU_FILE_BATCH_SUBMIT_FAILED, CUDA_SUCCESS};
}
#endif
