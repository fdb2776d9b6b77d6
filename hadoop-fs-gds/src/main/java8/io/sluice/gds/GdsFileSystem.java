package io.sluice.gds;

import static java.util.Objects.requireNonNull;

import io.sluice.gds.internal.Glob;
import io.sluice.gds.internal.Requirements;
import io.sluice.gds.internal.StreamOpener;
import io.sluice.gds.internal.posix.Attributes;
import io.sluice.gds.internal.posix.Failures;
import io.sluice.gds.internal.posix.FileTree;
import io.sluice.gds.internal.posix.HostOutputStream;
import io.sluice.gds.internal.posix.LocalPaths;
import io.sluice.gds.internal.posix.Renames;
import io.sluice.gds.internal.posix.Sidecars;
import io.sluice.gds.internal.posix.SinkLogs;
import io.sluice.gds.internal.posix.Statuses;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsStatus;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.fs.impl.PathCapabilitiesSupport;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.apache.hadoop.util.functional.ConsumerRaisingIOE;
import org.apache.hadoop.util.functional.FunctionRaisingIOE;
import org.jspecify.annotations.Nullable;

/**
 * {@code gds:///path}: plain files on POSIX mounts, whose streams are {@link DeviceReadable}. Name
 * it in {@code fs.gds.impl}. It loads neither CUDA nor cuFile before the first read into a device.
 */
// Never pass one of Sluice's classes as its supertype here. Java 8's verifier would load it.
public final class GdsFileSystem extends FileSystem {
  private static final List<String> CAPABILITIES =
      Arrays.asList(
          DeviceReadable.CAPABILITY,
          CommonPathCapabilities.FS_APPEND,
          CommonPathCapabilities.FS_PERMISSIONS,
          CommonPathCapabilities.FS_TRUNCATE);

  private volatile Path workingDirectory = new Path("/");
  private @Nullable StreamOpener inputs;
  private long blockSize;
  private volatile boolean verifyChecksum = true;
  private volatile boolean writeChecksum = true;

  public GdsFileSystem() {}

  @Override
  public void initialize(URI uri, Configuration conf) throws IOException {
    Requirements.check();
    LocalPaths.refuseHost(uri);
    super.initialize(uri, conf);
    setConf(conf);
    workingDirectory = LocalPaths.qualify(System.getProperty("user.dir"));
    inputs = new StreamOpener(conf, statistics);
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

  /** Every operation goes through here, so that no race lets one of NIO's exceptions out. */
  private <T> T call(Path path, FunctionRaisingIOE<java.nio.file.Path, T> operation)
      throws IOException {
    java.nio.file.Path file = local(path);
    try {
      return operation.apply(file);
    } catch (IOException e) {
      throw Failures.explain(file, e);
    }
  }

  private void run(Path path, ConsumerRaisingIOE<java.nio.file.Path> operation) throws IOException {
    call(
        path,
        file -> {
          operation.accept(file);
          return file;
        });
  }

  private void runOnSidecarToo(Path path, ConsumerRaisingIOE<java.nio.file.Path> operation)
      throws IOException {
    run(path, operation);
    Sidecars.tryChanging(local(path), operation);
  }

  private FileTree tree() {
    return new FileTree(FsPermission.getUMask(getConf()));
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    try {
      return call(path, file -> requireNonNull(inputs).open(file, verifyChecksum, bufferSize));
    } catch (ChecksumException e) {
      throw e;
    } catch (IOException e) {
      throw Failures.ofOpening(e);
    }
  }

  @Override
  public void setVerifyChecksum(boolean verifyChecksum) {
    this.verifyChecksum = verifyChecksum;
  }

  @Override
  public void setWriteChecksum(boolean writeChecksum) {
    this.writeChecksum = writeChecksum;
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
    return createFile(path, permission, overwrite, true, bufferSize);
  }

  private FSDataOutputStream createFile(
      Path path, FsPermission permission, boolean overwrite, boolean makeParents, int bufferSize)
      throws IOException {
    return call(
        path,
        file -> {
          FSDataOutputStream out =
              HostOutputStream.open(
                  tree().create(file, permission, overwrite, makeParents, writeChecksum),
                  bufferSize,
                  statistics);
          return SinkLogs.contain(file) ? SinkLogs.storing(out) : out;
        });
  }

  /** The inherited method would throw at whoever loses a race. */
  @Override
  public boolean createNewFile(Path path) throws IOException {
    try {
      return super.createNewFile(path);
    } catch (FileAlreadyExistsException ignored) {
      return false;
    }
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
    return createFile(path, permission, flags.contains(CreateFlag.OVERWRITE), false, bufferSize);
  }

  @Override
  public FSDataOutputStream append(Path path, int bufferSize, @Nullable Progressable progress)
      throws IOException {
    return HostOutputStream.open(call(path, FileTree::append), bufferSize, statistics);
  }

  @Override
  public boolean truncate(Path path, long length) throws IOException {
    run(path, file -> FileTree.truncate(file, length));
    return true;
  }

  /** As on {@code file:}, but never over a file, and never merging two directories. */
  @Override
  public boolean rename(Path source, Path target) throws IOException {
    return call(source, file -> Renames.lenient(file, local(target), tree()));
  }

  @Override
  @SuppressWarnings("deprecation") // FileContext's rename, for which there is no other hook.
  protected void rename(Path source, Path target, Options.Rename... options) throws IOException {
    boolean overwrite = Arrays.asList(options).contains(Options.Rename.OVERWRITE);
    run(source, file -> Renames.exact(file, local(target), overwrite));
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return call(path, file -> FileTree.delete(file, recursive));
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) throws IOException {
    return call(path, directory -> tree().tryMakingDirectories(directory, permission));
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return call(path, new Statuses(blockSize)::of);
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    return call(path, new Statuses(blockSize)::list);
  }

  @Override
  public FileStatus @Nullable [] globStatus(Path pattern) throws IOException {
    return globStatus(pattern, unused -> true);
  }

  @Override
  public FileStatus @Nullable [] globStatus(Path pattern, PathFilter filter) throws IOException {
    checkPath(pattern);
    return Glob.find(this, pattern, filter);
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    runOnSidecarToo(path, file -> Attributes.setPermission(file, permission));
  }

  @Override
  public void setOwner(Path path, @Nullable String user, @Nullable String group)
      throws IOException {
    runOnSidecarToo(path, file -> Attributes.setOwner(file, user, group));
  }

  @Override
  public void setTimes(Path path, long modified, long accessed) throws IOException {
    run(path, file -> Attributes.setTimes(file, modified, accessed));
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
