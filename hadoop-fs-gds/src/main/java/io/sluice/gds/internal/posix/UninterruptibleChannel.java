package io.sluice.gds.internal.posix;

import java.io.Closeable;
import java.io.IOError;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.ClosedChannelException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.util.List;
import java.util.Set;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * An open file that an interrupt leaves alone, as it does the streams of {@code file:}. A {@code
 * FileChannel} would close, and Spark would take that for a corrupt file. The JDK's asynchronous
 * channel does not, and here it makes each call on the caller's own thread.
 */
public final class UninterruptibleChannel implements Closeable {
  private static final ExecutorService CALLER = new CallerRuns();

  /** Programs that forget to close a stream get away with it on {@code file:}. */
  private static final Cleaner FORGOTTEN = Cleaner.create();

  private final AsynchronousFileChannel channel;
  private final Cleaner.Cleanable cleanable;

  UninterruptibleChannel(Path file, Set<? extends OpenOption> options, FileAttribute<?>... mode)
      throws IOException {
    AsynchronousFileChannel opened = AsynchronousFileChannel.open(file, options, CALLER, mode);
    channel = opened;
    cleanable = FORGOTTEN.register(this, () -> closeQuietly(opened));
  }

  /**
   * Reads until the target is full or the file ends, and returns the count.
   *
   * @throws IOError if the storage fails. That too is an error on {@code file:}, since Spark may
   *     skip the rest of a file after any exception.
   */
  int read(long offset, ByteBuffer target) throws ClosedChannelException {
    int start = target.position();
    try {
      int count = 0;
      while (target.hasRemaining() && count >= 0) {
        count = result(channel.read(target, offset + (target.position() - start)));
      }
      return target.position() - start;
    } catch (ClosedChannelException e) {
      throw e;
    } catch (IOException e) {
      throw new IOError(e);
    }
  }

  void write(long offset, ByteBuffer source) throws IOException {
    for (long at = offset; source.hasRemaining(); ) {
      at += result(channel.write(source, at));
    }
  }

  private int result(Future<Integer> done) throws IOException {
    try {
      return done.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
    } catch (InterruptedException e) {
      throw new AssertionError("A finished call is not waited for", e);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  long size() throws IOException {
    return channel.size();
  }

  void truncate(long length) throws IOException {
    channel.truncate(length);
  }

  void force() throws IOException {
    channel.force(true);
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      cleanable.clean();
    }
  }

  static void closeQuietly(Closeable file) {
    try {
      file.close();
    } catch (IOException ignored) {
      // Nothing depends on its bytes any more.
    }
  }

  private static final class CallerRuns extends AbstractExecutorService {
    @Override
    public void execute(Runnable call) {
      call.run();
    }

    @Override
    public void shutdown() {}

    @Override
    public List<Runnable> shutdownNow() {
      return List.of();
    }

    @Override
    public boolean isShutdown() {
      return false;
    }

    @Override
    public boolean isTerminated() {
      return false;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) {
      return false;
    }
  }
}
