package io.sluice.gds.internal.device;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.nio.channels.Selector;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;

/**
 * Lets threads wait in the kernel, where Java counts them as running. RAPIDS takes a task that
 * waits in Java for one that is blocked on memory, and then has other tasks give up their work.
 */
final class CompletionSignal {
  private final Set<Selector> listeners = ConcurrentHashMap.newKeySet();

  void wakeAll() {
    listeners.forEach(Selector::wakeup);
  }

  /** Asks again after each signal, and returns once no time is left, or on an interrupt. */
  void await(LongSupplier nanosLeft) throws IOException {
    if (nanosLeft.getAsLong() <= 0) {
      return;
    }
    try (Selector listener = Selector.open()) {
      listeners.add(listener);
      try {
        for (long left;
            !Thread.currentThread().isInterrupted() && (left = nanosLeft.getAsLong()) > 0; ) {
          listener.select(NANOSECONDS.toMillis(left) + 1);
        }
      } finally {
        listeners.remove(listener);
      }
    }
  }
}
