package io.sluice.shuffle.internal.spark.control;

import static java.util.Objects.requireNonNull;

import io.sluice.shuffle.internal.blocks.Unreadable;
import io.sluice.shuffle.internal.compat.Confs;
import io.sluice.shuffle.internal.notice.Absence;
import io.sluice.shuffle.internal.notice.Notices;
import io.sluice.shuffle.internal.owner.Loopback;
import io.sluice.shuffle.internal.owner.OutputFiles;
import io.sluice.shuffle.internal.owner.OwnerService;
import io.sluice.shuffle.internal.owner.RemoteOwner;
import io.sluice.shuffle.internal.pool.Pool;
import io.sluice.shuffle.internal.spark.NodeEnv;
import io.sluice.shuffle.internal.spark.config.Settings;
import io.sluice.shuffle.internal.transport.ReadBuffers;
import io.sluice.shuffle.internal.transport.Transport;
import io.sluice.shuffle.internal.transport.shm.ShmTransport;
import io.sluice.shuffle.internal.transport.verbs.VerbsTransport;
import java.io.IOException;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.apache.spark.rpc.RpcAddress;
import org.jspecify.annotations.Nullable;

/** Joins an executor to its application: the driver's directory, and its peers' control ports. */
public final class ControlPlane implements NodeEnv {
  private final SparkEnv env;
  private final Settings settings;
  private final DirectoryClient driver;
  private final ShuffleFiles files;
  private volatile @Nullable OwnerService service;
  private volatile @Nullable ControlPort port;

  public ControlPlane(SparkEnv env, Settings settings, DirectoryClient driver) {
    this.env = env;
    this.settings = settings;
    this.driver = driver;
    this.files = new ShuffleFiles(env);
  }

  @Override
  public String executorId() {
    return env.executorId();
  }

  @Override
  public String serviceName() {
    return nameOf(executorId());
  }

  private String nameOf(String executorId) {
    return env.conf().getAppId() + "/" + executorId;
  }

  @Override
  public List<String> directories() {
    return files.ownDirectories();
  }

  @Override
  public void admit(String transport) throws IOException {
    if (Confs.isLocal(env.conf())) {
      throw new IOException("local mode has no peers");
    }
  }

  @Override
  public Transport open(String transport, Pool pool, ReadBuffers buffers) throws IOException {
    if (transport.equals(ShmTransport.NAME)) {
      return new ShmTransport(pool);
    }
    boolean networkEncrypted =
        Confs.mayUseTls(env.conf(), env.securityManager())
            || env.securityManager().isEncryptionEnabled();
    if (networkEncrypted
        && !env.serializerManager().encryptionEnabled()
        && !settings.allowPlaintext()) {
      throw new IOException(
          "network encryption is on, and RDMA would carry plain bytes. Set"
              + " spark.io.encryption.enabled=true, or accept that with "
              + Settings.ALLOW_PLAINTEXT_KEY
              + "=true");
    }
    return VerbsTransport.start(settings.fabric(), pool.segment(), buffers, settings.timeout());
  }

  /** Starts to listen, and tells the driver where. */
  @Override
  public void serve(OwnerService service) throws IOException {
    this.service = service;
    if (!Confs.isLocal(env.conf())) {
      port = new ControlPort(env.conf(), env.securityManager(), settings.timeout());
      int number =
          port.listen(Confs.bindAddress(env.blockManager()), settings.controlPort(), service);
      driver.register(
          env.executorId(), new RpcAddress(env.blockManager().blockManagerId().host(), number));
    }
  }

  /** In local mode it reads its own pool. Otherwise another executor must have its host name. */
  @Override
  public boolean hasLocalReaders() {
    return Confs.isLocal(env.conf())
        || driver.countOn(env.blockManager().blockManagerId().host()) > 1;
  }

  @Override
  public RemoteOwner connect(String executorId) throws IOException {
    String name = nameOf(executorId);
    if (executorId.equals(env.executorId())) {
      return new RemoteOwner(new Loopback(requireNonNull(service)), name);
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
  public OutputFiles filesIn(List<String> directories) {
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
