package io.sluice.internal.verbs;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import io.sluice.internal.linux.ErrnoException;

/** One port of an RDMA device, open for as long as the id that was bound to it. */
public final class Device extends Resource {
  /**
   * What {@code ibv_query_device} and {@code ibv_query_port} report, under their verbs names.
   * Unsigned values beyond an {@code int} are capped.
   */
  public record Limits(
      boolean portActive,
      boolean ethernet,
      int maxQp,
      int maxQpWr,
      int maxCqe,
      int maxQpRdAtom,
      int maxQpInitRdAtom,
      int maxMsgSz,
      int activeMtu) {}

  private static final int SIW_VENDOR = 0x626d74;

  private final byte port;

  Device(Memory context, byte port, CmId boundId) {
    super(context, boundId);
    this.port = port;
  }

  public String name() {
    return LibVerbs.ibv_get_device_name(ibv_context.device(handle())).getString();
  }

  public boolean isIwarp() {
    return ibv_device.transport_type(ibv_context.device(handle())) == LibVerbs.IBV_TRANSPORT_IWARP;
  }

  /** Whether this is siw, the kernel's software iWARP, whatever name it was given. */
  public boolean isSiw() throws ErrnoException {
    try (Arena arena = new Arena()) {
      Memory device = ibv_device_attr.allocate(arena);
      ErrnoException.check("ibv_query_device", LibVerbs.ibv_query_device(handle(), device));
      return ibv_device_attr.vendor_id(device) == SIW_VENDOR;
    }
  }

  public int portNumber() {
    return Byte.toUnsignedInt(port);
  }

  public Limits limits() throws ErrnoException {
    return limits(handle(), port);
  }

  static Limits limits(Memory context, byte port) throws ErrnoException {
    try (Arena arena = new Arena()) {
      Memory device = ibv_device_attr.allocate(arena);
      Memory link = ibv_port_attr.allocate(arena);
      ErrnoException.check("ibv_query_device", LibVerbs.ibv_query_device(context, device));
      ErrnoException.check("ibv_query_port", LibVerbs.ibv_query_port(context, port, link));
      return new Limits(
          ibv_port_attr.state(link) == LibVerbs.IBV_PORT_ACTIVE,
          ibv_port_attr.link_layer(link) == LibVerbs.IBV_LINK_LAYER_ETHERNET,
          capped(ibv_device_attr.max_qp(device)),
          capped(ibv_device_attr.max_qp_wr(device)),
          capped(ibv_device_attr.max_cqe(device)),
          capped(ibv_device_attr.max_qp_rd_atom(device)),
          capped(ibv_device_attr.max_qp_init_rd_atom(device)),
          capped(ibv_port_attr.max_msg_sz(link)),
          mtuBytes(ibv_port_attr.active_mtu(link)));
    }
  }

  static int mtuBytes(int code) {
    return code == 0 ? 0 : 128 << code;
  }

  private static int capped(int unsigned) {
    return unsigned < 0 ? Integer.MAX_VALUE : unsigned;
  }

  /** The table behind the verbs that the header defines inline. */
  Memory operations() {
    return ibv_context.ops(handle());
  }

  @Override
  void release(Memory context) {
    // librdmacm owns the context, and shares it between all ids on the device.
  }
}
