package io.sluice.gds.internal;

import io.sluice.gds.internal.posix.LocalPaths;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.jspecify.annotations.Nullable;

/**
 * Matches Hadoop's patterns. Its own {@code Globber} parses each name that it meets as a URI, and
 * so fails at the first colon.
 */
public final class Glob {
  private final FileSystem fs;
  private final List<FileStatus> matches = new ArrayList<>();

  private Glob(FileSystem fs) {
    this.fs = fs;
  }

  /** Returns null for a plain path that is not found, as {@code globStatus} does. */
  public static FileStatus @Nullable [] find(FileSystem fs, Path pattern, PathFilter filter)
      throws IOException {
    Glob glob = new Glob(fs);
    List<String> alternatives = GlobExpander.expand(pattern.toUri().getPath());
    boolean plain = alternatives.size() == 1;
    for (String alternative : alternatives) {
      Path absolute =
          fs.makeQualified(new Path(null, null, alternative.isEmpty() ? "." : alternative));
      List<Component> components = new ArrayList<>();
      for (String text : absolute.toUri().getPath().split(Path.SEPARATOR, -1)) {
        if (!text.isEmpty()) {
          GlobFilter names = new GlobFilter(text);
          plain &= !names.hasPattern();
          components.add(new Component(text.replaceAll("\\\\(.)", "$1"), names));
        }
      }
      glob.descend(LocalPaths.qualify(Path.SEPARATOR), components);
    }
    FileStatus[] found =
        glob.matches.stream()
            .filter(status -> filter.accept(status.getPath()))
            .sorted()
            .toArray(FileStatus[]::new);
    return plain && found.length == 0 ? null : found;
  }

  private record Component(String literal, GlobFilter names) {}

  private void descend(Path path, List<Component> components) throws IOException {
    try {
      if (components.isEmpty()) {
        matches.add(fs.getFileStatus(path));
        return;
      }
      Component next = components.get(0);
      List<Component> rest = components.subList(1, components.size());
      if (!next.names.hasPattern()) {
        descend(new Path(path, new Path(null, null, next.literal)), rest);
        return;
      }
      for (FileStatus child : fs.listStatus(path)) {
        // A file lists as itself.
        if (!child.getPath().equals(path) && next.names.accept(child.getPath())) {
          if (rest.isEmpty()) {
            matches.add(child);
          } else if (child.isDirectory()) {
            descend(child.getPath(), rest);
          }
        }
      }
    } catch (FileNotFoundException ignored) {
      // Nothing matches here.
    }
  }
}
