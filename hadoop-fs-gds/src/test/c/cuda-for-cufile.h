/* The part of cuda-stand-in.c that only the real cuFile calls. */

CUresult cuDriverGetVersion(int *version) { *version = CUDA_VERSION; return CUDA_SUCCESS; }
CUresult cuDeviceGetCount(int *count) { *count = 2; return CUDA_SUCCESS; }
CUresult cuDeviceGetUuid(CUuuid *id, CUdevice device) { memset(id, device + 1, sizeof *id); return CUDA_SUCCESS; }
CUresult cuDevicePrimaryCtxRelease(CUdevice device) { return CUDA_SUCCESS; }
CUresult cuCtxGetDevice(CUdevice *device) { IN_CONTEXT; *device = 0; return CUDA_SUCCESS; }
CUresult cuCtxGetStreamPriorityRange(int *least, int *most) { *least = *most = 0; return CUDA_SUCCESS; }
CUresult cuStreamCreateWithPriority(CUstream *stream, unsigned flags, int priority) { return create_stream(stream, 0); }
CUresult cuMemAllocHost(void **address, size_t size) { return allocate(address, size, 0, 0); }
CUresult cuMemHostRegister(void *address, size_t size, unsigned flags) { IN_CONTEXT; return note(address, size, 0, 0); }
CUresult cuMemHostUnregister(void *address) { return release(address, 0); }
CUresult cuPointerSetAttribute(const void *value, CUpointer_attribute name, CUdeviceptr address) { return CUDA_SUCCESS; }

CUresult cuMemHostGetDevicePointer(CUdeviceptr *mapped, void *address, unsigned flags) {
  *mapped = (CUdeviceptr)address;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetPCIBusId(char *text, int length, CUdevice device) {
  snprintf(text, length, "0000:%02x:00.0", device);
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute name, CUdevice device) {
  *value = name == CU_DEVICE_ATTRIBUTE_PCI_BUS_ID ? device : name == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR ? 9 : 0;
  return CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent(CUcontext context) {
  if (depth == sizeof below / sizeof *below) return CUDA_ERROR_OUT_OF_MEMORY;
  below[depth++] = current;
  return cuCtxSetCurrent(context);
}

CUresult cuCtxPopCurrent(CUcontext *context) {
  if (context) *context = current;
  return cuCtxSetCurrent(depth ? below[--depth] : NULL);
}

CUresult cuCtxCreate_v2(CUcontext *context, unsigned flags, CUdevice device) {
  CUresult result = cuDevicePrimaryCtxRetain(context, device);
  return result ? result : cuCtxPushCurrent(*context);
}

CUresult cuCtxDestroy(CUcontext context) { return cuCtxPopCurrent(NULL); }

CUresult cuPointerGetAttribute(void *value, CUpointer_attribute name, CUdeviceptr address) {
  LOCKED;
  struct allocation *a = find((void *)address, 1, 1) ?: find((void *)address, 1, 0);
  if (!a) return CUDA_ERROR_INVALID_VALUE;
  switch (name) {
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE: *(int *)value = a->on_device ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_HOST; break;
    case CU_POINTER_ATTRIBUTE_CONTEXT: *(void **)value = &default_stream; break;
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR: *(void **)value = a->base; break;
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE: *(size_t *)value = a->size; break;
    case CU_POINTER_ATTRIBUTE_BUFFER_ID: *(unsigned long long *)value = (unsigned long long)a->base; break;
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
    case CU_POINTER_ATTRIBUTE_IS_MANAGED: *(int *)value = 0; break;
    default: return CUDA_ERROR_NOT_SUPPORTED;
  }
  return CUDA_SUCCESS;
}

/* Unlike the single one, it leaves out what it does not know. */
CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *names, void **values, CUdeviceptr address) {
  for (unsigned i = 0; i < count; i++) cuPointerGetAttribute(values[i], names[i], address);
  return CUDA_SUCCESS;
}

/* cuFile refuses a driver that lacks any of these, though it can read without them. */
#define REFUSED(name) CUresult refused_##name(void) __asm__(#name); \
  CUresult refused_##name(void) { return CUDA_ERROR_NOT_SUPPORTED; }
REFUSED(cuCtxEnablePeerAccess) REFUSED(cuDeviceCanAccessPeer) REFUSED(cuEventElapsedTime) REFUSED(cuEventSynchronize)
REFUSED(cuGetExportTable) REFUSED(cuIpcCloseMemHandle) REFUSED(cuIpcGetEventHandle) REFUSED(cuIpcGetMemHandle)
REFUSED(cuIpcOpenEventHandle) REFUSED(cuIpcOpenMemHandle_v2) REFUSED(cuLaunchHostFunc) REFUSED(cuMemAllocManaged)
REFUSED(cuMemGetHandleForAddressRange) REFUSED(cuMemcpy) REFUSED(cuMemcpyAsync) REFUSED(cuMemcpyDtoH_v2)
REFUSED(cuMemcpyHtoD_v2) REFUSED(cuMemcpyPeer) REFUSED(cuMemcpyPeerAsync) REFUSED(cuMemsetD8Async) REFUSED(cuMemsetD8_v2)
REFUSED(cuStreamWaitEvent) REFUSED(cuStreamWaitValue32) REFUSED(cuStreamWaitValue32_v2) REFUSED(cuStreamWriteValue32)
REFUSED(cuStreamWriteValue32_v2)
