package io.sluice.gds.internal.device;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.sluice.gds.DevicePath;
import io.sluice.gds.internal.GdsSettings;
import io.sluice.internal.cuda.CudaContext;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Chooses each mount's path at its first device read, and logs it. */
final class Router {
  private static final Logger LOG = LoggerFactory.getLogger(Router.class);

  /** Statistics are the whole process's, so probes must take turns. */
  private static final ReentrantLock PROBING = new ReentrantLock();

  private record Key(Object mount, CudaContext context, DevicePath path) {}

  private final GdsSettings settings;
  private final Probe probe;
  private final Map<Key, Optional<String>> obstacles = new ConcurrentHashMap<>();
  private final Set<List<Object>> logged = ConcurrentHashMap.newKeySet();

  Router(GdsSettings settings, Probe probe) {
    this.settings = settings;
    this.probe = probe;
  }

  /**
   * Attaches a file to the first allowed path that works for its mount, and for the file itself.
   */
  Route attach(Source source, CudaContext context, Lane lane) throws IOException {
    Object mount = source.mount();
    StringJoiner passedOver = new StringJoiner(". ");
    for (DevicePath path : settings.paths()) {
      Optional<String> obstacle = tryPath(new Key(mount, context, path), source, lane);
      if (obstacle.isEmpty()) {
        Route route =
            new Route(
                path,
                passedOver.length() > 0
                    ? passedOver.toString()
                    : "It is the first of fs.gds.paths, and works");
        if (logged.add(List.of(mount, path))) {
          LOG.info(
              "Sluice reads from the mount of {} into device memory by the {} path. {}.",
              source.version().path(),
              path,
              route.reason());
        }
        return route;
      }
      passedOver.add("Not " + path + ": " + obstacle.get());
    }
    throw new IOException(
        "Cannot read %s into device memory. %s. %s to allow another path."
            .formatted(
                source.version().path(),
                passedOver,
                settings.strict() ? "Unset fs.gds.strict" : "Add pinned to fs.gds.paths"));
  }

  private Optional<String> tryPath(Key key, Source source, Lane lane) throws IOException {
    Optional<String> known = obstacles.get(key);
    if (known != null && known.isPresent()) {
      return known;
    }
    try {
      source.attach(key.path);
      if (key.path == DevicePath.PINNED) {
        return Optional.empty();
      }
      var unused = lane.bounce();
    } catch (IOException e) {
      // Not held against the mount: it may concern this file alone, or this moment.
      return Optional.of(String.valueOf(e.getMessage()));
    }
    return known != null ? known : probeOnce(key, source, lane);
  }

  private Optional<String> probeOnce(Key key, Source source, Lane lane) throws IOException {
    try {
      if (!PROBING.tryLock(settings.timeout().toNanos(), NANOSECONDS)) {
        return Optional.of("an earlier trial of cuFile has not returned");
      }
    } catch (InterruptedException ignored) {
      throw new InterruptedIOException("Interrupted while waiting to try cuFile");
    }
    try {
      if (!obstacles.containsKey(key)) {
        probe.check(key.path, source, lane);
        obstacles.put(key, Optional.empty());
      }
    } catch (IOException e) {
      source.confirmUnchanged(); // The file's fault is not the mount's.
      obstacles.put(key, Optional.of(String.valueOf(e.getMessage())));
    } finally {
      PROBING.unlock();
    }
    return requireNonNull(obstacles.get(key));
  }
}
