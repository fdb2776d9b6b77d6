package io.sluice.internal.verbs;

import java.lang.foreign.MemorySegment;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Owns one native handle, and closes the handles that depend on it before its own. */
abstract class Resource implements AutoCloseable {
  private static final Object TREE = new Object();

  private final Set<Resource> dependents = new LinkedHashSet<>();
  private final List<Resource> parents;
  private volatile @Nullable MemorySegment handle;

  Resource(MemorySegment handle, Resource... parents) {
    this.handle = handle;
    this.parents = List.of(parents);
    synchronized (TREE) {
      this.parents.forEach(parent -> parent.dependents.add(this));
    }
  }

  final MemorySegment handle() {
    MemorySegment open = handle;
    if (open == null) {
      throw new IllegalStateException(getClass().getSimpleName() + " is closed");
    }
    return open;
  }

  abstract void release(MemorySegment handle);

  @Override
  public void close() {
    synchronized (TREE) {
      MemorySegment open = handle;
      if (open != null) {
        List.copyOf(dependents).reversed().forEach(Resource::close);
        handle = null;
        release(open);
        parents.forEach(parent -> parent.dependents.remove(this));
      }
    }
  }
}
