// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class ibv_device {
  static final long SIZE = 664;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long _ops$offset = 0;
  static Memory _ops(Memory struct) { return struct.asSlice(_ops$offset, 16); }

  static final long node_type$offset = 16;
  static int node_type(Memory struct) { return struct.getInt(node_type$offset); }
  static void node_type(Memory struct, int value) { struct.setInt(node_type$offset, value); }

  static final long transport_type$offset = 20;
  static int transport_type(Memory struct) { return struct.getInt(transport_type$offset); }
  static void transport_type(Memory struct, int value) { struct.setInt(transport_type$offset, value); }

  static final long name$offset = 24;
  static Memory name(Memory struct) { return struct.asSlice(name$offset, 64); }

  static final long dev_name$offset = 88;
  static Memory dev_name(Memory struct) { return struct.asSlice(dev_name$offset, 64); }

  static final long dev_path$offset = 152;
  static Memory dev_path(Memory struct) { return struct.asSlice(dev_path$offset, 256); }

  static final long ibdev_path$offset = 408;
  static Memory ibdev_path(Memory struct) { return struct.asSlice(ibdev_path$offset, 256); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("_ops", _ops$offset, 16),
        new Member("node_type", node_type$offset, 4),
        new Member("transport_type", transport_type$offset, 4),
        new Member("name", name$offset, 64),
        new Member("dev_name", dev_name$offset, 64),
        new Member("dev_path", dev_path$offset, 256),
        new Member("ibdev_path", ibdev_path$offset, 256));
  }
}
