/* Preloaded beside the stand-in driver, which the real cuFile must not find. cuFile then takes the
 * stand-in's device memory for the host memory that it is. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>

void *dlopen(const char *name, int flags) {
  void *(*real)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");
  Dl_info caller;
  int by_cufile = dladdr(__builtin_return_address(0), &caller) && strstr(caller.dli_fname, "libcufile");
  return real(by_cufile && name && strstr(name, "libcuda.so") ? "/no/libcuda.so" : name, flags);
}
