package io.sluice.internal.verbs;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sluice.internal.ffi.Arena;
import io.sluice.internal.ffi.Memory;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Owns one native handle, and closes the handles that depend on it before its own. */
abstract class Resource implements AutoCloseable {
  private static final Object TREE = new Object();

  @GuardedBy("TREE")
  private final Set<Resource> dependents = new LinkedHashSet<>();

  private final Arena arena = new Arena();
  private final List<Resource> parents;
  private volatile @Nullable Memory handle;

  Resource(Memory handle, Resource... parents) {
    this.handle = handle;
    this.parents = List.of(parents);
    synchronized (TREE) {
      for (Resource parent : parents) {
        parent.dependents.add(this);
      }
    }
  }

  final Memory handle() {
    Memory open = handle;
    if (open == null) {
      throw new IllegalStateException(getClass().getSimpleName() + " is closed");
    }
    return open;
  }

  /** For memory that lasts as long as the handle. */
  final Arena arena() {
    return arena;
  }

  abstract void release(Memory handle);

  @Override
  public void close() {
    synchronized (TREE) {
      Memory open = handle;
      if (open != null) {
        new ArrayDeque<>(dependents).descendingIterator().forEachRemaining(Resource::close);
        handle = null;
        release(open);
        arena.close();
        for (Resource parent : parents) {
          parent.dependents.remove(this);
        }
      }
    }
  }
}
