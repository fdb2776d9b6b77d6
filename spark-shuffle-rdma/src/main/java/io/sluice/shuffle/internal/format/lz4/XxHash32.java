package io.sluice.shuffle.internal.format.lz4;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * xxHash's 32-bit function. The JIT makes it quicker than lz4-java's native one, for any length.
 */
final class XxHash32 {
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int PRIME1 = 0x9E3779B1;
  private static final int PRIME2 = 0x85EBCA77;
  private static final int PRIME3 = 0xC2B2AE3D;
  private static final int PRIME4 = 0x27D4EB2F;
  private static final int PRIME5 = 0x165667B1;
  private static final int STRIPE = 16;

  private XxHash32() {}

  static int of(byte[] bytes, int offset, int length, int seed) {
    int end = offset + length;
    int at = offset + length / STRIPE * STRIPE;
    int hash = length + (length < STRIPE ? seed + PRIME5 : stripes(bytes, offset, at, seed));
    for (; end - at >= Integer.BYTES; at += Integer.BYTES) {
      hash = Integer.rotateLeft(hash + (int) WORD.get(bytes, at) * PRIME3, 17) * PRIME4;
    }
    for (; at < end; at++) {
      hash = Integer.rotateLeft(hash + Byte.toUnsignedInt(bytes[at]) * PRIME5, 11) * PRIME1;
    }
    hash = (hash ^ (hash >>> 15)) * PRIME2;
    hash = (hash ^ (hash >>> 13)) * PRIME3;
    return hash ^ (hash >>> 16);
  }

  private static int stripes(byte[] bytes, int from, int until, int seed) {
    int a = seed + PRIME1 + PRIME2;
    int b = seed + PRIME2;
    int c = seed;
    int d = seed - PRIME1;
    for (int at = from; at < until; at += STRIPE) {
      a = round(a, (int) WORD.get(bytes, at));
      b = round(b, (int) WORD.get(bytes, at + 4));
      c = round(c, (int) WORD.get(bytes, at + 8));
      d = round(d, (int) WORD.get(bytes, at + 12));
    }
    return Integer.rotateLeft(a, 1)
        + Integer.rotateLeft(b, 7)
        + Integer.rotateLeft(c, 12)
        + Integer.rotateLeft(d, 18);
  }

  private static int round(int lane, int word) {
    return Integer.rotateLeft(lane + word * PRIME2, 13) * PRIME1;
  }
}
