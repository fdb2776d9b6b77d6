package io.sluice.shuffle.internal.net.rdma;

import java.io.IOException;
import java.nio.channels.Channel;

/** A connection to one peer's pool, which any number of threads may share. */
public interface Link extends Channel {
  /**
   * Reads the ranges into the buffer. Whether it returns or throws, nothing writes to the buffer
   * afterwards, and it does one or the other within the transport's timeout.
   *
   * @throws IOException if the link has failed, which is final
   * @throws IndexOutOfBoundsException if a range lies outside the pool or the buffer; the link is
   *     unharmed
   */
  void read(ReadList ranges, ReadBuffer buffer) throws IOException;

  /** Whether the link is still usable, as far as can be told without waiting. */
  @Override
  boolean isOpen();

  @Override
  void close();
}
