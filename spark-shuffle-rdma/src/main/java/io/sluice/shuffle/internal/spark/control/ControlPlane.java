package io.sluice.shuffle.internal.spark.control;

import io.sluice.shuffle.internal.blocks.Unreadable;
import io.sluice.shuffle.internal.compat.Confs;
import io.sluice.shuffle.internal.fetch.Cluster;
import io.sluice.shuffle.internal.notice.Absence;
import io.sluice.shuffle.internal.notice.Notices;
import io.sluice.shuffle.internal.owner.Gatherer;
import io.sluice.shuffle.internal.owner.Loopback;
import io.sluice.shuffle.internal.owner.OwnerService;
import io.sluice.shuffle.internal.owner.RemoteOwner;
import io.sluice.shuffle.internal.spark.config.Settings;
import java.io.IOException;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.apache.spark.rpc.RpcAddress;
import org.jspecify.annotations.Nullable;

/** Joins an executor to its application: the driver's directory, and its peers' control ports. */
public final class ControlPlane implements Cluster, AutoCloseable {
  private final SparkEnv env;
  private final Settings settings;
  private final DirectoryClient driver;
  private final ShuffleFiles files;
  private final OwnerService service;
  private final @Nullable ControlPort port;

  public ControlPlane(
      SparkEnv env,
      Settings settings,
      DirectoryClient driver,
      ShuffleFiles files,
      OwnerService service) {
    this.env = env;
    this.settings = settings;
    this.driver = driver;
    this.files = files;
    this.service = service;
    this.port =
        Confs.isLocal(env.conf())
            ? null
            : new ControlPort(env.conf(), env.securityManager(), settings.timeout());
  }

  /** The name under which an executor's service answers. */
  public static String nameOf(SparkEnv env, String executorId) {
    return env.conf().getAppId() + "/" + executorId;
  }

  /** Starts to listen, and tells the driver where. */
  public void serve() throws IOException {
    if (port != null) {
      int number =
          port.listen(Confs.bindAddress(env.blockManager()), settings.controlPort(), service);
      driver.register(
          env.executorId(), new RpcAddress(env.blockManager().blockManagerId().host(), number));
    }
  }

  /** Whether another executor has this one's host name. */
  public boolean hasNeighbour() {
    return driver.countOn(env.blockManager().blockManagerId().host()) > 1;
  }

  @Override
  public RemoteOwner connect(String executorId) throws IOException {
    String name = nameOf(env, executorId);
    if (executorId.equals(env.executorId())) {
      return new RemoteOwner(new Loopback(service), name);
    }
    if (port == null) {
      throw new Unreadable(Unreadable.Reason.PEER_GONE, "local mode has no peers");
    }
    RpcAddress address = driver.addressOf(executorId);
    try {
      return new RemoteOwner(port.connect(address.host(), address.port()), name);
    } catch (IOException silent) {
      var unused = driver.askAddressOf(executorId); // Throws the better reason, if it has left.
      throw silent;
    }
  }

  @Override
  public Gatherer filesIn(List<String> directories) {
    return files.in(directories);
  }

  @Override
  public void reportSilence(String route) {
    boolean isControl = route.equals(CONTROL);
    int number = isControl ? settings.controlPort() : settings.fabric().port();
    String key = isControl ? Settings.CONTROL_PORT_KEY : Settings.PORT_KEY;
    Notices.standAside(
        Absence.Extent.PORT,
        "several in a row did not answer on the %s port. If a firewall is the cause, %s%s"
            .formatted(
                isControl ? "control" : "RDMA",
                number == 0
                    ? "choose the port with " + key + ", and open it"
                    : "open " + number + " (" + key + ") and the next few",
                isControl ? "" : ", and UDP 4791 for RoCE"));
  }

  @Override
  public void close() {
    if (port != null) {
      port.close();
    }
  }
}
