package io.sluice.shuffle.internal.transport.verbs;

import java.net.InetAddress;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The value of {@code spark.shuffle.rdma.device}: which RDMA ports an executor may use. */
public final class DeviceSelector {
  public static final DeviceSelector ANY = new DeviceSelector("", null, 0);

  private final String text;
  private final @Nullable InetAddress network;
  private final int prefixBits;

  private DeviceSelector(String text, @Nullable InetAddress network, int prefixBits) {
    this.text = text;
    this.network = network;
    this.prefixBits = prefixBits;
  }

  /** Parses a device name, an interface name or a CIDR. */
  public static DeviceSelector parse(String text) {
    if (text.isEmpty()) {
      return ANY;
    }
    int slash = text.indexOf('/');
    if (slash < 0) {
      if (!text.matches("[A-Za-z][\\w.@-]*")) {
        throw new IllegalArgumentException("not a name");
      }
      return new DeviceSelector(text, null, 0);
    }
    InetAddress network = InetAddress.ofLiteral(text.substring(0, slash).strip());
    int prefixBits = Integer.parseInt(text.substring(slash + 1).strip());
    if (prefixBits < 0 || prefixBits > network.getAddress().length * Byte.SIZE) {
      throw new IllegalArgumentException("no such prefix length");
    }
    return new DeviceSelector(text, network, prefixBits);
  }

  public boolean matches(String deviceName, String interfaceName, InetAddress address) {
    if (network != null) {
      return sharePrefix(network.getAddress(), address.getAddress());
    }
    return text.isEmpty()
        || text.equalsIgnoreCase(deviceName)
        || text.equalsIgnoreCase(interfaceName);
  }

  private boolean sharePrefix(byte[] left, byte[] right) {
    return left.length == right.length
        && IntStream.range(0, prefixBits)
            .allMatch(bit -> ((left[bit / 8] ^ right[bit / 8]) & (0x80 >> (bit % 8))) == 0);
  }

  @Override
  public String toString() {
    return text;
  }
}
