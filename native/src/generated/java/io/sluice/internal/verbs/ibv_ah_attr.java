// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class ibv_ah_attr {
  static final long SIZE = 32;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long grh$offset = 0;
  static Memory grh(Memory struct) { return struct.asSlice(grh$offset, 24); }

  static final long dlid$offset = 24;
  static short dlid(Memory struct) { return struct.getShort(dlid$offset); }
  static void dlid(Memory struct, short value) { struct.setShort(dlid$offset, value); }

  static final long sl$offset = 26;
  static byte sl(Memory struct) { return struct.getByte(sl$offset); }
  static void sl(Memory struct, byte value) { struct.setByte(sl$offset, value); }

  static final long src_path_bits$offset = 27;
  static byte src_path_bits(Memory struct) { return struct.getByte(src_path_bits$offset); }
  static void src_path_bits(Memory struct, byte value) { struct.setByte(src_path_bits$offset, value); }

  static final long static_rate$offset = 28;
  static byte static_rate(Memory struct) { return struct.getByte(static_rate$offset); }
  static void static_rate(Memory struct, byte value) { struct.setByte(static_rate$offset, value); }

  static final long is_global$offset = 29;
  static byte is_global(Memory struct) { return struct.getByte(is_global$offset); }
  static void is_global(Memory struct, byte value) { struct.setByte(is_global$offset, value); }

  static final long port_num$offset = 30;
  static byte port_num(Memory struct) { return struct.getByte(port_num$offset); }
  static void port_num(Memory struct, byte value) { struct.setByte(port_num$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("grh", grh$offset, 24),
        new Member("dlid", dlid$offset, 2),
        new Member("sl", sl$offset, 1),
        new Member("src_path_bits", src_path_bits$offset, 1),
        new Member("static_rate", static_rate$offset, 1),
        new Member("is_global", is_global$offset, 1),
        new Member("port_num", port_num$offset, 1));
  }
}
