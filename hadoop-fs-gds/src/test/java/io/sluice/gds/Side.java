package io.sluice.gds;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;

/** One scheme through both of Hadoop's APIs, in a directory of its own. */
record Side(FileSystem fs, FileContext context, Path root) {
  /** A directory has no content. */
  record Entry(String content, int mode) {
    boolean isDirectory() {
      return content == null;
    }
  }

  static Side gds(Path root) throws IOException {
    FileSystem fs = Fixtures.fileSystem();
    return new Side(
        fs,
        FileContext.getFileContext(fs.getUri(), Fixtures.conf()),
        Files.createDirectories(root));
  }

  static Side stock(Path root) throws IOException {
    Configuration conf = new Configuration();
    return new Side(
        FileSystem.newInstanceLocal(conf),
        FileContext.getLocalFSFileContext(conf),
        Files.createDirectories(root));
  }

  /** Without checksums, {@code file:} can append and truncate too. */
  FileSystem raw() {
    return fs instanceof LocalFileSystem local ? local.getRaw() : fs;
  }

  org.apache.hadoop.fs.Path path(String name) {
    return new org.apache.hadoop.fs.Path(fs.getScheme(), null, root + "/" + name);
  }

  String name(org.apache.hadoop.fs.Path path) {
    return root.relativize(Path.of(path.toUri().getPath())).toString();
  }

  /** Writes a file, without Hadoop. */
  Path put(String name) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    return Files.writeString(root.resolve(name), name);
  }

  /** What is on the disk, once the checksum files are deleted. */
  SortedMap<String, Entry> tree() throws IOException {
    SortedMap<String, Entry> tree = new TreeMap<>();
    try (Stream<Path> files = Files.walk(root).skip(1)) {
      for (Path file : files.toList()) {
        if (file.toString().endsWith(".crc")) {
          Files.delete(file);
        } else {
          tree.put(
              root.relativize(file).toString(),
              new Entry(
                  Files.isDirectory(file) ? null : Files.readString(file),
                  (Integer) Files.getAttribute(file, "unix:mode", LinkOption.NOFOLLOW_LINKS)
                      & 07777));
        }
      }
    }
    return tree;
  }

  void reset(SortedMap<String, Entry> tree) throws IOException {
    for (String name : new TreeSet<>(tree().keySet()).descendingSet()) {
      Files.delete(root.resolve(name));
    }
    for (Map.Entry<String, Entry> each : tree.entrySet()) {
      Path file = root.resolve(each.getKey());
      Entry entry = each.getValue();
      Files.setAttribute(
          entry.isDirectory()
              ? Files.createDirectory(file)
              : Files.writeString(file, entry.content),
          "unix:mode",
          entry.mode);
    }
  }
}
