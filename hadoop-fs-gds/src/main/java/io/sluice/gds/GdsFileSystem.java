package io.sluice.gds;

import static java.util.Objects.requireNonNull;

import io.sluice.gds.internal.GdsDataInputStream;
import io.sluice.gds.internal.GdsSettings;
import io.sluice.gds.internal.posix.Attributes;
import io.sluice.gds.internal.posix.HostOutputStream;
import io.sluice.gds.internal.posix.LocalPaths;
import io.sluice.gds.internal.posix.Renames;
import io.sluice.gds.internal.posix.Statuses;
import io.sluice.gds.internal.posix.Tree;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsStatus;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.impl.PathCapabilitiesSupport;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/**
 * {@code gds:///path}: plain files on POSIX mounts, whose streams are {@link DeviceReadable}. Name
 * it in {@code fs.gds.impl}. It loads neither CUDA nor cuFile before the first read into a device.
 */
public final class GdsFileSystem extends FileSystem {
  private static final Set<String> CAPABILITIES =
      Set.of(
          DeviceReadable.CAPABILITY,
          CommonPathCapabilities.FS_APPEND,
          CommonPathCapabilities.FS_PERMISSIONS,
          CommonPathCapabilities.FS_TRUNCATE);

  private volatile Path workingDirectory = LocalPaths.qualify(System.getProperty("user.dir"));
  private @Nullable GdsSettings settings;
  private long blockSize;

  public GdsFileSystem() {}

  @Override
  public void initialize(URI uri, Configuration conf) throws IOException {
    LocalPaths.refuseHost(uri);
    super.initialize(uri, conf);
    setConf(conf);
    settings = GdsSettings.of(conf);
    blockSize = getDefaultBlockSize(workingDirectory);
  }

  @Override
  public String getScheme() {
    return LocalPaths.SCHEME;
  }

  @Override
  public URI getUri() {
    return LocalPaths.ROOT;
  }

  @Override
  protected void checkPath(Path path) {
    LocalPaths.refuseHost(path.toUri());
    super.checkPath(path);
  }

  private java.nio.file.Path local(Path path) throws IOException {
    return LocalPaths.toLocal(makeQualified(path));
  }

  private Tree tree() {
    return new Tree(FsPermission.getUMask(getConf()));
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    return GdsDataInputStream.open(local(path), bufferSize, statistics, requireNonNull(settings));
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      @Nullable Progressable progress)
      throws IOException {
    return output(tree().create(local(path), permission, overwrite, true), bufferSize);
  }

  @Override
  public FSDataOutputStream createNonRecursive(
      Path path,
      FsPermission permission,
      EnumSet<CreateFlag> flags,
      int bufferSize,
      short replication,
      long blockSize,
      @Nullable Progressable progress)
      throws IOException {
    return output(
        tree().create(local(path), permission, flags.contains(CreateFlag.OVERWRITE), false),
        bufferSize);
  }

  @Override
  public FSDataOutputStream append(Path path, int bufferSize, @Nullable Progressable progress)
      throws IOException {
    return output(Tree.append(local(path)), bufferSize);
  }

  private FSDataOutputStream output(FileChannel channel, int bufferSize) throws IOException {
    try {
      return new FSDataOutputStream(
          new HostOutputStream(channel, bufferSize), statistics, channel.position());
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  @Override
  public boolean truncate(Path path, long length) throws IOException {
    Tree.truncate(local(path), length);
    return true;
  }

  /** As on HDFS: into the target if that is a directory, and never over a file. */
  @Override
  public boolean rename(Path source, Path target) throws IOException {
    return Renames.lenient(local(source), local(target));
  }

  @Override
  @SuppressWarnings("deprecation") // FileContext's rename, for which there is no other hook.
  protected void rename(Path source, Path target, Options.Rename... options) throws IOException {
    Renames.exact(
        local(source), local(target), List.of(options).contains(Options.Rename.OVERWRITE));
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return Tree.delete(local(path), recursive);
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) throws IOException {
    tree().makeDirectories(local(path), permission);
    return true;
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return new Statuses(blockSize).of(local(path));
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    return new Statuses(blockSize).list(local(path));
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    Attributes.setPermission(local(path), permission);
  }

  @Override
  public void setOwner(Path path, @Nullable String user, @Nullable String group)
      throws IOException {
    Attributes.setOwner(local(path), user, group);
  }

  @Override
  public void setTimes(Path path, long modified, long accessed) throws IOException {
    Attributes.setTimes(local(path), modified, accessed);
  }

  @Override
  public FsStatus getStatus(@Nullable Path path) throws IOException {
    File mount = local(path == null ? new Path("/") : path).toFile();
    long capacity = mount.getTotalSpace();
    return new FsStatus(capacity, capacity - mount.getFreeSpace(), mount.getUsableSpace());
  }

  @Override
  public Path getHomeDirectory() {
    return LocalPaths.qualify(System.getProperty("user.home"));
  }

  @Override
  public Path getWorkingDirectory() {
    return workingDirectory;
  }

  @Override
  public void setWorkingDirectory(Path directory) {
    workingDirectory = makeQualified(directory);
  }

  /** None, so that Spark and YARN ask for no delegation token. */
  @Override
  public @Nullable String getCanonicalServiceName() {
    return null;
  }

  @Override
  public boolean hasPathCapability(Path path, String capability) throws IOException {
    return CAPABILITIES.contains(
            PathCapabilitiesSupport.validatePathCapabilityArgs(makeQualified(path), capability))
        || super.hasPathCapability(path, capability);
  }
}
