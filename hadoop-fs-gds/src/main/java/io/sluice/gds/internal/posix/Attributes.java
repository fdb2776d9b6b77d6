package io.sluice.gds.internal.posix;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/** Changes a file's permission, owner and times. */
public final class Attributes {
  private static final int SET_GROUP_ID = 02000;

  private Attributes() {}

  public static void setPermission(Path file, FsPermission permission) throws IOException {
    // Hadoop has no such bit, and shared directories rely on inheriting it.
    int kept =
        Files.isDirectory(file)
            ? (Integer) Files.getAttribute(file, "unix:mode") & SET_GROUP_ID
            : 0;
    Files.setAttribute(file, "unix:mode", permission.toShort() | kept);
  }

  public static void setOwner(Path file, @Nullable String user, @Nullable String group)
      throws IOException {
    UserPrincipalLookupService names = file.getFileSystem().getUserPrincipalLookupService();
    PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    try {
      if (user != null) {
        view.setOwner(names.lookupPrincipalByName(user));
      }
      if (group != null) {
        view.setGroup(names.lookupPrincipalByGroupName(group));
      }
    } catch (UserPrincipalNotFoundException e) {
      throw new IOException("This host has no user or group '" + e.getName() + "'", e);
    }
  }

  /** A negative time stays as it is. */
  public static void setTimes(Path file, long modified, long accessed) throws IOException {
    Files.getFileAttributeView(file, BasicFileAttributeView.class)
        .setTimes(time(modified), time(accessed), null);
  }

  private static @Nullable FileTime time(long millis) {
    return millis < 0 ? null : FileTime.fromMillis(millis);
  }
}
