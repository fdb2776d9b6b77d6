// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class sockaddr_storage {
  static final long SIZE = 128;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long ss_family$offset = 0;
  static short ss_family(Memory struct) { return struct.getShort(ss_family$offset); }
  static void ss_family(Memory struct, short value) { struct.setShort(ss_family$offset, value); }

  static final long __ss_padding$offset = 2;
  static Memory __ss_padding(Memory struct) { return struct.asSlice(__ss_padding$offset, 118); }

  static final long __ss_align$offset = 120;
  static long __ss_align(Memory struct) { return struct.getLong(__ss_align$offset); }
  static void __ss_align(Memory struct, long value) { struct.setLong(__ss_align$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("ss_family", ss_family$offset, 2),
        new Member("__ss_padding", __ss_padding$offset, 118),
        new Member("__ss_align", __ss_align$offset, 8));
  }
}
