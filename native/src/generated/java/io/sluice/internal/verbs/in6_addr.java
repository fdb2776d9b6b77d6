// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class in6_addr {
  static final long SIZE = 16;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long __in6_u$offset = 0;
  static Memory __in6_u(Memory struct) { return struct.asSlice(__in6_u$offset, 16); }
  static final class __in6_u {
    static final long SIZE = 16;
    static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
    static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
    static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

    static final long __u6_addr16$offset = 0;
    static Memory __u6_addr16(Memory struct) { return struct.asSlice(__u6_addr16$offset, 16); }

    static final long __u6_addr32$offset = 0;
    static Memory __u6_addr32(Memory struct) { return struct.asSlice(__u6_addr32$offset, 16); }

    static final long __u6_addr8$offset = 0;
    static Memory __u6_addr8(Memory struct) { return struct.asSlice(__u6_addr8$offset, 16); }

    static java.util.List<Member> members() {
      return java.util.List.of(
          new Member("__u6_addr16", __u6_addr16$offset, 16),
          new Member("__u6_addr32", __u6_addr32$offset, 16),
          new Member("__u6_addr8", __u6_addr8$offset, 16));
    }
  }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("__in6_u", __in6_u$offset, 16));
  }
}
