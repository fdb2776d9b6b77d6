// Generated from jextract's output by native/bindings/regenerate.
package io.sluice.internal.cufile;

import io.sluice.internal.ffi.*;

@javax.annotation.processing.Generated("jextract")
@SuppressWarnings("try")
final class CUfileFSOps {
  static final long SIZE = 40;
  static Memory allocate(Arena arena) { return arena.allocate(SIZE); }
  static Memory allocateArray(long count, Arena arena) { return arena.allocate(count * SIZE); }
  static Memory asSlice(Memory array, long index) { return array.asSlice(index * SIZE, SIZE); }

  static final long fs_type$offset = 0;
  static Memory fs_type(Memory struct) { return struct.getPointer(fs_type$offset); }
  static void fs_type(Memory struct, Memory value) { struct.setPointer(fs_type$offset, value); }
  static final class fs_type {
    static Memory invoke(Memory function, Memory a0) {
      try (Pin p0 = a0.pin()) {
        return Memory.at(Symbol.call(function, a0.address(), 0, 0, 0, 0, 0));
      }
    }
  }

  static final long getRDMADeviceList$offset = 8;
  static Memory getRDMADeviceList(Memory struct) { return struct.getPointer(getRDMADeviceList$offset); }
  static void getRDMADeviceList(Memory struct, Memory value) { struct.setPointer(getRDMADeviceList$offset, value); }
  static final class getRDMADeviceList {
    static int invoke(Memory function, Memory a0, Memory a1) {
      try (Pin p0 = a0.pin(); Pin p1 = a1.pin()) {
        return (int) Symbol.call(function, a0.address(), a1.address(), 0, 0, 0, 0);
      }
    }
  }

  static final long getRDMADevicePriority$offset = 16;
  static Memory getRDMADevicePriority(Memory struct) { return struct.getPointer(getRDMADevicePriority$offset); }
  static void getRDMADevicePriority(Memory struct, Memory value) { struct.setPointer(getRDMADevicePriority$offset, value); }
  static final class getRDMADevicePriority {
    static int invoke(Memory function, Memory a0, Memory a1, long a2, long a3, Memory a4) {
      try (Pin p0 = a0.pin(); Pin p1 = a1.pin(); Pin p4 = a4.pin()) {
        return (int) Symbol.call(function, a0.address(), a1.address(), a2, a3, a4.address(), 0);
      }
    }
  }

  static final long read$offset = 24;
  static Memory read(Memory struct) { return struct.getPointer(read$offset); }
  static void read(Memory struct, Memory value) { struct.setPointer(read$offset, value); }
  static final class read {
    static long invoke(Memory function, Memory a0, Memory a1, long a2, long a3, Memory a4) {
      try (Pin p0 = a0.pin(); Pin p1 = a1.pin(); Pin p4 = a4.pin()) {
        return Symbol.call(function, a0.address(), a1.address(), a2, a3, a4.address(), 0);
      }
    }
  }

  static final long write$offset = 32;
  static Memory write(Memory struct) { return struct.getPointer(write$offset); }
  static void write(Memory struct, Memory value) { struct.setPointer(write$offset, value); }
  static final class write {
    static long invoke(Memory function, Memory a0, Memory a1, long a2, long a3, Memory a4) {
      try (Pin p0 = a0.pin(); Pin p1 = a1.pin(); Pin p4 = a4.pin()) {
        return Symbol.call(function, a0.address(), a1.address(), a2, a3, a4.address(), 0);
      }
    }
  }

  static java.util.List<Member> members() {
    return java.util.List.of(
        new Member("fs_type", fs_type$offset, 8),
        new Member("getRDMADeviceList", getRDMADeviceList$offset, 8),
        new Member("getRDMADevicePriority", getRDMADevicePriority$offset, 8),
        new Member("read", read$offset, 8),
        new Member("write", write$offset, 8));
  }
}
