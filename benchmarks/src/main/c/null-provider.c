// Stands in for libibverbs and librdmacm under VerbsLoop, and nowhere else. It walks each chain of
// requests as a provider would, moves no byte, and completes at once. One connection, one thread.
#include <infiniband/verbs.h>
#include <rdma/rdma_cma.h>
#include <stdlib.h>
#include <sys/eventfd.h>

#undef ibv_query_port
#undef ibv_reg_mr

enum { QUEUE = 1024 };
static uint64_t completions[QUEUE];
static unsigned posted, polled;

static int post_send(struct ibv_qp *qp, struct ibv_send_wr *request, struct ibv_send_wr **refused) {
  for (; request; request = request->next) {
    if (request->send_flags & IBV_SEND_SIGNALED) completions[posted++ % QUEUE] = request->wr_id;
  }
  return 0;
}

static int poll_cq(struct ibv_cq *cq, int entries, struct ibv_wc *completion) {
  if (polled == posted) return 0;
  completion->wr_id = completions[polled++ % QUEUE];
  completion->status = IBV_WC_SUCCESS;
  return 1;
}

static struct ibv_device device;
static struct ibv_context context = {.device = &device, .ops = {.post_send = post_send, .poll_cq = poll_cq}};
static struct ibv_qp qp;
static struct rdma_cm_id id = {.verbs = &context, .qp = &qp};
static struct rdma_event_channel events;
static struct ibv_comp_channel channel;
static struct ibv_pd domain;
static struct ibv_cq queue;
static struct ibv_mr region;

struct rdma_event_channel *rdma_create_event_channel(void) {
  events.fd = eventfd(0, 0);
  return &events;
}

struct ibv_comp_channel *ibv_create_comp_channel(struct ibv_context *on) {
  channel.fd = eventfd(0, 0);
  return &channel;
}

int rdma_create_id(struct rdma_event_channel *on, struct rdma_cm_id **made, void *own, enum rdma_port_space space) {
  *made = &id;
  return 0;
}

int ibv_query_device(struct ibv_context *on, struct ibv_device_attr *limits) {
  limits->max_qp_wr = limits->max_cqe = QUEUE;
  limits->max_qp_init_rd_atom = 16;
  return 0;
}

int ibv_query_port(struct ibv_context *on, uint8_t port, struct _compat_ibv_port_attr *limits) {
  ((struct ibv_port_attr *) limits)->max_msg_sz = 1 << 30;
  return 0;
}

struct ibv_pd *ibv_alloc_pd(struct ibv_context *on) { return &domain; }
struct ibv_mr *ibv_reg_mr(struct ibv_pd *in, void *start, size_t length, int access) { return &region; }
struct ibv_cq *ibv_create_cq(struct ibv_context *on, int entries, void *own, struct ibv_comp_channel *to, int vector) {
  return &queue;
}

int succeed(void) { return 0; }
#define SUCCEEDS(name) __asm__(".globl " #name "\n.type " #name ", @function\n.set " #name ", succeed");
SUCCEEDS(ibv_dealloc_pd) SUCCEEDS(ibv_dereg_mr) SUCCEEDS(ibv_destroy_comp_channel) SUCCEEDS(ibv_destroy_cq)
SUCCEEDS(rdma_accept) SUCCEEDS(rdma_bind_addr) SUCCEEDS(rdma_connect) SUCCEEDS(rdma_create_qp)
SUCCEEDS(rdma_destroy_event_channel) SUCCEEDS(rdma_destroy_id) SUCCEEDS(rdma_destroy_qp) SUCCEEDS(rdma_disconnect)
SUCCEEDS(rdma_get_cm_event) SUCCEEDS(rdma_listen) SUCCEEDS(rdma_resolve_addr) SUCCEEDS(rdma_resolve_route)
SUCCEEDS(rdma_set_option) 
