// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class __pthread_mutex_s {
  static final long SIZE = 40;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long __lock$offset = 0;
  static int __lock(Memory struct) { return struct.getInt(__lock$offset); }
  static void __lock(Memory struct, int value) { struct.setInt(__lock$offset, value); }

  static final long __count$offset = 4;
  static int __count(Memory struct) { return struct.getInt(__count$offset); }
  static void __count(Memory struct, int value) { struct.setInt(__count$offset, value); }

  static final long __owner$offset = 8;
  static int __owner(Memory struct) { return struct.getInt(__owner$offset); }
  static void __owner(Memory struct, int value) { struct.setInt(__owner$offset, value); }

  static final long __nusers$offset = 12;
  static int __nusers(Memory struct) { return struct.getInt(__nusers$offset); }
  static void __nusers(Memory struct, int value) { struct.setInt(__nusers$offset, value); }

  static final long __kind$offset = 16;
  static int __kind(Memory struct) { return struct.getInt(__kind$offset); }
  static void __kind(Memory struct, int value) { struct.setInt(__kind$offset, value); }

  static final long __spins$offset = 20;
  static short __spins(Memory struct) { return struct.getShort(__spins$offset); }
  static void __spins(Memory struct, short value) { struct.setShort(__spins$offset, value); }

  static final long __elision$offset = 22;
  static short __elision(Memory struct) { return struct.getShort(__elision$offset); }
  static void __elision(Memory struct, short value) { struct.setShort(__elision$offset, value); }

  static final long __list$offset = 24;
  static Memory __list(Memory struct) { return struct.asSlice(__list$offset, 16); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("__lock", __lock$offset, 4),
        new Member("__count", __count$offset, 4),
        new Member("__owner", __owner$offset, 4),
        new Member("__nusers", __nusers$offset, 4),
        new Member("__kind", __kind$offset, 4),
        new Member("__spins", __spins$offset, 2),
        new Member("__elision", __elision$offset, 2),
        new Member("__list", __list$offset, 16));
  }
}
