package io.sluice.internal.verbs;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sluice.internal.ffi.Memory;
import io.sluice.internal.linux.Descriptors;
import io.sluice.internal.linux.ErrnoException;
import io.sluice.internal.linux.OpenFile;
import io.sluice.internal.util.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Looks after the contexts that librdmacm opens: one for each device that an id was ever bound to,
 * which all of the process shares, and which stays open. So there is one watch, and it stays too.
 * It hands out their asynchronous events, and lets go of a device that the kernel is removing.
 */
final class DeviceWatch {
  /**
   * One of librdmacm's contexts.
   *
   * @param sentinel an idle id, which hears of the removal, and keeps the context valid until then
   */
  private record Context(Memory handle, CmId sentinel, Set<DeviceEvents> subscribers) {}

  private static final int CHECK_MILLIS = 200;

  @GuardedBy("DeviceWatch.class")
  private static @Nullable DeviceWatch instance;

  private final EventChannel channel;

  @GuardedBy("this")
  private final Map<Long, Context> contexts = new HashMap<>();

  @GuardedBy("this")
  private final Set<CmId> removed = new HashSet<>();

  private DeviceWatch(EventChannel channel) {
    this.channel = channel;
  }

  static synchronized DeviceWatch get() throws IOException {
    if (instance == null) {
      DeviceWatch watch = new DeviceWatch(EventChannel.open());
      instance = watch;
      var unused =
          Executors.newSingleThreadScheduledExecutor(Threads.named("devices"))
              .scheduleWithFixedDelay(watch::check, CHECK_MILLIS, CHECK_MILLIS, MILLISECONDS);
    }
    return instance;
  }

  synchronized DeviceEvents subscribe(Device device, InetAddress address) throws IOException {
    Context context = contexts.get(device.handle().address());
    if (context == null) {
      context = watch(device.handle(), address);
      contexts.put(context.handle.address(), context);
    }
    deliverEvents(context); // What happened earlier is not for the newcomer.
    DeviceEvents events = new DeviceEvents(device, context.subscribers);
    context.subscribers.add(events);
    return events;
  }

  private Context watch(Memory context, InetAddress address) throws IOException {
    Descriptors.makeNonBlocking(ibv_context.async_fd(context));
    CmId sentinel = channel.createId();
    try {
      if (sentinel
          .bind(new InetSocketAddress(address, 0))
          .filter(device -> device.handle().address() == context.address())
          .isEmpty()) {
        throw new IOException(address.getHostAddress() + " has just left its device");
      }
      return new Context(context, sentinel, ConcurrentHashMap.newKeySet());
    } catch (IOException e) {
      sentinel.close();
      throw e;
    }
  }

  private synchronized void check() {
    contexts.values().forEach(DeviceWatch::deliverEvents);
    try {
      for (CmEvent event; (event = channel.poll()) != null; ) {
        if (event.isRemoval()) {
          removed.add(event.id());
        }
      }
      for (Context context : List.copyOf(contexts.values())) {
        if (removed.contains(context.sentinel) && context.subscribers.isEmpty()) {
          letGo(context);
        }
      }
    } catch (ErrnoException ignored) {
      // The process is out of memory or descriptors. The next check takes up what is left.
    }
  }

  private static void deliverEvents(Context context) {
    for (DeviceEvent event; (event = DeviceEvent.take(context.handle)) != null; ) {
      for (DeviceEvents subscriber : context.subscribers) {
        subscriber.deliver(event);
      }
    }
  }

  /**
   * With most drivers the kernel's removal waits until the context's two files are closed, but
   * librdmacm closes a context only when it meets a new device. So the files are swapped for inert
   * ones, which leaves librdmacm its memory to free and its descriptors to close.
   */
  @GuardedBy("this")
  private void letGo(Context context) throws ErrnoException {
    try (OpenFile inert = OpenFile.cached(Path.of("/dev/null"))) {
      LibVerbs.dup2(inert.descriptor(), ibv_context.async_fd(context.handle));
      LibVerbs.dup2(inert.descriptor(), ibv_context.cmd_fd(context.handle));
    }
    contexts.remove(context.handle.address());
    removed.remove(context.sentinel);
    context.sentinel.close();
  }
}
