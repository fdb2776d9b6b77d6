package io.sluice.shuffle.internal.spark.control;

import io.sluice.shuffle.internal.compat.Confs;
import io.sluice.shuffle.internal.entry.BytesEndpoint;
import io.sluice.shuffle.internal.fetch.Cluster;
import io.sluice.shuffle.internal.owner.ControlChannel;
import io.sluice.shuffle.internal.owner.OutputFiles;
import io.sluice.shuffle.internal.owner.OwnerService;
import io.sluice.shuffle.internal.owner.Unreadable;
import io.sluice.shuffle.internal.spark.config.Settings;
import java.io.IOException;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcCallContext;
import org.apache.spark.rpc.RpcEndpointRef;
import org.apache.spark.rpc.RpcEnv;
import org.jspecify.annotations.Nullable;

/** Control messages between executors. Their own RpcEnv does not listen, so this starts another. */
public final class ControlPlane implements Cluster, AutoCloseable {

  private static final int THREADS = 2;

  private final SparkEnv env;
  private final int port;
  private final DirectoryClient driver;
  private final ShuffleFiles files;
  private final Rpc rpc;
  private volatile @Nullable RpcEnv rpcEnv;

  public ControlPlane(SparkEnv env, Settings settings, DirectoryClient driver, ShuffleFiles files) {
    this.env = env;
    this.port = settings.controlPort();
    this.driver = driver;
    this.files = files;
    this.rpc = new Rpc(settings.timeout());
  }

  /** Starts to listen, and tells the driver where. */
  public void serve(OwnerService service) throws IOException {
    String host = env.blockManager().blockManagerId().host();
    RpcEnv listening =
        RpcEnv.create(
            "sluice",
            Confs.bindAddress(env.blockManager()),
            host,
            port,
            env.conf(),
            env.securityManager(),
            THREADS,
            false);
    rpcEnv = listening;
    listening.setupEndpoint(
        endpointName(env.executorId()),
        new BytesEndpoint(listening) {
          @Override
          protected void handle(byte[] message, @Nullable RpcCallContext caller) {
            service.handle(message, caller == null ? unused -> {} : caller::reply);
          }
        });
    driver.register(env.executorId(), listening.address());
  }

  @Override
  public ControlChannel channelTo(String executorId) throws Unreadable {
    RpcEnv listening = rpcEnv;
    if (listening == null) {
      throw new Unreadable(Unreadable.Reason.PEER_GONE, "local mode has no peers");
    }
    RpcEndpointRef owner = find(listening, executorId);
    return new ControlChannel() {
      @Override
      public byte[] ask(byte[] message) throws Unreadable {
        return rpc.ask(owner, message);
      }

      @Override
      public void tell(byte[] message) {
        owner.send(message);
      }
    };
  }

  private RpcEndpointRef find(RpcEnv listening, String executorId) throws Unreadable {
    RpcAddress address = driver.addressOf(executorId);
    try {
      return rpc.find(listening, address, endpointName(executorId));
    } catch (Unreadable silent) {
      var unused =
          driver.askAddressOf(executorId); // Throws the better reason, if it has just left.
      throw silent;
    }
  }

  /** A dead executor's port may go to another, which must not answer in its place. */
  private String endpointName(String executorId) {
    return "sluice-" + env.conf().getAppId().replaceAll("\\W", "-") + "-" + executorId;
  }

  @Override
  public OutputFiles filesIn(List<String> directories) {
    return files.in(directories);
  }

  @Override
  public void close() {
    RpcEnv listening = rpcEnv;
    if (listening != null) {
      listening.shutdown();
    }
  }
}
