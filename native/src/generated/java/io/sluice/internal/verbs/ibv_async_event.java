// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class ibv_async_event {
  static final long SIZE = 16;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long element$offset = 0;
  static Memory element(Memory struct) { return struct.asSlice(element$offset, 8); }
  static final class element {
    static final long SIZE = 8;
    static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
    static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
    static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

    static final long cq$offset = 0;
    static Memory cq(Memory struct) { return struct.getPointer(cq$offset); }
    static void cq(Memory struct, Memory value) { struct.setPointer(cq$offset, value); }

    static final long port_num$offset = 0;
    static int port_num(Memory struct) { return struct.getInt(port_num$offset); }
    static void port_num(Memory struct, int value) { struct.setInt(port_num$offset, value); }

    static final long qp$offset = 0;
    static Memory qp(Memory struct) { return struct.getPointer(qp$offset); }
    static void qp(Memory struct, Memory value) { struct.setPointer(qp$offset, value); }

    static final long srq$offset = 0;
    static Memory srq(Memory struct) { return struct.getPointer(srq$offset); }
    static void srq(Memory struct, Memory value) { struct.setPointer(srq$offset, value); }

    static final long wq$offset = 0;
    static Memory wq(Memory struct) { return struct.getPointer(wq$offset); }
    static void wq(Memory struct, Memory value) { struct.setPointer(wq$offset, value); }

    static java.util.List<Member> members() {
      return java.util.List.of(
          new Member("cq", cq$offset, 8),
          new Member("port_num", port_num$offset, 4),
          new Member("qp", qp$offset, 8),
          new Member("srq", srq$offset, 8),
          new Member("wq", wq$offset, 8));
    }
  }

  static final long event_type$offset = 8;
  static int event_type(Memory struct) { return struct.getInt(event_type$offset); }
  static void event_type(Memory struct, int value) { struct.setInt(event_type$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("element", element$offset, 8),
        new Member("event_type", event_type$offset, 4));
  }
}
