// The native half of JniCalls. It includes no header and links no library, so that a bare cross
// compiler builds it, and it loads beside any libc. The JVM's process has the five functions below.
void *dlopen(const char *, int);
void *dlsym(void *, const char *);
void *calloc(unsigned long, unsigned long);
void free(void *);
int *__errno_location(void);

// The JNI specification fixes these places in the table of functions.
typedef void *const *const *Env;
enum { SET_INT_ARRAY_REGION = 211, NEW_DIRECT_BYTE_BUFFER = 229 };

// Variadic, so that open and fcntl are called as they expect. Other functions cannot tell.
typedef long Function(long, ...);

#define METHOD(name) Java_io_sluice_internal_ffi_JniCalls_##name

long METHOD(root)(Env env, void *type, int index) {
  void *const roots[] = {dlopen, dlsym, calloc, free};
  return (long) roots[index];
}

long METHOD(call)(Env env, void *self, Function *function, long a, long b, long c, long d, long e, long f) {
  return function(a, b, c, d, e, f);
}

long METHOD(callForErrno)(Env env, void *self, Function *function, long a, long b, long c, long d, long e, long f,
                          void *array) {
  long result = function(a, b, c, d, e, f);
  int error = *__errno_location();
  ((void (*)(Env, void *, int, int, int *)) (*env)[SET_INT_ARRAY_REGION])(env, array, 0, 1, &error);
  return result;
}

void *METHOD(view)(Env env, void *self, void *address, int length) {
  return ((void *(*) (Env, void *, long) ) (*env)[NEW_DIRECT_BYTE_BUFFER])(env, address, length);
}
