package io.sluice.internal.verbs;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import io.sluice.internal.linux.ErrnoException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;

/** An rdma_cm identifier, the socket of RDMA. Results of its steps arrive on its channel. */
public final class CmId extends Resource {
  /** The deepest queue of outstanding READs that rdma_cm's one byte can ask for; 255 is special. */
  public static final int MAX_READ_DEPTH = 254;

  /** rxe takes 7, the largest value, as for ever. */
  private static final byte RETRY_COUNT = 6;

  private final EventChannel channel;

  CmId(Memory id, EventChannel channel) {
    super(id, channel);
    this.channel = channel;
  }

  /** Binds to a local address, and returns the device behind it, if there is one. */
  public Optional<Device> bind(InetSocketAddress address) throws ErrnoException {
    try (Arena arena = new Arena()) {
      LibVerbs.rdma_bind_addr(handle(), SocketAddresses.encode(address, arena));
    }
    Memory context = rdma_cm_id.verbs(handle());
    return context.address() == 0
        ? Optional.empty()
        : Optional.of(new Device(context, rdma_cm_id.port_num(handle()), this));
  }

  boolean isForDatagrams() {
    return rdma_cm_id.ps(handle()) == LibVerbs.RDMA_PS_UDP;
  }

  public void setTrafficClass(int trafficClass) throws ErrnoException {
    setOption(LibVerbs.RDMA_OPTION_ID_TOS, trafficClass);
  }

  /** Has a request sent again after 4.096 µs times 2 to this power. */
  public void setAckTimeout(int exponent) throws ErrnoException {
    setOption(LibVerbs.RDMA_OPTION_ID_ACK_TIMEOUT, exponent);
  }

  private void setOption(int option, int value) throws ErrnoException {
    try (Arena arena = new Arena()) {
      LibVerbs.rdma_set_option(
          handle(), LibVerbs.RDMA_OPTION_ID, option, arena.allocate(new byte[] {(byte) value}), 1L);
    }
  }

  /** Starts to listen, and returns the port. */
  public int listen(int backlog) throws ErrnoException {
    LibVerbs.rdma_listen(handle(), backlog);
    return Short.toUnsignedInt(SocketAddresses.swapOrder(LibVerbs.rdma_get_src_port(handle())));
  }

  public void resolveAddress(InetAddress source, InetSocketAddress destination, int millis)
      throws ErrnoException {
    try (Arena arena = new Arena()) {
      LibVerbs.rdma_resolve_addr(
          handle(),
          SocketAddresses.encode(new InetSocketAddress(source, 0), arena),
          SocketAddresses.encode(destination, arena),
          millis);
    }
  }

  public void resolveRoute(int millis) throws ErrnoException {
    LibVerbs.rdma_resolve_route(handle(), millis);
  }

  /**
   * Asks for a connection over which this side reads, or for where to send datagrams.
   *
   * @param privateData at most 56 bytes, the limit of InfiniBand and RoCE
   */
  public void connect(int readDepth, byte[] privateData) throws ErrnoException {
    try (Arena arena = new Arena()) {
      Memory parameters = parameters(arena, readDepth, 1);
      rdma_conn_param.private_data(parameters, arena.allocate(privateData));
      rdma_conn_param.private_data_len(parameters, (byte) privateData.length);
      LibVerbs.rdma_connect(handle(), parameters);
    }
  }

  /** Accepts a connection over which the other side reads. */
  public void accept(int readDepth) throws ErrnoException {
    try (Arena arena = new Arena()) {
      LibVerbs.rdma_accept(handle(), parameters(arena, 1, readDepth));
    }
  }

  /** Refuses a connect request. A requester that has gone meanwhile needs no answer. */
  public void reject() {
    LibVerbs.rdma_reject(handle(), Memory.NULL, (byte) 0);
  }

  // The unused direction gets depth 1, not 0: iWARP may open a connection with an empty READ.
  private static Memory parameters(Arena arena, int initiatorDepth, int responderDepth) {
    Memory parameters = rdma_conn_param.allocate(arena);
    rdma_conn_param.initiator_depth(parameters, (byte) initiatorDepth);
    rdma_conn_param.responder_resources(parameters, (byte) responderDepth);
    rdma_conn_param.retry_count(parameters, RETRY_COUNT);
    return parameters;
  }

  @Override
  void release(Memory id) {
    channel.forget(id);
    LibVerbs.rdma_destroy_id(id);
  }
}
