package io.sluice.gds;

import io.sluice.gds.Side.Entry;
import java.nio.file.Path;
import java.util.Optional;
import java.util.SortedMap;

/** Where gds:// differs from {@code file:} on purpose. Each is a row of the manual's table. */
enum Difference {
  RENAME_ONTO_FILE("Renaming a file onto a file"),
  RENAME_ONTO_NAMESAKE("Renaming into a directory that holds a directory of the source's name"),
  RENAME_BY_COPYING(
      "Renaming into a directory that is missing, or a directory into one with entries"),
  RENAME_BETWEEN_MOUNTS("Renaming a directory onto an empty one on another mount"),
  RENAME_OVER_OWN_CHILD("`FileContext`'s rename of a directory over an empty one inside it"),
  CREATE_OVER_DIRECTORY("Creating a file over a directory"),
  PARENT_IS_FILE("Creating or renaming a file directly below a file"),
  DELETE_NOT_EMPTY("Deleting a directory with entries, without `recursive`"),
  CHANGE_MISSING("Setting the mode, owner or times of a missing path"),
  PERMISSION_DENIED("Creating or renaming without permission"),
  ENTRIES_DENIED("Listing a directory that may be read but not entered"),
  APPEND_AND_TRUNCATE("Appending and truncating"),
  COLONS("Creating, opening or globbing a name with a colon"),
  DANGLING_LINKS("Deleting a symbolic link that leads nowhere"),
  HARD_LINKS("Overwriting a file that has hard links, or is open"),
  PATH_HANDLES("Asking for a path handle");

  final String title;

  Difference(String title) {
    this.title = title;
  }

  /** The difference that a step meets in this tree, if any. */
  static Optional<Difference> of(Step step, SortedMap<String, Entry> tree) {
    return Optional.ofNullable(new Situation(step, tree).difference());
  }

  private record Situation(Step step, SortedMap<String, Entry> tree) {
    Difference difference() {
      String name = step.name();
      return switch (step.operation()) {
        case RENAME -> ofRename(name, step.target());
        case CONTEXT_RENAME -> ofContextRename(name, step.target());
        case CREATE, CREATE_NON_RECURSIVE, CONTEXT_CREATE, CREATE_NEW_FILE ->
            isFile(parent(name))
                ? PARENT_IS_FILE
                : when(isDirectory(name) && step.flag(), CREATE_OVER_DIRECTORY);
        case DELETE, CONTEXT_DELETE -> when(hasEntries(name) && !step.flag(), DELETE_NOT_EMPTY);
        case SET_PERMISSION, SET_OWNER, SET_TIMES -> when(!tree.containsKey(name), CHANGE_MISSING);
        default -> null;
      };
    }

    private Difference ofRename(String source, String target) {
      boolean into = isFile(source) ? isDirectory(target) : hasEntries(target);
      String name = into ? target + "/" + Path.of(source).getFileName() : target;
      if (!tree.containsKey(source) || source.equals(target) || source.equals(name)) {
        return null;
      } else if (isFile(source) && isFile(name)) {
        return RENAME_ONTO_FILE;
      } else if (isFile(source) && isFile(parent(name))) {
        return PARENT_IS_FILE;
      } else if (into && (isFile(source) ? isDirectory(name) : hasEntries(name))) {
        return RENAME_ONTO_NAMESAKE;
      }
      return when(!isDirectory(parent(name)) || (into && isDirectory(source)), RENAME_BY_COPYING);
    }

    private Difference ofContextRename(String source, String target) {
      if (!tree.containsKey(source) || !tree.containsKey(target)) {
        return null;
      }
      return when(
          step.flag()
              && target.startsWith(source + "/")
              && isDirectory(target)
              && !hasEntries(target),
          RENAME_OVER_OWN_CHILD);
    }

    private static Difference when(boolean condition, Difference difference) {
      return condition ? difference : null;
    }

    private static String parent(String name) {
      return name.substring(0, Math.max(0, name.lastIndexOf('/')));
    }

    private boolean isFile(String name) {
      return tree.containsKey(name) && !tree.get(name).isDirectory();
    }

    private boolean isDirectory(String name) {
      return name.isEmpty() || (tree.containsKey(name) && tree.get(name).isDirectory());
    }

    private boolean hasEntries(String name) {
      return tree.keySet().stream().anyMatch(other -> other.startsWith(name + "/"));
    }
  }
}
