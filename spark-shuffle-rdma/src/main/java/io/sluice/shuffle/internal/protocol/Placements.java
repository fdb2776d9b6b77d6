package io.sluice.shuffle.internal.protocol;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * Where an owner's outputs of one shuffle lie in its ring.
 *
 * @param lastOverwritten the highest map id that the ring has lapped, or -1. It stands for all the
 *     lapped outputs, since ids rise with time and only the metrics ask why an output is missing.
 */
public record Placements(Map<Long, Placement> byMapId, long lastOverwritten) {
  public static final Placements NONE = new Placements(Map.of(), -1);

  public void writeTo(DataOutputStream out) throws IOException {
    out.writeInt(byMapId.size());
    for (Map.Entry<Long, Placement> entry : byMapId.entrySet()) {
      out.writeLong(entry.getKey());
      entry.getValue().writeTo(out);
    }
    out.writeLong(lastOverwritten);
  }

  public static Placements readFrom(DataInputStream in) throws IOException {
    Map<Long, Placement> byMapId = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      byMapId.put(in.readLong(), Placement.readFrom(in));
    }
    return new Placements(byMapId, in.readLong());
  }
}
