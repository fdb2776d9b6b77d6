package io.sluice.internal.verbs;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.sluice.internal.linux.ErrnoCall;
import io.sluice.internal.linux.ErrnoException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;

/** An rdma_cm identifier, the socket of RDMA. Results of its steps arrive on its channel. */
public final class CmId extends Resource {
  /** The deepest queue of outstanding READs that rdma_cm's one byte can ask for; 255 is special. */
  public static final int MAX_READ_DEPTH = 254;

  /** rxe takes 7, the largest value, as for ever. */
  private static final byte RETRY_COUNT = 6;

  private static final ErrnoCall BIND =
      new ErrnoCall(
          "rdma_bind_addr",
          LibVerbs.rdma_bind_addr$address(),
          LibVerbs.rdma_bind_addr$descriptor());
  private static final ErrnoCall LISTEN =
      new ErrnoCall(
          "rdma_listen", LibVerbs.rdma_listen$address(), LibVerbs.rdma_listen$descriptor());
  private static final ErrnoCall RESOLVE_ADDRESS =
      new ErrnoCall(
          "rdma_resolve_addr",
          LibVerbs.rdma_resolve_addr$address(),
          LibVerbs.rdma_resolve_addr$descriptor());
  private static final ErrnoCall RESOLVE_ROUTE =
      new ErrnoCall(
          "rdma_resolve_route",
          LibVerbs.rdma_resolve_route$address(),
          LibVerbs.rdma_resolve_route$descriptor());
  private static final ErrnoCall CONNECT =
      new ErrnoCall(
          "rdma_connect", LibVerbs.rdma_connect$address(), LibVerbs.rdma_connect$descriptor());
  private static final ErrnoCall ACCEPT =
      new ErrnoCall(
          "rdma_accept", LibVerbs.rdma_accept$address(), LibVerbs.rdma_accept$descriptor());

  private static final ErrnoCall SET_OPTION =
      new ErrnoCall(
          "rdma_set_option",
          LibVerbs.rdma_set_option$address(),
          LibVerbs.rdma_set_option$descriptor());

  private final EventChannel channel;

  CmId(MemorySegment id, EventChannel channel) {
    super(id, channel);
    this.channel = channel;
  }

  /** Binds to a local address, and returns the device behind it, if there is one. */
  public Optional<Device> bind(InetSocketAddress address) throws ErrnoException {
    try (Arena arena = Arena.ofConfined()) {
      BIND.call(handle(), SocketAddresses.encode(address, arena));
    }
    MemorySegment context = rdma_cm_id.verbs(handle());
    return context.address() == 0
        ? Optional.empty()
        : Optional.of(new Device(context, rdma_cm_id.port_num(handle()), this));
  }

  boolean isForDatagrams() {
    return rdma_cm_id.ps(handle()) == LibVerbs.RDMA_PS_UDP();
  }

  public void setTrafficClass(int trafficClass) throws ErrnoException {
    setOption(LibVerbs.RDMA_OPTION_ID_TOS(), trafficClass);
  }

  /** Has a request sent again after 4.096 µs times 2 to this power. */
  public void setAckTimeout(int exponent) throws ErrnoException {
    setOption(LibVerbs.RDMA_OPTION_ID_ACK_TIMEOUT(), exponent);
  }

  private void setOption(int option, int value) throws ErrnoException {
    try (Arena arena = Arena.ofConfined()) {
      SET_OPTION.call(
          handle(),
          LibVerbs.RDMA_OPTION_ID(),
          option,
          arena.allocateFrom(JAVA_BYTE, (byte) value),
          1L);
    }
  }

  /** Starts to listen, and returns the port. */
  public int listen(int backlog) throws ErrnoException {
    LISTEN.call(handle(), backlog);
    return Short.toUnsignedInt(SocketAddresses.swapOrder(LibVerbs.rdma_get_src_port(handle())));
  }

  public void resolveAddress(InetAddress source, InetSocketAddress destination, int millis)
      throws ErrnoException {
    try (Arena arena = Arena.ofConfined()) {
      RESOLVE_ADDRESS.call(
          handle(),
          SocketAddresses.encode(new InetSocketAddress(source, 0), arena),
          SocketAddresses.encode(destination, arena),
          millis);
    }
  }

  public void resolveRoute(int millis) throws ErrnoException {
    RESOLVE_ROUTE.call(handle(), millis);
  }

  /**
   * Asks for a connection over which this side reads, or for where to send datagrams.
   *
   * @param privateData at most 56 bytes, the limit of InfiniBand and RoCE
   */
  public void connect(int readDepth, byte[] privateData) throws ErrnoException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment parameters = parameters(arena, readDepth, 1);
      rdma_conn_param.private_data(parameters, arena.allocateFrom(JAVA_BYTE, privateData));
      rdma_conn_param.private_data_len(parameters, (byte) privateData.length);
      CONNECT.call(handle(), parameters);
    }
  }

  /** Accepts a connection over which the other side reads. */
  public void accept(int readDepth) throws ErrnoException {
    try (Arena arena = Arena.ofConfined()) {
      ACCEPT.call(handle(), parameters(arena, 1, readDepth));
    }
  }

  /** Refuses a connect request. A requester that has gone meanwhile needs no answer. */
  public void reject() {
    LibVerbs.rdma_reject(handle(), MemorySegment.NULL, (byte) 0);
  }

  // The unused direction gets depth 1, not 0: iWARP may open a connection with an empty READ.
  private static MemorySegment parameters(Arena arena, int initiatorDepth, int responderDepth) {
    MemorySegment parameters = rdma_conn_param.allocate(arena);
    rdma_conn_param.initiator_depth(parameters, (byte) initiatorDepth);
    rdma_conn_param.responder_resources(parameters, (byte) responderDepth);
    rdma_conn_param.retry_count(parameters, RETRY_COUNT);
    return parameters;
  }

  @Override
  void release(MemorySegment id) {
    channel.forget(id);
    LibVerbs.rdma_destroy_id(id);
  }
}
