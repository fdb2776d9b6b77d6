// Preloaded, this makes every mount as slow and as limited as a remote one.
//
// MOUNT_LACKS may name "noreplace" and "links". The kernel itself then refuses those calls, as it
// does for NFS and FUSE, however the process came by their addresses.
//
// A source's name chooses a fault: the process dies before it unlinks "die-at-unlink" or renames
// "die-at-rename", and pauses before it renames "pause-at-rename", until it is continued.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

// Long enough for racing threads to meet, even on one core.
#define ROUND_TRIP_MICROS 3000

// Has a system call fail if its fifth argument, the flags, is at least `least_flags`.
static void refuse(int call, unsigned least_flags, int error) {
  struct sock_filter steps[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[4])),
      BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, least_flags, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter)) {
    perror("seccomp");
    _exit(1);
  }
}

__attribute__((constructor)) static void limit_the_mount(void) {
  const char *lacks = getenv("MOUNT_LACKS");
  if (strstr(lacks, "noreplace")) refuse(SYS_renameat2, 1, EINVAL);
  if (strstr(lacks, "links")) refuse(SYS_linkat, 0, EPERM);
}

int rename(const char *source, const char *target) {
  if (strstr(source, "die-at-rename")) raise(SIGKILL);
  if (strstr(source, "pause-at-rename")) raise(SIGSTOP);
  usleep(ROUND_TRIP_MICROS);
  return renameat(AT_FDCWD, source, AT_FDCWD, target);
}

int link(const char *source, const char *target) {
  int result = linkat(AT_FDCWD, source, AT_FDCWD, target, 0), error = errno;
  usleep(ROUND_TRIP_MICROS);
  errno = error;
  return result;
}

int unlink(const char *file) {
  if (strstr(file, "die-at-unlink")) raise(SIGKILL);
  return unlinkat(AT_FDCWD, file, 0);
}
