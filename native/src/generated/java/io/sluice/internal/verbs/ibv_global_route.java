// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.verbs;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class ibv_global_route {
  static final long SIZE = 24;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long dgid$offset = 0;
  static Memory dgid(Memory struct) { return struct.asSlice(dgid$offset, 16); }

  static final long flow_label$offset = 16;
  static int flow_label(Memory struct) { return struct.getInt(flow_label$offset); }
  static void flow_label(Memory struct, int value) { struct.setInt(flow_label$offset, value); }

  static final long sgid_index$offset = 20;
  static byte sgid_index(Memory struct) { return struct.getByte(sgid_index$offset); }
  static void sgid_index(Memory struct, byte value) { struct.setByte(sgid_index$offset, value); }

  static final long hop_limit$offset = 21;
  static byte hop_limit(Memory struct) { return struct.getByte(hop_limit$offset); }
  static void hop_limit(Memory struct, byte value) { struct.setByte(hop_limit$offset, value); }

  static final long traffic_class$offset = 22;
  static byte traffic_class(Memory struct) { return struct.getByte(traffic_class$offset); }
  static void traffic_class(Memory struct, byte value) { struct.setByte(traffic_class$offset, value); }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("dgid", dgid$offset, 16),
        new Member("flow_label", flow_label$offset, 4),
        new Member("sgid_index", sgid_index$offset, 1),
        new Member("hop_limit", hop_limit$offset, 1),
        new Member("traffic_class", traffic_class$offset, 1));
  }
}
