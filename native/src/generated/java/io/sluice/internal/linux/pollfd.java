// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.linux;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class pollfd {
  static final long SIZE = 8;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long fd$offset = 0;
  static int fd(Memory struct) { return struct.getInt(fd$offset); }
  static void fd(Memory struct, int value) { struct.setInt(fd$offset, value); }

  static final long events$offset = 4;
  static short events(Memory struct) { return struct.getShort(events$offset); }
  static void events(Memory struct, short value) { struct.setShort(events$offset, value); }

  static final long revents$offset = 6;
  static short revents(Memory struct) { return struct.getShort(revents$offset); }
  static void revents(Memory struct, short value) { struct.setShort(revents$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("fd", fd$offset, 4),
        new Member("events", events$offset, 2),
        new Member("revents", revents$offset, 2));
  }
}
