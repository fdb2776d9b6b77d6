/* Preloaded by the tests. cuFile hangs where /proc/modules is missing, as it is in sandboxes and on
 * kernels without modules; this shows an empty one there. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *substitute(const char *path) {
  int missing = strcmp(path, "/proc/modules") == 0 && faccessat(AT_FDCWD, path, F_OK, 0) != 0;
  return missing ? "/dev/null" : path;
}

/* How cuFile's C++ streams open it. */
FILE *fopen64(const char *path, const char *mode) {
  FILE *(*real)(const char *, const char *) = dlsym(RTLD_NEXT, "fopen64");
  return real(substitute(path), mode);
}

/* The same under conda-forge's C++ library, which its Javas load. */
FILE *fopen(const char *path, const char *mode) {
  return fopen64(path, mode);
}

/* How Java asks whether it exists. */
int access(const char *path, int mode) {
  return faccessat(AT_FDCWD, substitute(path), mode, 0);
}
