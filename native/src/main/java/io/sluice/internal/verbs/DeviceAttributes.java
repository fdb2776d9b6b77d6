package io.sluice.internal.verbs;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.sluice.internal.linux.ErrnoCall;
import io.sluice.internal.linux.ErrnoException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that verbs reports of a device, whether or not a port has an IP address.
 *
 * @param limits the {@code max_} fields of {@code ibv_device_attr}, under their names
 * @param ports from port 1 on
 */
public record DeviceAttributes(String name, Map<String, Long> limits, List<Device.Limits> ports) {
  private static final class Calls {
    static final ErrnoCall OPEN =
        new ErrnoCall(
            "ibv_open_device",
            LibVerbs.ibv_open_device$address(),
            LibVerbs.ibv_open_device$descriptor());
  }

  /** Opens a device for as long as it takes to query it. */
  public static DeviceAttributes of(String name) throws IOException {
    for (Optional<DeviceAttributes> found :
        RdmaCore.eachDevice(
            (each, device) ->
                each.equals(name)
                    ? Optional.of(query(name, device))
                    : Optional.<DeviceAttributes>empty())) {
      if (found.isPresent()) {
        return found.get();
      }
    }
    throw new IOException(
        "libibverbs has no provider for it, or cannot see its file in /dev/infiniband");
  }

  private static DeviceAttributes query(String name, MemorySegment device) throws ErrnoException {
    MemorySegment context = Calls.OPEN.callForPointer(device);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment attributes = ibv_device_attr.allocate(arena);
      ErrnoException.check("ibv_query_device", LibVerbs.ibv_query_device(context, attributes));
      List<Device.Limits> ports = new ArrayList<>();
      for (int port = 1;
          port <= Byte.toUnsignedInt(ibv_device_attr.phys_port_cnt(attributes));
          port++) {
        ports.add(Device.limits(context, (byte) port));
      }
      return new DeviceAttributes(name, maxima(attributes), ports);
    } finally {
      LibVerbs.ibv_close_device(context);
    }
  }

  /** The fields are unsigned; one beyond a {@code long} is capped. */
  private static Map<String, Long> maxima(MemorySegment attributes) {
    Map<String, Long> maxima = new LinkedHashMap<>();
    for (MemoryLayout field : ibv_device_attr.layout().memberLayouts()) {
      String name = field.name().orElse("");
      if (name.startsWith("max_")) {
        long offset =
            ibv_device_attr.layout().byteOffset(MemoryLayout.PathElement.groupElement(name));
        long value =
            switch (field) {
              case ValueLayout.OfShort type -> Short.toUnsignedLong(attributes.get(type, offset));
              case ValueLayout.OfInt type -> Integer.toUnsignedLong(attributes.get(type, offset));
              default -> attributes.get(JAVA_LONG, offset);
            };
        maxima.put(name, value < 0 ? Long.MAX_VALUE : value);
      }
    }
    return maxima;
  }
}
