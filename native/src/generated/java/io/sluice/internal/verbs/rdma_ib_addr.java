// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class rdma_ib_addr {
  static final long SIZE = 40;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long sgid$offset = 0;
  static Memory sgid(Memory struct) { return struct.asSlice(sgid$offset, 16); }

  static final long dgid$offset = 16;
  static Memory dgid(Memory struct) { return struct.asSlice(dgid$offset, 16); }

  static final long pkey$offset = 32;
  static short pkey(Memory struct) { return struct.getShort(pkey$offset); }
  static void pkey(Memory struct, short value) { struct.setShort(pkey$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("sgid", sgid$offset, 16),
        new Member("dgid", dgid$offset, 16),
        new Member("pkey", pkey$offset, 2));
  }
}
