package io.sluice.gds.internal;

import java.net.URI;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * Where the scan reads: all of {@code gds://}, and {@code file:} under the directories of {@code
 * fs.gds.mounts}.
 */
public record Mounts(List<String> directories) {
  public static final String KEY = "fs.gds.mounts";

  public static Mounts of(Configuration conf) {
    return new Mounts(
        conf.getTrimmedStringCollection(KEY).stream()
            .filter(typed -> !typed.isEmpty())
            .map(Mounts::directory)
            .toList());
  }

  private static String directory(String typed) {
    URI uri = new org.apache.hadoop.fs.Path(typed).toUri();
    if (!uri.getPath().startsWith("/")
        || uri.getAuthority() != null
        || !(uri.getScheme() == null || uri.getScheme().matches("(?i)file|gds"))) {
      throw new IllegalArgumentException(
          "%s has '%s'. Allowed: absolute directories, such as /mnt/nvme, with commas between."
              .formatted(KEY, typed));
    }
    return withSlash(uri.getPath());
  }

  public boolean contain(org.apache.hadoop.fs.Path path) {
    URI uri = path.toUri();
    return "gds".equalsIgnoreCase(uri.getScheme())
        || ("file".equalsIgnoreCase(uri.getScheme())
            && directories.stream().anyMatch(withSlash(uri.getPath())::startsWith));
  }

  private static String withSlash(String path) {
    return path.endsWith("/") ? path : path + "/";
  }
}
