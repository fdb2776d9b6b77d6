// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class rdma_cm_event {
  static final long SIZE = 80;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long id$offset = 0;
  static Memory id(Memory struct) { return struct.getPointer(id$offset); }
  static void id(Memory struct, Memory value) { struct.setPointer(id$offset, value); }

  static final long listen_id$offset = 8;
  static Memory listen_id(Memory struct) { return struct.getPointer(listen_id$offset); }
  static void listen_id(Memory struct, Memory value) { struct.setPointer(listen_id$offset, value); }

  static final long event$offset = 16;
  static int event(Memory struct) { return struct.getInt(event$offset); }
  static void event(Memory struct, int value) { struct.setInt(event$offset, value); }

  static final long status$offset = 20;
  static int status(Memory struct) { return struct.getInt(status$offset); }
  static void status(Memory struct, int value) { struct.setInt(status$offset, value); }

  static final long param$offset = 24;
  static Memory param(Memory struct) { return struct.asSlice(param$offset, 56); }
  static final class param {
    static final long SIZE = 56;
    static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
    static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
    static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

    static final long conn$offset = 0;
    static Memory conn(Memory struct) { return struct.asSlice(conn$offset, 24); }

    static final long ud$offset = 0;
    static Memory ud(Memory struct) { return struct.asSlice(ud$offset, 56); }

    static java.util.List<Member> members() {
      return java.util.List.of(
          new Member("conn", conn$offset, 24),
          new Member("ud", ud$offset, 56));
    }
  }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("id", id$offset, 8),
        new Member("listen_id", listen_id$offset, 8),
        new Member("event", event$offset, 4),
        new Member("status", status$offset, 4),
        new Member("param", param$offset, 56));
  }
}
