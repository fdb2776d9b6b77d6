package io.sluice.shuffle.internal.conf;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The value of {@code spark.shuffle.rdma.device}: which RDMA ports an executor may use. */
public final class DeviceSelector {
  private interface Rule {
    boolean matches(String deviceName, String interfaceName, InetAddress address);
  }

  public static final DeviceSelector ANY = new DeviceSelector("", List.of());

  private final String text;
  private final List<Rule> rules;

  private DeviceSelector(String text, List<Rule> rules) {
    this.text = text;
    this.rules = rules;
  }

  /** Parses device names, interface names and CIDRs, separated by commas. */
  public static DeviceSelector parse(String text) {
    return text.isEmpty()
        ? ANY
        : new DeviceSelector(
            text,
            Stream.of(text.split(",", -1)).map(String::strip).map(DeviceSelector::rule).toList());
  }

  private static Rule rule(String text) {
    int slash = text.indexOf('/');
    if (slash < 0) {
      if (!text.matches("[A-Za-z][\\w.@-]*")) {
        throw new IllegalArgumentException(
            "'" + text + "' is not a device, an interface or a CIDR");
      }
      return (device, netInterface, unused) ->
          text.equalsIgnoreCase(device) || text.equalsIgnoreCase(netInterface);
    }
    byte[] network = NetUtil.createByteArrayFromIpAddressString(text.substring(0, slash).strip());
    if (network == null) {
      throw new IllegalArgumentException("'" + text + "' does not start with an IP address");
    }
    int prefixBits = Integer.parseInt(text.substring(slash + 1).strip());
    if (prefixBits < 0 || prefixBits > network.length * Byte.SIZE) {
      throw new IllegalArgumentException("'" + text + "' has no such prefix length");
    }
    return (device, netInterface, address) ->
        sharePrefix(network, address.getAddress(), prefixBits);
  }

  public boolean isAny() {
    return rules.isEmpty();
  }

  public boolean matches(String deviceName, String interfaceName, InetAddress address) {
    return isAny()
        || rules.stream().anyMatch(rule -> rule.matches(deviceName, interfaceName, address));
  }

  private static boolean sharePrefix(byte[] left, byte[] right, int bits) {
    return left.length == right.length
        && IntStream.range(0, bits)
            .allMatch(bit -> ((left[bit / 8] ^ right[bit / 8]) & (0x80 >> (bit % 8))) == 0);
  }

  @Override
  public String toString() {
    return text;
  }
}
