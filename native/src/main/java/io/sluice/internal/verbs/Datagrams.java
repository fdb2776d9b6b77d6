package io.sluice.internal.verbs;

import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import io.sluice.internal.linux.ErrnoException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * An unreliable-datagram queue pair, which only counts. Nothing is sent again on it, so it shows
 * the losses that a reliable connection would hide. For one thread at a time.
 */
public final class Datagrams extends Resource {
  /** The largest MTU that verbs knows. */
  public static final int LARGEST = 4096;

  /** Room for the routing header, which comes before each datagram. */
  private static final int HEADER = 40;

  /** The memory that {@link #Datagrams} needs registered. Its content does not matter. */
  public static final int BUFFER_BYTES = HEADER + LARGEST;

  /** Where datagrams go, as rdma_cm resolved it. */
  public static final class Destination {
    private final byte[] addressAttributes;
    private final int queuePairNumber;
    private final int queueKey;

    Destination(Memory parameters) {
      addressAttributes = rdma_ud_param.ah_attr(parameters).toArray();
      queuePairNumber = rdma_ud_param.qp_num(parameters);
      queueKey = rdma_ud_param.qkey(parameters);
    }
  }

  private final CmId id;
  private final ProtectionDomain domain;
  private final CompletionQueue completions;
  private final MemoryRegion buffer;

  /** Gives an id a queue pair with room for so many datagrams, which all land in one buffer. */
  public Datagrams(
      CmId id,
      ProtectionDomain domain,
      CompletionQueue completions,
      MemoryRegion buffer,
      int expected)
      throws ErrnoException {
    super(
        QueuePair.create(id, domain, completions, LibVerbs.IBV_QPT_UD, 1, Math.max(1, expected)),
        id,
        domain,
        completions,
        buffer);
    this.id = id;
    this.domain = domain;
    this.completions = completions;
    this.buffer = buffer;
    try (Arena arena = new Arena()) {
      Memory request = ibv_recv_wr.allocate(arena);
      ibv_recv_wr.sg_list(request, scatter(BUFFER_BYTES, arena));
      ibv_recv_wr.num_sge(request, 1);
      Memory post = ibv_context_ops.post_recv(domain.device().operations());
      for (int i = 0; i < expected; i++) {
        ErrnoException.check(
            "ibv_post_recv",
            ibv_context_ops.post_recv.invoke(post, handle(), request, arena.allocate(Long.BYTES)));
      }
    }
  }

  private Memory scatter(int length, Arena arena) {
    Memory scatter = ibv_sge.allocate(arena);
    ibv_sge.addr(scatter, buffer.address());
    ibv_sge.length(scatter, length);
    ibv_sge.lkey(scatter, buffer.localKey());
    return scatter;
  }

  /** Sends datagrams of one length, each once the last has left. */
  public void send(Destination to, int length, int count, Duration timeout) throws IOException {
    Memory addressHandle;
    try (Arena arena = new Arena()) {
      addressHandle = LibVerbs.ibv_create_ah(domain.handle(), arena.allocate(to.addressAttributes));
    }
    try (Arena arena = new Arena()) {
      Memory request = ibv_send_wr.allocate(arena);
      ibv_send_wr.opcode(request, LibVerbs.IBV_WR_SEND);
      ibv_send_wr.send_flags(request, LibVerbs.IBV_SEND_SIGNALED);
      ibv_send_wr.sg_list(request, scatter(length, arena));
      ibv_send_wr.num_sge(request, 1);
      Memory address = ibv_send_wr.wr.ud(ibv_send_wr.wr(request));
      ibv_send_wr.wr.ud.ah(address, addressHandle);
      ibv_send_wr.wr.ud.remote_qpn(address, to.queuePairNumber);
      ibv_send_wr.wr.ud.remote_qkey(address, to.queueKey);
      Memory post = ibv_context_ops.post_send(domain.device().operations());
      long deadline = System.nanoTime() + timeout.toNanos();
      for (int i = 0; i < count; i++) {
        ErrnoException.check(
            "ibv_post_send",
            ibv_context_ops.post_send.invoke(post, handle(), request, arena.allocate(Long.BYTES)));
        while (completions.poll() == CompletionQueue.EMPTY) {
          if (deadline - System.nanoTime() <= 0) {
            throw new IOException("a datagram did not leave in " + timeout.toMillis() + " ms");
          }
          Thread.onSpinWait();
        }
      }
    } catch (IOException e) {
      close(); // A pending send must not outlive its address handle.
      throw e;
    } finally {
      LibVerbs.ibv_destroy_ah(addressHandle);
    }
  }

  /** The length of each datagram that has arrived since the last call. */
  public List<Integer> received() throws IOException {
    List<Integer> lengths = new ArrayList<>();
    while (completions.poll() != CompletionQueue.EMPTY) {
      lengths.add(completions.lastLength() - HEADER);
    }
    return lengths;
  }

  @Override
  void release(Memory queuePair) {
    LibVerbs.rdma_destroy_qp(id.handle());
  }
}
