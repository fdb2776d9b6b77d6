package io.sluice.gds;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.EnumSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * One call of a random sequence.
 *
 * @param flag the call's switch, if it has one: overwrite, recursive, or create parents
 * @param number chooses a mode, a length, a time or the bytes
 */
record Step(Operation operation, String name, String target, boolean flag, int number) {
  enum Operation {
    CREATE,
    CREATE_NON_RECURSIVE,
    CREATE_NEW_FILE,
    APPEND,
    TRUNCATE,
    MKDIRS,
    RENAME,
    DELETE,
    OPEN,
    EXISTS,
    STATUS,
    LIST,
    GLOB,
    SET_PERMISSION,
    SET_TIMES,
    SET_OWNER,
    CONTEXT_CREATE,
    CONTEXT_MKDIR,
    CONTEXT_RENAME,
    CONTEXT_DELETE,
    CONTEXT_OPEN,
    CONTEXT_LIST
  }

  private static final List<String> NAMES = List.of("a", "b", "c d%");
  private static final List<String> MODES = List.of("700", "750", "777");
  private static final List<String> PATTERNS =
      List.of("", "/*", "*", "/?/*", "/*/a", "/{a,b}", "/{a/b,b}", "/[b-c]*", "/\\a", "/[a");

  /** Its paths are mostly the known ones, or near them. */
  static Step random(SplittableRandom random, List<String> known) {
    Operation operation =
        random.nextInt(4) > 0
            ? pick(random, List.of(Operation.values()))
            : pick(random, List.of(Operation.RENAME, Operation.RENAME, Operation.CONTEXT_RENAME));
    return new Step(
        operation,
        name(random, known),
        name(random, known),
        random.nextBoolean(),
        random.nextInt(1000));
  }

  private static String name(SplittableRandom random, List<String> known) {
    String name = pick(random, known.isEmpty() || random.nextInt(5) == 0 ? NAMES : known);
    while (random.nextInt(3) == 0) {
      name += "/" + pick(random, NAMES);
    }
    return name;
  }

  private static <T> T pick(SplittableRandom random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  String runOn(Side side) {
    return Fixtures.outcome(() -> call(side, side.fs(), side.context(), side.path(name)));
  }

  private Object call(Side side, FileSystem fs, FileContext context, Path path) throws IOException {
    FsPermission mode = new FsPermission(MODES.get(number % MODES.size()));
    return switch (operation) {
      case CREATE -> write(fs.create(path, mode, flag, 4096, (short) 1, 1 << 20, null));
      case CREATE_NON_RECURSIVE ->
          write(fs.createNonRecursive(path, flag, 4096, (short) 1, 1 << 20, null));
      case CREATE_NEW_FILE -> fs.createNewFile(path);
      case APPEND -> write(side.raw().append(path));
      case TRUNCATE -> side.raw().truncate(path, number % 5);
      case MKDIRS -> flag ? fs.mkdirs(path, mode) : fs.mkdirs(path);
      case RENAME -> fs.rename(path, side.path(target));
      case DELETE -> fs.delete(path, flag);
      case OPEN -> read(fs.open(path));
      case EXISTS -> fs.exists(path);
      case STATUS -> describe(side, fs.getFileStatus(path));
      case LIST -> describe(side, fs.listStatus(path)).stream().sorted().toList();
      case GLOB -> {
        String pattern = name + PATTERNS.get(number % PATTERNS.size());
        FileStatus[] found =
            flag
                ? fs.globStatus(side.path(pattern))
                : fs.globStatus(side.path(pattern), each -> !each.getName().equals("b"));
        yield found == null ? null : describe(side, found);
      }
      case SET_PERMISSION -> {
        fs.setPermission(path, mode);
        yield true;
      }
      case SET_TIMES -> {
        fs.setTimes(path, number * 1000L, -1);
        yield fs.getFileStatus(path).getModificationTime();
      }
      case SET_OWNER -> {
        fs.setOwner(path, Files.getOwner(side.root()).getName(), null);
        yield true;
      }
      case CONTEXT_CREATE ->
          write(
              context.create(
                  path,
                  flag
                      ? EnumSet.of(CreateFlag.CREATE, CreateFlag.OVERWRITE)
                      : EnumSet.of(CreateFlag.CREATE),
                  number % 2 == 0
                      ? Options.CreateOpts.createParent()
                      : Options.CreateOpts.donotCreateParent()));
      case CONTEXT_MKDIR -> {
        context.mkdir(path, mode, flag);
        yield true;
      }
      case CONTEXT_RENAME -> {
        context.rename(
            path, side.path(target), flag ? Options.Rename.OVERWRITE : Options.Rename.NONE);
        yield true;
      }
      case CONTEXT_DELETE -> context.delete(path, flag);
      case CONTEXT_OPEN -> read(context.open(path));
      case CONTEXT_LIST ->
          describe(side, context.util().listStatus(path)).stream().sorted().toList();
    };
  }

  private boolean write(OutputStream out) throws IOException {
    try (out) {
      out.write(String.valueOf(number).getBytes(UTF_8));
      return true;
    }
  }

  private static String read(InputStream in) throws IOException {
    try (in) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static List<String> describe(Side side, FileStatus... statuses) {
    return Stream.of(statuses)
        .map(
            status ->
                side.name(status.getPath())
                    + (status.isDirectory() ? "/" : " of " + status.getLen()))
        .toList();
  }
}
