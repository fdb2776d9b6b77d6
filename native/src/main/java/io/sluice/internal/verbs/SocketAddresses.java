package io.sluice.internal.verbs;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.nio.ByteOrder;

/** Java's socket addresses as C's. */
final class SocketAddresses {
  private SocketAddresses() {}

  static Memory encode(InetSocketAddress address, Arena arena) {
    byte[] bytes = address.getAddress().getAddress();
    short port = swapOrder((short) address.getPort());
    // Room for any family, since librdmacm may copy a whole sockaddr_storage.
    Memory encoded = sockaddr_storage.allocate(arena);
    if (address.getAddress() instanceof Inet6Address) {
      sockaddr_in6.sin6_family(encoded, (short) LibVerbs.AF_INET6);
      sockaddr_in6.sin6_port(encoded, port);
      sockaddr_in6.sin6_addr(encoded).copyFrom(bytes);
    } else {
      sockaddr_in.sin_family(encoded, (short) LibVerbs.AF_INET);
      sockaddr_in.sin_port(encoded, port);
      sockaddr_in.sin_addr(encoded).copyFrom(bytes);
    }
    return encoded;
  }

  /** Converts between host and network byte order. */
  static short swapOrder(short port) {
    return ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN) ? port : Short.reverseBytes(port);
  }
}
