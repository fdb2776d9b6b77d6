// Preloaded, it makes a device answer as some adapters do. The file that QUIRK_FILE names says how.
// Java finds verbs by dlsym, past any preloading, so this replaces the calls beneath them.
#include <dlfcn.h>
#include <errno.h>
#include <infiniband/verbs.h>
#include <rdma/rdma_user_cm.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define REAL(name) ((typeof(&name)) dlsym(dlopen("libibverbs.so.1", RTLD_LAZY), #name))

static int has(const char *quirk) {
  char chosen[64] = "";
  FILE *file = fopen(getenv("QUIRK_FILE"), "r");
  if (!file) abort();
  int same = fgets(chosen, sizeof chosen, file) && !strcmp(chosen, quirk);
  fclose(file);
  return same;
}

int ibv_cmd_query_qp(struct ibv_qp *qp, struct ibv_qp_attr *state, int mask, struct ibv_qp_init_attr *initial,
                     void *command, size_t size) {
  if (has("refuses ibv_query_qp")) return EOPNOTSUPP;
  int result = REAL(ibv_cmd_query_qp)(qp, state, mask, initial, command, size);
  if (has("leaves max_rd_atomic at 0")) state->max_rd_atomic = 0;
  if (has("leaves max_send_wr at 0")) state->cap.max_send_wr = 0;
  return result;
}

int ibv_cmd_query_port(struct ibv_context *context, uint8_t number, struct ibv_port_attr *port, void *command,
                       size_t size) {
  if (has("refuses ibv_query_port on rxe0") && !strcmp(context->device->name, "rxe0")) return EIO;
  int result = REAL(ibv_cmd_query_port)(context, number, port, command, size);
  if (has("leaves max_msg_sz at 0")) port->max_msg_sz = 0;
  if (has("is InfiniBand")) port->link_layer = IBV_LINK_LAYER_INFINIBAND;
  return result;
}

ssize_t write(int descriptor, const void *bytes, size_t size) {
  const struct {
    struct rdma_ucm_cmd_hdr header;
    struct rdma_ucm_set_option option;
  } *command = bytes;
  if (size == sizeof *command && command->header.cmd == RDMA_USER_CM_CMD_SET_OPTION &&
      command->option.optname == RDMA_OPTION_ID_ACK_TIMEOUT && has("refuses the ACK timeout")) {
    errno = ENOSYS;
    return -1;
  }
  return syscall(SYS_write, descriptor, bytes, size);
}
