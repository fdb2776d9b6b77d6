package io.sluice.shuffle.internal.spark.metrics;

import io.sluice.shuffle.internal.blocks.Traffic;
import io.sluice.shuffle.internal.util.Message;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * What an executor has to tell the driver since it last did.
 *
 * @param added in the order of {@link Traffic#NAMES}
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Report(String executorId, String host, long[] added, List<String> notes) {
  private static final int LONGEST_NOTE = 2000;

  byte[] encode() {
    return Message.encode(
        out -> {
          out.writeUTF(executorId);
          out.writeUTF(host);
          for (long count : added) {
            out.writeLong(count);
          }
          out.writeInt(notes.size());
          for (String note : notes) {
            out.writeUTF(StringUtils.abbreviate(note, LONGEST_NOTE));
          }
        });
  }

  static Report decode(byte[] message) throws IOException {
    DataInputStream in = Message.decode(message);
    Report report =
        new Report(in.readUTF(), in.readUTF(), new long[Traffic.NAMES.size()], new ArrayList<>());
    for (int i = 0; i < report.added.length; i++) {
      report.added[i] = in.readLong();
    }
    for (int left = in.readInt(); left > 0; left--) {
      report.notes.add(in.readUTF());
    }
    return report;
  }
}
