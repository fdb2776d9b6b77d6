package io.sluice.shuffle.internal.spark;

import static java.util.Objects.requireNonNull;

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
import org.jspecify.annotations.Nullable;

/** Starts the transports that an executor may and can use, and notes why not the rest. */
public final class Transports implements AutoCloseable {
  private final List<Transport> started = new ArrayList<>();
  private final Map<String, String> off = new LinkedHashMap<>();
  private final List<String> names = new ArrayList<>();
  private final boolean netty;
  private final boolean hasPool;
  private String device = "none";

  /** The pool and the buffers may be missing only if no transport is one-sided. */
  public Transports(
      SparkEnv env, Settings settings, @Nullable Pool pool, @Nullable ReadBuffers buffers) {
    hasPool = !settings.oneSided().isEmpty();
    netty = settings.allowsNetty();
    String asListed = Settings.TRANSPORTS_KEY + "=" + String.join(",", settings.transports());
    for (String name : Settings.ALL_TRANSPORTS) {
      if (name.equals(Settings.NETTY) ? !netty : !settings.sluices().contains(name)) {
        off.put(name, asListed);
      }
    }
    for (String name : settings.sluices()) {
      try {
        if (Confs.isLocal(env.conf())) {
          throw new IOException("local mode has no peers");
        }
        if (name.equals(ShmTransport.NAME)) {
          started.add(new ShmTransport(requireNonNull(pool)));
        } else if (name.equals(VerbsTransport.NAME)) {
          started.add(startVerbs(env, settings, requireNonNull(pool), requireNonNull(buffers)));
        }
        names.add(name);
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

  /** Those of Sluice's own that are on, in order of preference. */
  public List<String> names() {
    return List.copyOf(names);
  }

  /** The one-sided ones. */
  public List<Transport> inOrder() {
    return List.copyOf(started);
  }

  public Transport named(String name) {
    return started.stream().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
  }

  public Map<String, byte[]> addresses() {
    return started.stream().collect(Collectors.toMap(Transport::name, Transport::address));
  }

  /** The executor's line at start. */
  public String describe(long poolBytes) {
    StringJoiner on = new StringJoiner(", ").setEmptyValue("none");
    names.forEach(on::add);
    if (netty) {
      on.add(Settings.NETTY);
    }
    String pool = hasPool ? "pool " + Sizes.format(poolBytes) : "no pool";
    StringBuilder line =
        new StringBuilder("transports %s; device %s; %s".formatted(on, device, pool));
    off.forEach(
        (name, reason) -> line.append("; ").append(name).append(" is off: ").append(reason));
    return line.toString();
  }

  @Override
  public void close() {
    started.forEach(Transport::close);
  }
}
