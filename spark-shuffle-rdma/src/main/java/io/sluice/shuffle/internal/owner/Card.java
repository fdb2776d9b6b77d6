package io.sluice.shuffle.internal.owner;

import io.sluice.shuffle.internal.util.Message;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a reader needs to know about an executor.
 *
 * @param addresses by transport, for those that the executor offers
 * @param directories where its shuffle files are, for readers on the same host
 */
public record Card(long nonce, Map<String, byte[]> addresses, List<String> directories) {
  void writeTo(DataOutputStream out) throws IOException {
    out.writeLong(nonce);
    out.writeInt(addresses.size());
    for (Map.Entry<String, byte[]> address : addresses.entrySet()) {
      out.writeUTF(address.getKey());
      Message.writeBytes(out, address.getValue());
    }
    out.writeInt(directories.size());
    for (String directory : directories) {
      out.writeUTF(directory);
    }
  }

  static Card readFrom(DataInputStream in) throws IOException {
    Card card = new Card(in.readLong(), new HashMap<>(), new ArrayList<>());
    for (int left = in.readInt(); left > 0; left--) {
      card.addresses.put(in.readUTF(), Message.readBytes(in));
    }
    for (int left = in.readInt(); left > 0; left--) {
      card.directories.add(in.readUTF());
    }
    return card;
  }
}
