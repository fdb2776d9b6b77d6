package io.sluice.shuffle.internal.spark;

import io.sluice.internal.util.Sizes;
import io.sluice.shuffle.internal.compat.Confs;
import io.sluice.shuffle.internal.pool.Pool;
import io.sluice.shuffle.internal.spark.config.Settings;
import io.sluice.shuffle.internal.transport.ReadBuffers;
import io.sluice.shuffle.internal.transport.Transport;
import io.sluice.shuffle.internal.transport.shm.ShmTransport;
import io.sluice.shuffle.internal.transport.verbs.VerbsTransport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.spark.SparkEnv;

/** Starts the one-sided transports that an executor may and can use, and notes why not the rest. */
public final class Transports implements AutoCloseable {
  private final List<Transport> started = new ArrayList<>();
  private final Map<String, String> off = new LinkedHashMap<>();
  private final boolean netty;
  private String device = "none";

  public Transports(SparkEnv env, Settings settings, Pool pool, ReadBuffers buffers) {
    netty = settings.allowsNetty();
    String asListed = Settings.TRANSPORTS_KEY + "=" + String.join(",", settings.transports());
    for (String name : List.of(ShmTransport.NAME, VerbsTransport.NAME, Settings.NETTY)) {
      if (name.equals(Settings.NETTY) ? !netty : !settings.oneSided().contains(name)) {
        off.put(name, asListed);
      }
    }
    for (String name : settings.oneSided()) {
      try {
        if (Confs.isLocal(env.conf())) {
          throw new IOException("local mode has no peers");
        }
        started.add(
            name.equals(ShmTransport.NAME)
                ? new ShmTransport(pool)
                : startVerbs(env, settings, pool, buffers));
      } catch (IOException e) {
        off.put(name, String.valueOf(e.getMessage()));
      } catch (RuntimeException | LinkageError e) {
        off.put(name, e.toString()); // An rdma-core too old to have a function, for example.
      }
    }
  }

  private Transport startVerbs(SparkEnv env, Settings settings, Pool pool, ReadBuffers buffers)
      throws IOException {
    boolean networkEncrypted =
        Confs.usesTls(env.securityManager()) || env.securityManager().isEncryptionEnabled();
    if (networkEncrypted
        && !env.serializerManager().encryptionEnabled()
        && !settings.allowPlaintext()) {
      throw new IOException(
          "network encryption is on, and RDMA would carry plain bytes. Set"
              + " spark.io.encryption.enabled=true, or accept that with "
              + Settings.ALLOW_PLAINTEXT_KEY
              + "=true");
    }
    VerbsTransport verbs =
        VerbsTransport.start(settings.fabric(), pool.segment(), buffers, settings.timeout());
    device = verbs.device();
    return verbs;
  }

  public List<Transport> inOrder() {
    return List.copyOf(started);
  }

  public Map<String, byte[]> addresses() {
    return started.stream().collect(Collectors.toMap(Transport::name, Transport::address));
  }

  /** The executor's line at start. */
  public String describe(long poolBytes) {
    StringJoiner names = new StringJoiner(", ").setEmptyValue("none");
    started.forEach(transport -> names.add(transport.name()));
    if (netty) {
      names.add(Settings.NETTY);
    }
    StringBuilder line =
        new StringBuilder(
            "transports %s; device %s; pool %s".formatted(names, device, Sizes.format(poolBytes)));
    off.forEach(
        (name, reason) -> line.append("; ").append(name).append(" is off: ").append(reason));
    return line.toString();
  }

  @Override
  public void close() {
    started.forEach(Transport::close);
  }
}
