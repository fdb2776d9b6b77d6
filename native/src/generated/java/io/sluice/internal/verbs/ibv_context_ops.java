// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class ibv_context_ops {
  static final long SIZE = 256;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long _compat_query_device$offset = 0;
  static Memory _compat_query_device(Memory struct) { return struct.getPointer(_compat_query_device$offset); }
  static void _compat_query_device(Memory struct, Memory value) { struct.setPointer(_compat_query_device$offset, value); }
  static final class _compat_query_device {
    static int invoke(Memory function, Memory a0, Memory a1) {
      try (Pin p0 = a0.pin(); Pin p1 = a1.pin()) {
        return (int) Symbol.call(function, a0.address(), a1.address(), 0, 0, 0, 0);
      }
    }
  }

  static final long _compat_query_port$offset = 8;
  static Memory _compat_query_port(Memory struct) { return struct.getPointer(_compat_query_port$offset); }
  static void _compat_query_port(Memory struct, Memory value) { struct.setPointer(_compat_query_port$offset, value); }
  static final class _compat_query_port {
    static int invoke(Memory function, Memory a0, byte a1, Memory a2) {
      try (Pin p0 = a0.pin(); Pin p2 = a2.pin()) {
        return (int) Symbol.call(function, a0.address(), a1 & 0xff, a2.address(), 0, 0, 0);
      }
    }
  }

  static final long _compat_alloc_pd$offset = 16;
  static Memory _compat_alloc_pd(Memory struct) { return struct.getPointer(_compat_alloc_pd$offset); }
  static void _compat_alloc_pd(Memory struct, Memory value) { struct.setPointer(_compat_alloc_pd$offset, value); }
  static final class _compat_alloc_pd {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long _compat_dealloc_pd$offset = 24;
  static Memory _compat_dealloc_pd(Memory struct) { return struct.getPointer(_compat_dealloc_pd$offset); }
  static void _compat_dealloc_pd(Memory struct, Memory value) { struct.setPointer(_compat_dealloc_pd$offset, value); }
  static final class _compat_dealloc_pd {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long _compat_reg_mr$offset = 32;
  static Memory _compat_reg_mr(Memory struct) { return struct.getPointer(_compat_reg_mr$offset); }
  static void _compat_reg_mr(Memory struct, Memory value) { struct.setPointer(_compat_reg_mr$offset, value); }
  static final class _compat_reg_mr {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long _compat_rereg_mr$offset = 40;
  static Memory _compat_rereg_mr(Memory struct) { return struct.getPointer(_compat_rereg_mr$offset); }
  static void _compat_rereg_mr(Memory struct, Memory value) { struct.setPointer(_compat_rereg_mr$offset, value); }
  static final class _compat_rereg_mr {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long _compat_dereg_mr$offset = 48;
  static Memory _compat_dereg_mr(Memory struct) { return struct.getPointer(_compat_dereg_mr$offset); }
  static void _compat_dereg_mr(Memory struct, Memory value) { struct.setPointer(_compat_dereg_mr$offset, value); }
  static final class _compat_dereg_mr {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long alloc_mw$offset = 56;
  static Memory alloc_mw(Memory struct) { return struct.getPointer(alloc_mw$offset); }
  static void alloc_mw(Memory struct, Memory value) { struct.setPointer(alloc_mw$offset, value); }
  static final class alloc_mw {
    static Memory invoke(Memory function, Memory a0, int a1) {
      try (Pin p0 = a0.pin()) {
        return Memory.at(Symbol.call(function, a0.address(), a1, 0, 0, 0, 0));
      }
    }
  }

  static final long bind_mw$offset = 64;
  static Memory bind_mw(Memory struct) { return struct.getPointer(bind_mw$offset); }
  static void bind_mw(Memory struct, Memory value) { struct.setPointer(bind_mw$offset, value); }
  static final class bind_mw {
    static int invoke(Memory function, Memory a0, Memory a1, Memory a2) {
      try (Pin p0 = a0.pin(); Pin p1 = a1.pin(); Pin p2 = a2.pin()) {
        return (int) Symbol.call(function, a0.address(), a1.address(), a2.address(), 0, 0, 0);
      }
    }
  }

  static final long dealloc_mw$offset = 72;
  static Memory dealloc_mw(Memory struct) { return struct.getPointer(dealloc_mw$offset); }
  static void dealloc_mw(Memory struct, Memory value) { struct.setPointer(dealloc_mw$offset, value); }
  static final class dealloc_mw {
    static int invoke(Memory function, Memory a0) {
      try (Pin p0 = a0.pin()) {
        return (int) Symbol.call(function, a0.address(), 0, 0, 0, 0, 0);
      }
    }
  }

  static final long _compat_create_cq$offset = 80;
  static Memory _compat_create_cq(Memory struct) { return struct.getPointer(_compat_create_cq$offset); }
  static void _compat_create_cq(Memory struct, Memory value) { struct.setPointer(_compat_create_cq$offset, value); }
  static final class _compat_create_cq {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long poll_cq$offset = 88;
  static Memory poll_cq(Memory struct) { return struct.getPointer(poll_cq$offset); }
  static void poll_cq(Memory struct, Memory value) { struct.setPointer(poll_cq$offset, value); }
  static final class poll_cq {
    static int invoke(Memory function, Memory a0, int a1, Memory a2) {
      try (Pin p0 = a0.pin(); Pin p2 = a2.pin()) {
        return (int) Symbol.call(function, a0.address(), a1, a2.address(), 0, 0, 0);
      }
    }
  }

  static final long req_notify_cq$offset = 96;
  static Memory req_notify_cq(Memory struct) { return struct.getPointer(req_notify_cq$offset); }
  static void req_notify_cq(Memory struct, Memory value) { struct.setPointer(req_notify_cq$offset, value); }
  static final class req_notify_cq {
    static int invoke(Memory function, Memory a0, int a1) {
      try (Pin p0 = a0.pin()) {
        return (int) Symbol.call(function, a0.address(), a1, 0, 0, 0, 0);
      }
    }
  }

  static final long _compat_cq_event$offset = 104;
  static Memory _compat_cq_event(Memory struct) { return struct.getPointer(_compat_cq_event$offset); }
  static void _compat_cq_event(Memory struct, Memory value) { struct.setPointer(_compat_cq_event$offset, value); }
  static final class _compat_cq_event {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long _compat_resize_cq$offset = 112;
  static Memory _compat_resize_cq(Memory struct) { return struct.getPointer(_compat_resize_cq$offset); }
  static void _compat_resize_cq(Memory struct, Memory value) { struct.setPointer(_compat_resize_cq$offset, value); }
  static final class _compat_resize_cq {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long _compat_destroy_cq$offset = 120;
  static Memory _compat_destroy_cq(Memory struct) { return struct.getPointer(_compat_destroy_cq$offset); }
  static void _compat_destroy_cq(Memory struct, Memory value) { struct.setPointer(_compat_destroy_cq$offset, value); }
  static final class _compat_destroy_cq {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long _compat_create_srq$offset = 128;
  static Memory _compat_create_srq(Memory struct) { return struct.getPointer(_compat_create_srq$offset); }
  static void _compat_create_srq(Memory struct, Memory value) { struct.setPointer(_compat_create_srq$offset, value); }
  static final class _compat_create_srq {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long _compat_modify_srq$offset = 136;
  static Memory _compat_modify_srq(Memory struct) { return struct.getPointer(_compat_modify_srq$offset); }
  static void _compat_modify_srq(Memory struct, Memory value) { struct.setPointer(_compat_modify_srq$offset, value); }
  static final class _compat_modify_srq {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long _compat_query_srq$offset = 144;
  static Memory _compat_query_srq(Memory struct) { return struct.getPointer(_compat_query_srq$offset); }
  static void _compat_query_srq(Memory struct, Memory value) { struct.setPointer(_compat_query_srq$offset, value); }
  static final class _compat_query_srq {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long _compat_destroy_srq$offset = 152;
  static Memory _compat_destroy_srq(Memory struct) { return struct.getPointer(_compat_destroy_srq$offset); }
  static void _compat_destroy_srq(Memory struct, Memory value) { struct.setPointer(_compat_destroy_srq$offset, value); }
  static final class _compat_destroy_srq {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long post_srq_recv$offset = 160;
  static Memory post_srq_recv(Memory struct) { return struct.getPointer(post_srq_recv$offset); }
  static void post_srq_recv(Memory struct, Memory value) { struct.setPointer(post_srq_recv$offset, value); }
  static final class post_srq_recv {
    static int invoke(Memory function, Memory a0, Memory a1, Memory a2) {
      try (Pin p0 = a0.pin(); Pin p1 = a1.pin(); Pin p2 = a2.pin()) {
        return (int) Symbol.call(function, a0.address(), a1.address(), a2.address(), 0, 0, 0);
      }
    }
  }

  static final long _compat_create_qp$offset = 168;
  static Memory _compat_create_qp(Memory struct) { return struct.getPointer(_compat_create_qp$offset); }
  static void _compat_create_qp(Memory struct, Memory value) { struct.setPointer(_compat_create_qp$offset, value); }
  static final class _compat_create_qp {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long _compat_query_qp$offset = 176;
  static Memory _compat_query_qp(Memory struct) { return struct.getPointer(_compat_query_qp$offset); }
  static void _compat_query_qp(Memory struct, Memory value) { struct.setPointer(_compat_query_qp$offset, value); }
  static final class _compat_query_qp {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long _compat_modify_qp$offset = 184;
  static Memory _compat_modify_qp(Memory struct) { return struct.getPointer(_compat_modify_qp$offset); }
  static void _compat_modify_qp(Memory struct, Memory value) { struct.setPointer(_compat_modify_qp$offset, value); }
  static final class _compat_modify_qp {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long _compat_destroy_qp$offset = 192;
  static Memory _compat_destroy_qp(Memory struct) { return struct.getPointer(_compat_destroy_qp$offset); }
  static void _compat_destroy_qp(Memory struct, Memory value) { struct.setPointer(_compat_destroy_qp$offset, value); }
  static final class _compat_destroy_qp {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long post_send$offset = 200;
  static Memory post_send(Memory struct) { return struct.getPointer(post_send$offset); }
  static void post_send(Memory struct, Memory value) { struct.setPointer(post_send$offset, value); }
  static final class post_send {
    static int invoke(Memory function, Memory a0, Memory a1, Memory a2) {
      try (Pin p0 = a0.pin(); Pin p1 = a1.pin(); Pin p2 = a2.pin()) {
        return (int) Symbol.call(function, a0.address(), a1.address(), a2.address(), 0, 0, 0);
      }
    }
  }

  static final long post_recv$offset = 208;
  static Memory post_recv(Memory struct) { return struct.getPointer(post_recv$offset); }
  static void post_recv(Memory struct, Memory value) { struct.setPointer(post_recv$offset, value); }
  static final class post_recv {
    static int invoke(Memory function, Memory a0, Memory a1, Memory a2) {
      try (Pin p0 = a0.pin(); Pin p1 = a1.pin(); Pin p2 = a2.pin()) {
        return (int) Symbol.call(function, a0.address(), a1.address(), a2.address(), 0, 0, 0);
      }
    }
  }

  static final long _compat_create_ah$offset = 216;
  static Memory _compat_create_ah(Memory struct) { return struct.getPointer(_compat_create_ah$offset); }
  static void _compat_create_ah(Memory struct, Memory value) { struct.setPointer(_compat_create_ah$offset, value); }
  static final class _compat_create_ah {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long _compat_destroy_ah$offset = 224;
  static Memory _compat_destroy_ah(Memory struct) { return struct.getPointer(_compat_destroy_ah$offset); }
  static void _compat_destroy_ah(Memory struct, Memory value) { struct.setPointer(_compat_destroy_ah$offset, value); }
  static final class _compat_destroy_ah {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long _compat_attach_mcast$offset = 232;
  static Memory _compat_attach_mcast(Memory struct) { return struct.getPointer(_compat_attach_mcast$offset); }
  static void _compat_attach_mcast(Memory struct, Memory value) { struct.setPointer(_compat_attach_mcast$offset, value); }
  static final class _compat_attach_mcast {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long _compat_detach_mcast$offset = 240;
  static Memory _compat_detach_mcast(Memory struct) { return struct.getPointer(_compat_detach_mcast$offset); }
  static void _compat_detach_mcast(Memory struct, Memory value) { struct.setPointer(_compat_detach_mcast$offset, value); }
  static final class _compat_detach_mcast {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static final long _compat_async_event$offset = 248;
  static Memory _compat_async_event(Memory struct) { return struct.getPointer(_compat_async_event$offset); }
  static void _compat_async_event(Memory struct, Memory value) { struct.setPointer(_compat_async_event$offset, value); }
  static final class _compat_async_event {
    static Memory invoke(Memory function) {
      return Memory.at(Symbol.call(function, 0, 0, 0, 0, 0, 0));
    }
  }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("_compat_query_device", _compat_query_device$offset, 8),
        new Member("_compat_query_port", _compat_query_port$offset, 8),
        new Member("_compat_alloc_pd", _compat_alloc_pd$offset, 8),
        new Member("_compat_dealloc_pd", _compat_dealloc_pd$offset, 8),
        new Member("_compat_reg_mr", _compat_reg_mr$offset, 8),
        new Member("_compat_rereg_mr", _compat_rereg_mr$offset, 8),
        new Member("_compat_dereg_mr", _compat_dereg_mr$offset, 8),
        new Member("alloc_mw", alloc_mw$offset, 8),
        new Member("bind_mw", bind_mw$offset, 8),
        new Member("dealloc_mw", dealloc_mw$offset, 8),
        new Member("_compat_create_cq", _compat_create_cq$offset, 8),
        new Member("poll_cq", poll_cq$offset, 8),
        new Member("req_notify_cq", req_notify_cq$offset, 8),
        new Member("_compat_cq_event", _compat_cq_event$offset, 8),
        new Member("_compat_resize_cq", _compat_resize_cq$offset, 8),
        new Member("_compat_destroy_cq", _compat_destroy_cq$offset, 8),
        new Member("_compat_create_srq", _compat_create_srq$offset, 8),
        new Member("_compat_modify_srq", _compat_modify_srq$offset, 8),
        new Member("_compat_query_srq", _compat_query_srq$offset, 8),
        new Member("_compat_destroy_srq", _compat_destroy_srq$offset, 8),
        new Member("post_srq_recv", post_srq_recv$offset, 8),
        new Member("_compat_create_qp", _compat_create_qp$offset, 8),
        new Member("_compat_query_qp", _compat_query_qp$offset, 8),
        new Member("_compat_modify_qp", _compat_modify_qp$offset, 8),
        new Member("_compat_destroy_qp", _compat_destroy_qp$offset, 8),
        new Member("post_send", post_send$offset, 8),
        new Member("post_recv", post_recv$offset, 8),
        new Member("_compat_create_ah", _compat_create_ah$offset, 8),
        new Member("_compat_destroy_ah", _compat_destroy_ah$offset, 8),
        new Member("_compat_attach_mcast", _compat_attach_mcast$offset, 8),
        new Member("_compat_detach_mcast", _compat_detach_mcast$offset, 8),
        new Member("_compat_async_event", _compat_async_event$offset, 8));
  }
}
