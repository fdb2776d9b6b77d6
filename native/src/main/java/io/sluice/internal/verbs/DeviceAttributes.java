package io.sluice.internal.verbs;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Member;
import io.sluice.internal.ffi.Memory;
import io.sluice.internal.linux.ErrnoException;
import java.io.IOException;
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

  private static DeviceAttributes query(String name, Memory device) throws ErrnoException {
    Memory context = LibVerbs.ibv_open_device(device);
    try (Arena arena = new Arena()) {
      Memory attributes = ibv_device_attr.allocate(arena);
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
  private static Map<String, Long> maxima(Memory attributes) {
    Map<String, Long> maxima = new LinkedHashMap<>();
    for (Member field : ibv_device_attr.members()) {
      if (field.name().startsWith("max_")) {
        long value =
            switch ((int) field.size()) {
              case Short.BYTES -> Short.toUnsignedLong(attributes.getShort(field.offset()));
              case Integer.BYTES -> Integer.toUnsignedLong(attributes.getInt(field.offset()));
              default -> attributes.getLong(field.offset());
            };
        maxima.put(field.name(), value < 0 ? Long.MAX_VALUE : value);
      }
    }
    return maxima;
  }
}
