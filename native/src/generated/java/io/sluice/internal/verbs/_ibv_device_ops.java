// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class _ibv_device_ops {
  static final long SIZE = 16;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long _dummy1$offset = 0;
  static Memory _dummy1(Memory struct) { return struct.getPointer(_dummy1$offset); }
  static void _dummy1(Memory struct, Memory value) { struct.setPointer(_dummy1$offset, value); }
  static final class _dummy1 {
    static Memory invoke(Memory function, Memory a0, int a1) {
      try (Pin p0 = a0.pin()) {
        return Memory.at(Symbol.call(function, a0.address(), a1, 0, 0, 0, 0));
      }
    }
  }

  static final long _dummy2$offset = 8;
  static Memory _dummy2(Memory struct) { return struct.getPointer(_dummy2$offset); }
  static void _dummy2(Memory struct, Memory value) { struct.setPointer(_dummy2$offset, value); }
  static final class _dummy2 {
    static void invoke(Memory function, Memory a0) {
      try (Pin p0 = a0.pin()) {
        Symbol.call(function, a0.address(), 0, 0, 0, 0, 0);
      }
    }
  }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("_dummy1", _dummy1$offset, 8),
        new Member("_dummy2", _dummy2$offset, 8));
  }
}
