/* For tests alone: a cuFile from before batches and statistics, all of whose reads come short. */
#include <cufile.h>
#include <unistd.h>

static const CUfileError_t OK;

CUfileError_t cuFileDriverOpen(void) { return OK; }
CUfileError_t cuFileBufRegister(const void *base, size_t length, int flags) { return OK; }
CUfileError_t cuFileBufDeregister(const void *base) { return OK; }
void cuFileHandleDeregister(CUfileHandle_t handle) {}

CUfileError_t cuFileHandleRegister(CUfileHandle_t *handle, CUfileDescr_t *description) {
  *handle = (void *)(long)description->handle.fd;
  return OK;
}

ssize_t cuFileRead(CUfileHandle_t handle, void *base, size_t size, off_t offset, off_t skip) {
  return pread((long)handle, (char *)base + skip, size < 8192 ? size : 8192, offset);
}

#ifdef WITH_FAILING_BATCHES
CUfileError_t cuFileBatchIOSetUp(CUfileBatchHandle_t *batch, unsigned capacity) { return OK; }

CUfileError_t cuFileBatchIOSubmit(CUfileBatchHandle_t batch, unsigned count, CUfileIOParams_t *reads, unsigned flags) {
  return (CUfileError_t){CU_FILE_BATCH_SUBMIT_FAILED, CUDA_SUCCESS};
}
#endif
