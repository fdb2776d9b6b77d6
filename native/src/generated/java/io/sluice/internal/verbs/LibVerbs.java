// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class LibVerbs {
  static final int AF_INET = 2;
  static final int AF_INET6 = 10;
  static final int IBV_ACCESS_LOCAL_WRITE = 1;
  static final int IBV_ACCESS_RELAXED_ORDERING = 1048576;
  static final int IBV_ACCESS_REMOTE_READ = 4;
  static final int IBV_ACCESS_REMOTE_WRITE = 2;
  static final int IBV_EVENT_CQ_ERR = 0;
  static final int IBV_EVENT_DEVICE_FATAL = 8;
  static final int IBV_EVENT_GID_CHANGE = 18;
  static final int IBV_EVENT_PORT_ERR = 10;
  static final int IBV_EVENT_QP_ACCESS_ERR = 3;
  static final int IBV_EVENT_QP_FATAL = 1;
  static final int IBV_EVENT_QP_REQ_ERR = 2;
  static final int IBV_LINK_LAYER_ETHERNET = 2;
  static final int IBV_PORT_ACTIVE = 4;
  static final int IBV_QPS_ERR = 6;
  static final int IBV_QPS_RTS = 3;
  static final int IBV_QPT_RC = 2;
  static final int IBV_QPT_UD = 4;
  static final int IBV_QP_AV = 128;
  static final int IBV_QP_CAP = 524288;
  static final int IBV_QP_MAX_DEST_RD_ATOMIC = 131072;
  static final int IBV_QP_MAX_QP_RD_ATOMIC = 8192;
  static final int IBV_QP_PATH_MTU = 256;
  static final int IBV_QP_RETRY_CNT = 1024;
  static final int IBV_QP_STATE = 1;
  static final int IBV_QP_TIMEOUT = 512;
  static final int IBV_SEND_SIGNALED = 2;
  static final int IBV_TRANSPORT_IWARP = 1;
  static final int IBV_WC_SUCCESS = 0;
  static final int IBV_WR_RDMA_READ = 4;
  static final int IBV_WR_SEND = 2;
  static final int RDMA_CM_EVENT_ADDR_RESOLVED = 0;
  static final int RDMA_CM_EVENT_CONNECT_REQUEST = 4;
  static final int RDMA_CM_EVENT_DEVICE_REMOVAL = 11;
  static final int RDMA_CM_EVENT_ESTABLISHED = 9;
  static final int RDMA_CM_EVENT_ROUTE_RESOLVED = 2;
  static final int RDMA_OPTION_ID = 0;
  static final int RDMA_OPTION_ID_ACK_TIMEOUT = 3;
  static final int RDMA_OPTION_ID_TOS = 0;
  static final int RDMA_PS_TCP = 262;
  static final int RDMA_PS_UDP = 273;

  private static final Symbol dup2 = new Symbol(RdmaCore.LIBRARY, "dup2");
  static int dup2(int a0, int a1) throws io.sluice.internal.linux.ErrnoException {
    return io.sluice.internal.linux.ErrnoCall.forInt(dup2, a0, a1, 0, 0, 0, 0);
  }

  private static final Symbol ibv_ack_async_event = new Symbol(RdmaCore.LIBRARY, "ibv_ack_async_event");
  static void ibv_ack_async_event(Memory a0) {
    try (Pin p0 = a0.pin()) {
      ibv_ack_async_event.call(a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol ibv_ack_cq_events = new Symbol(RdmaCore.LIBRARY, "ibv_ack_cq_events");
  static void ibv_ack_cq_events(Memory a0, int a1) {
    try (Pin p0 = a0.pin()) {
      ibv_ack_cq_events.call(a0.address(), a1, 0, 0, 0, 0);
    }
  }

  private static final Symbol ibv_alloc_pd = new Symbol(RdmaCore.LIBRARY, "ibv_alloc_pd");
  static Memory ibv_alloc_pd(Memory a0) throws io.sluice.internal.linux.ErrnoException {
    try (Pin p0 = a0.pin()) {
      return io.sluice.internal.linux.ErrnoCall.forMemory(ibv_alloc_pd, a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol ibv_close_device = new Symbol(RdmaCore.LIBRARY, "ibv_close_device");
  static int ibv_close_device(Memory a0) {
    try (Pin p0 = a0.pin()) {
      return (int) ibv_close_device.call(a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol ibv_create_ah = new Symbol(RdmaCore.LIBRARY, "ibv_create_ah");
  static Memory ibv_create_ah(Memory a0, Memory a1) throws io.sluice.internal.linux.ErrnoException {
    try (Pin p0 = a0.pin(); Pin p1 = a1.pin()) {
      return io.sluice.internal.linux.ErrnoCall.forMemory(ibv_create_ah, a0.address(), a1.address(), 0, 0, 0, 0);
    }
  }

  private static final Symbol ibv_create_comp_channel = new Symbol(RdmaCore.LIBRARY, "ibv_create_comp_channel");
  static Memory ibv_create_comp_channel(Memory a0) throws io.sluice.internal.linux.ErrnoException {
    try (Pin p0 = a0.pin()) {
      return io.sluice.internal.linux.ErrnoCall.forMemory(ibv_create_comp_channel, a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol ibv_create_cq = new Symbol(RdmaCore.LIBRARY, "ibv_create_cq");
  static Memory ibv_create_cq(Memory a0, int a1, Memory a2, Memory a3, int a4) throws io.sluice.internal.linux.ErrnoException {
    try (Pin p0 = a0.pin(); Pin p2 = a2.pin(); Pin p3 = a3.pin()) {
      return io.sluice.internal.linux.ErrnoCall.forMemory(ibv_create_cq, a0.address(), a1, a2.address(), a3.address(), a4, 0);
    }
  }

  private static final Symbol ibv_dealloc_pd = new Symbol(RdmaCore.LIBRARY, "ibv_dealloc_pd");
  static int ibv_dealloc_pd(Memory a0) {
    try (Pin p0 = a0.pin()) {
      return (int) ibv_dealloc_pd.call(a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol ibv_dereg_mr = new Symbol(RdmaCore.LIBRARY, "ibv_dereg_mr");
  static int ibv_dereg_mr(Memory a0) {
    try (Pin p0 = a0.pin()) {
      return (int) ibv_dereg_mr.call(a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol ibv_destroy_ah = new Symbol(RdmaCore.LIBRARY, "ibv_destroy_ah");
  static int ibv_destroy_ah(Memory a0) {
    try (Pin p0 = a0.pin()) {
      return (int) ibv_destroy_ah.call(a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol ibv_destroy_comp_channel = new Symbol(RdmaCore.LIBRARY, "ibv_destroy_comp_channel");
  static int ibv_destroy_comp_channel(Memory a0) {
    try (Pin p0 = a0.pin()) {
      return (int) ibv_destroy_comp_channel.call(a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol ibv_destroy_cq = new Symbol(RdmaCore.LIBRARY, "ibv_destroy_cq");
  static int ibv_destroy_cq(Memory a0) {
    try (Pin p0 = a0.pin()) {
      return (int) ibv_destroy_cq.call(a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol ibv_event_type_str = new Symbol(RdmaCore.LIBRARY, "ibv_event_type_str");
  static Memory ibv_event_type_str(int a0) {
    return Memory.at(ibv_event_type_str.call(a0, 0, 0, 0, 0, 0));
  }

  private static final Symbol ibv_free_device_list = new Symbol(RdmaCore.LIBRARY, "ibv_free_device_list");
  static void ibv_free_device_list(Memory a0) {
    try (Pin p0 = a0.pin()) {
      ibv_free_device_list.call(a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol ibv_get_async_event = new Symbol(RdmaCore.LIBRARY, "ibv_get_async_event");
  static int ibv_get_async_event(Memory a0, Memory a1) {
    try (Pin p0 = a0.pin(); Pin p1 = a1.pin()) {
      return (int) ibv_get_async_event.call(a0.address(), a1.address(), 0, 0, 0, 0);
    }
  }

  private static final Symbol ibv_get_cq_event = new Symbol(RdmaCore.LIBRARY, "ibv_get_cq_event");
  static int ibv_get_cq_event(Memory a0, Memory a1, Memory a2) {
    try (Pin p0 = a0.pin(); Pin p1 = a1.pin(); Pin p2 = a2.pin()) {
      return (int) ibv_get_cq_event.call(a0.address(), a1.address(), a2.address(), 0, 0, 0);
    }
  }

  private static final Symbol ibv_get_device_list = new Symbol(RdmaCore.LIBRARY, "ibv_get_device_list");
  static Memory ibv_get_device_list(Memory a0) {
    try (Pin p0 = a0.pin()) {
      return Memory.at(ibv_get_device_list.call(a0.address(), 0, 0, 0, 0, 0));
    }
  }

  private static final Symbol ibv_get_device_name = new Symbol(RdmaCore.LIBRARY, "ibv_get_device_name");
  static Memory ibv_get_device_name(Memory a0) {
    try (Pin p0 = a0.pin()) {
      return Memory.at(ibv_get_device_name.call(a0.address(), 0, 0, 0, 0, 0));
    }
  }

  private static final Symbol ibv_open_device = new Symbol(RdmaCore.LIBRARY, "ibv_open_device");
  static Memory ibv_open_device(Memory a0) throws io.sluice.internal.linux.ErrnoException {
    try (Pin p0 = a0.pin()) {
      return io.sluice.internal.linux.ErrnoCall.forMemory(ibv_open_device, a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol ibv_query_device = new Symbol(RdmaCore.LIBRARY, "ibv_query_device");
  static int ibv_query_device(Memory a0, Memory a1) {
    try (Pin p0 = a0.pin(); Pin p1 = a1.pin()) {
      return (int) ibv_query_device.call(a0.address(), a1.address(), 0, 0, 0, 0);
    }
  }

  private static final Symbol ibv_query_port = new Symbol(RdmaCore.LIBRARY, "ibv_query_port");
  static int ibv_query_port(Memory a0, byte a1, Memory a2) {
    try (Pin p0 = a0.pin(); Pin p2 = a2.pin()) {
      return (int) ibv_query_port.call(a0.address(), a1 & 0xff, a2.address(), 0, 0, 0);
    }
  }

  private static final Symbol ibv_query_qp = new Symbol(RdmaCore.LIBRARY, "ibv_query_qp");
  static int ibv_query_qp(Memory a0, Memory a1, int a2, Memory a3) {
    try (Pin p0 = a0.pin(); Pin p1 = a1.pin(); Pin p3 = a3.pin()) {
      return (int) ibv_query_qp.call(a0.address(), a1.address(), a2, a3.address(), 0, 0);
    }
  }

  private static final Symbol ibv_reg_mr = new Symbol(RdmaCore.LIBRARY, "ibv_reg_mr");
  static Memory ibv_reg_mr(Memory a0, Memory a1, long a2, int a3) throws io.sluice.internal.linux.ErrnoException {
    try (Pin p0 = a0.pin(); Pin p1 = a1.pin()) {
      return io.sluice.internal.linux.ErrnoCall.forMemory(ibv_reg_mr, a0.address(), a1.address(), a2, a3, 0, 0);
    }
  }

  private static final Symbol ibv_wc_status_str = new Symbol(RdmaCore.LIBRARY, "ibv_wc_status_str");
  static Memory ibv_wc_status_str(int a0) {
    return Memory.at(ibv_wc_status_str.call(a0, 0, 0, 0, 0, 0));
  }

  private static final Symbol rdma_accept = new Symbol(RdmaCore.LIBRARY, "rdma_accept");
  static int rdma_accept(Memory a0, Memory a1) throws io.sluice.internal.linux.ErrnoException {
    try (Pin p0 = a0.pin(); Pin p1 = a1.pin()) {
      return io.sluice.internal.linux.ErrnoCall.forInt(rdma_accept, a0.address(), a1.address(), 0, 0, 0, 0);
    }
  }

  private static final Symbol rdma_ack_cm_event = new Symbol(RdmaCore.LIBRARY, "rdma_ack_cm_event");
  static int rdma_ack_cm_event(Memory a0) {
    try (Pin p0 = a0.pin()) {
      return (int) rdma_ack_cm_event.call(a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol rdma_bind_addr = new Symbol(RdmaCore.LIBRARY, "rdma_bind_addr");
  static int rdma_bind_addr(Memory a0, Memory a1) throws io.sluice.internal.linux.ErrnoException {
    try (Pin p0 = a0.pin(); Pin p1 = a1.pin()) {
      return io.sluice.internal.linux.ErrnoCall.forInt(rdma_bind_addr, a0.address(), a1.address(), 0, 0, 0, 0);
    }
  }

  private static final Symbol rdma_connect = new Symbol(RdmaCore.LIBRARY, "rdma_connect");
  static int rdma_connect(Memory a0, Memory a1) throws io.sluice.internal.linux.ErrnoException {
    try (Pin p0 = a0.pin(); Pin p1 = a1.pin()) {
      return io.sluice.internal.linux.ErrnoCall.forInt(rdma_connect, a0.address(), a1.address(), 0, 0, 0, 0);
    }
  }

  private static final Symbol rdma_create_event_channel = new Symbol(RdmaCore.LIBRARY, "rdma_create_event_channel");
  static Memory rdma_create_event_channel() throws io.sluice.internal.linux.ErrnoException {
    return io.sluice.internal.linux.ErrnoCall.forMemory(rdma_create_event_channel, 0, 0, 0, 0, 0, 0);
  }

  private static final Symbol rdma_create_id = new Symbol(RdmaCore.LIBRARY, "rdma_create_id");
  static int rdma_create_id(Memory a0, Memory a1, Memory a2, int a3) throws io.sluice.internal.linux.ErrnoException {
    try (Pin p0 = a0.pin(); Pin p1 = a1.pin(); Pin p2 = a2.pin()) {
      return io.sluice.internal.linux.ErrnoCall.forInt(rdma_create_id, a0.address(), a1.address(), a2.address(), a3, 0, 0);
    }
  }

  private static final Symbol rdma_create_qp = new Symbol(RdmaCore.LIBRARY, "rdma_create_qp");
  static int rdma_create_qp(Memory a0, Memory a1, Memory a2) throws io.sluice.internal.linux.ErrnoException {
    try (Pin p0 = a0.pin(); Pin p1 = a1.pin(); Pin p2 = a2.pin()) {
      return io.sluice.internal.linux.ErrnoCall.forInt(rdma_create_qp, a0.address(), a1.address(), a2.address(), 0, 0, 0);
    }
  }

  private static final Symbol rdma_destroy_event_channel = new Symbol(RdmaCore.LIBRARY, "rdma_destroy_event_channel");
  static void rdma_destroy_event_channel(Memory a0) {
    try (Pin p0 = a0.pin()) {
      rdma_destroy_event_channel.call(a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol rdma_destroy_id = new Symbol(RdmaCore.LIBRARY, "rdma_destroy_id");
  static int rdma_destroy_id(Memory a0) {
    try (Pin p0 = a0.pin()) {
      return (int) rdma_destroy_id.call(a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol rdma_destroy_qp = new Symbol(RdmaCore.LIBRARY, "rdma_destroy_qp");
  static void rdma_destroy_qp(Memory a0) {
    try (Pin p0 = a0.pin()) {
      rdma_destroy_qp.call(a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol rdma_disconnect = new Symbol(RdmaCore.LIBRARY, "rdma_disconnect");
  static int rdma_disconnect(Memory a0) {
    try (Pin p0 = a0.pin()) {
      return (int) rdma_disconnect.call(a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol rdma_event_str = new Symbol(RdmaCore.LIBRARY, "rdma_event_str");
  static Memory rdma_event_str(int a0) {
    return Memory.at(rdma_event_str.call(a0, 0, 0, 0, 0, 0));
  }

  private static final Symbol rdma_get_cm_event = new Symbol(RdmaCore.LIBRARY, "rdma_get_cm_event");
  static int rdma_get_cm_event(Memory a0, Memory a1) throws io.sluice.internal.linux.ErrnoException {
    try (Pin p0 = a0.pin(); Pin p1 = a1.pin()) {
      return io.sluice.internal.linux.ErrnoCall.forInt(rdma_get_cm_event, a0.address(), a1.address(), 0, 0, 0, 0);
    }
  }

  private static final Symbol rdma_get_src_port = new Symbol(RdmaCore.LIBRARY, "rdma_get_src_port");
  static short rdma_get_src_port(Memory a0) {
    try (Pin p0 = a0.pin()) {
      return (short) rdma_get_src_port.call(a0.address(), 0, 0, 0, 0, 0);
    }
  }

  private static final Symbol rdma_listen = new Symbol(RdmaCore.LIBRARY, "rdma_listen");
  static int rdma_listen(Memory a0, int a1) throws io.sluice.internal.linux.ErrnoException {
    try (Pin p0 = a0.pin()) {
      return io.sluice.internal.linux.ErrnoCall.forInt(rdma_listen, a0.address(), a1, 0, 0, 0, 0);
    }
  }

  private static final Symbol rdma_reject = new Symbol(RdmaCore.LIBRARY, "rdma_reject");
  static int rdma_reject(Memory a0, Memory a1, byte a2) {
    try (Pin p0 = a0.pin(); Pin p1 = a1.pin()) {
      return (int) rdma_reject.call(a0.address(), a1.address(), a2 & 0xff, 0, 0, 0);
    }
  }

  private static final Symbol rdma_resolve_addr = new Symbol(RdmaCore.LIBRARY, "rdma_resolve_addr");
  static int rdma_resolve_addr(Memory a0, Memory a1, Memory a2, int a3) throws io.sluice.internal.linux.ErrnoException {
    try (Pin p0 = a0.pin(); Pin p1 = a1.pin(); Pin p2 = a2.pin()) {
      return io.sluice.internal.linux.ErrnoCall.forInt(rdma_resolve_addr, a0.address(), a1.address(), a2.address(), a3, 0, 0);
    }
  }

  private static final Symbol rdma_resolve_route = new Symbol(RdmaCore.LIBRARY, "rdma_resolve_route");
  static int rdma_resolve_route(Memory a0, int a1) throws io.sluice.internal.linux.ErrnoException {
    try (Pin p0 = a0.pin()) {
      return io.sluice.internal.linux.ErrnoCall.forInt(rdma_resolve_route, a0.address(), a1, 0, 0, 0, 0);
    }
  }

  private static final Symbol rdma_set_option = new Symbol(RdmaCore.LIBRARY, "rdma_set_option");
  static int rdma_set_option(Memory a0, int a1, int a2, Memory a3, long a4) throws io.sluice.internal.linux.ErrnoException {
    try (Pin p0 = a0.pin(); Pin p3 = a3.pin()) {
      return io.sluice.internal.linux.ErrnoCall.forInt(rdma_set_option, a0.address(), a1, a2, a3.address(), a4, 0);
    }
  }
}
