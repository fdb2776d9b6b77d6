package io.sluice.shuffle.internal.net;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sluice.shuffle.internal.protocol.DriverRpc;
import io.sluice.shuffle.internal.protocol.Message;
import io.sluice.shuffle.internal.protocol.Unreadable;
import java.io.DataInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkException;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcEndpointRef;
import org.apache.spark.util.RpcUtils;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** An executor's copy of the driver's {@link Directory}. Look-ups that wait share one question. */
public final class DirectoryClient {
  /** How the driver is asked. */
  public interface Driver {
    /** A registration waits as long as Spark does for its own: a failure would be for good. */
    byte[] ask(byte[] message, boolean isRegistration) throws IOException;
  }

  /** An older copy could send a connection to a host that is no longer there. */
  private static final Duration COPY_LIFE = Duration.ofSeconds(10);

  private final Driver driver;
  private final Map<String, RpcAddress> members = new ConcurrentHashMap<>();
  private volatile long askedNanos = System.nanoTime();

  @GuardedBy("this")
  private long latest;

  @GuardedBy("this")
  private @Nullable Unreadable failure;

  @GuardedBy("this")
  private long failedNanos;

  public DirectoryClient(Driver driver) {
    this.driver = driver;
  }

  public static DirectoryClient of(RpcEndpointRef directory, Duration timeout) {
    DriverRpc rpc = new DriverRpc(timeout);
    return new DirectoryClient(
        (message, isRegistration) ->
            isRegistration
                ? directory.askSync(message, ClassTag.apply(byte[].class))
                : rpc.ask(directory, message));
  }

  /** Finds the driver's directory, and throws if the driver has none. */
  public static DirectoryClient onExecutor(SparkEnv env, Duration timeout) throws SparkException {
    return of(RpcUtils.makeDriverRef(Directory.NAME, env.conf(), env.rpcEnv()), timeout);
  }

  public void register(String executorId, RpcAddress control) throws IOException {
    byte[] message =
        Message.encode(
            out -> {
              Message.writeEnum(out, Directory.Question.REGISTER);
              out.writeUTF(executorId);
              out.writeUTF(control.host());
              out.writeInt(control.port());
            });
    var unused = driver.ask(message, true);
  }

  public RpcAddress addressOf(String executorId) throws Unreadable {
    RpcAddress address = recent(executorId);
    return address != null ? address : lookUp(executorId, System.nanoTime(), true);
  }

  /** The same, by what the driver knows now. */
  public RpcAddress askAddressOf(String executorId) throws Unreadable {
    return lookUp(executorId, System.nanoTime(), false);
  }

  /** How many executors are on a host now or, if the driver does not answer, were there last. */
  public synchronized long countOn(String host) {
    try {
      update();
    } catch (Unreadable ignored) {
      // Whoever needs an address will meet it, and say so.
    }
    return members.values().stream().filter(member -> member.host().equals(host)).count();
  }

  private @Nullable RpcAddress recent(String executorId) {
    return System.nanoTime() - askedNanos < COPY_LIFE.toNanos() ? members.get(executorId) : null;
  }

  private synchronized RpcAddress lookUp(String executorId, long arrival, boolean recentWillDo)
      throws Unreadable {
    if (askedNanos - arrival <= 0 && !(recentWillDo && recent(executorId) != null)) {
      if (failure != null && failedNanos - arrival > 0) {
        throw failure;
      }
      update();
    }
    RpcAddress address = members.get(executorId);
    if (address == null) {
      throw new Unreadable(Unreadable.Reason.PEER_GONE, "it has ended, or Sluice is off there");
    }
    return address;
  }

  @GuardedBy("this")
  private void update() throws Unreadable {
    long start = System.nanoTime();
    long since = latest;
    byte[] question =
        Message.encode(
            out -> {
              Message.writeEnum(out, Directory.Question.CHANGES);
              out.writeLong(since);
            });
    try {
      DataInputStream in = Message.decode(driver.ask(question, false));
      latest = in.readLong();
      boolean isWhole = in.readBoolean();
      Set<String> listed = new HashSet<>();
      for (int left = in.readInt(); left > 0; left--) {
        String id = in.readUTF();
        String host = in.readUTF();
        int port = in.readInt();
        listed.add(id);
        members.compute(id, (same, old) -> host.isEmpty() ? null : new RpcAddress(host, port));
      }
      if (isWhole) {
        members.keySet().retainAll(listed);
      }
      askedNanos = start;
    } catch (IOException e) {
      failedNanos = System.nanoTime();
      failure =
          new Unreadable(Unreadable.Reason.PEER_SILENT, "the driver cannot say where it is: " + e);
      throw failure;
    }
  }
}
