package io.sluice.shuffle.internal.spark.read;

import static java.util.Objects.requireNonNull;

import io.sluice.shuffle.internal.fetch.Batch;
import io.sluice.shuffle.internal.fetch.BatchFeed;
import io.sluice.shuffle.internal.fetch.BlockCursor;
import io.sluice.shuffle.internal.fetch.Scan;
import io.sluice.shuffle.internal.fetch.Traffic;
import io.sluice.shuffle.internal.owner.Unreadable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.zip.Checksum;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.storage.ShuffleBlockId;
import org.jspecify.annotations.Nullable;

/**
 * The stored bytes of one peer's blocks. It ends after each block, or only after the last if blocks
 * can be joined. If fetching fails, the block in progress is finished through Spark's fetcher, and
 * the stream ends there, so that no byte comes twice and none is lost.
 */
final class PeerStream extends InputStream {
  private static final int RESUME_BYTES = 64 * 1024;

  private final ReduceTask task;
  private final PeerBlocks blocks;
  private final Scan scan;
  private final BatchFeed feed;
  private final Fallbacks fallbacks;
  private final Stopwatch waits;
  private final Stopwatch requests;
  private final boolean joined;
  private final boolean countsByOutput;
  private final boolean isLocal;
  private final @Nullable Checksum checksum;
  private final Diagnosis diagnosis;

  private @Nullable BlockCursor cursor;
  private @Nullable InputStream resumed;
  private boolean abandoned;
  private int block = -1;

  // bytes[position, windowEnd) is the part of the block that can be read now, and `unseen` more of
  // it follow. bytes[windowEnd, batchEnd) is the rest of the batch.
  private byte[] bytes = {};
  private int position;
  private int windowEnd;
  private int batchEnd;
  private long unseen;

  PeerStream(
      ReduceTask task,
      PeerBlocks blocks,
      Scan scan,
      BatchFeed feed,
      Fallbacks fallbacks,
      Stopwatch waits,
      Stopwatch requests) {
    this.requests = requests;
    this.waits = waits;
    this.task = task;
    this.blocks = blocks;
    this.scan = scan;
    this.feed = feed;
    this.fallbacks = fallbacks;
    this.joined = task.concatenates();
    this.countsByOutput = task.joinsNeighbours();
    this.isLocal = task.isLocal(blocks.address());
    this.checksum = task.format().newChecksum();
    this.diagnosis = new Diagnosis(task, blocks);
  }

  /** Moves to the next block, past whatever is left of this one, if there is one to be had. */
  boolean nextBlock() {
    skipRestOfBlock();
    if (abandoned || block + 1 == blocks.size() || (windowEnd == batchEnd && !takeBatch())) {
      return false;
    }
    if (cursor == null) {
      cursor = scan.blocks();
    }
    int counted = cursor.advance() || !countsByOutput ? 1 : 0;
    block++;
    unseen = cursor.length();
    if (isLocal) {
      task.metrics().incLocalBlocksFetched(counted);
      task.metrics().incLocalBytesRead(unseen);
    } else {
      task.metrics().incRemoteBlocksFetched(counted);
      task.metrics().incRemoteBytesRead(unseen);
    }
    openWindow();
    return true;
  }

  ShuffleBlockId blockId() {
    return blocks.id(block);
  }

  /** The blocks that were not started. */
  PeerBlocks rest() {
    return blocks.slice(block + 1, blocks.size());
  }

  /** Deserializers take a false end of stream for the real one, which would lose rows silently. */
  void checkConsumed() {
    if (joined && hasBytes()) {
      throw corrupt(new IOException("the records ended before the bytes did"));
    }
  }

  /** Fails the task for bytes that could not be decoded. */
  RuntimeException corrupt(IOException failure) {
    skipRestOfBlock(); // The diagnosis needs the whole block's checksum.
    return diagnosis.blame(block, failure);
  }

  @Override
  public int read() {
    return hasBytes() ? Byte.toUnsignedInt(bytes[position++]) : -1;
  }

  /** Like a file or a buffer of Spark's, it is short only at the end of a block. */
  @Override
  public int read(byte[] into, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, into.length);
    if (length == 0) {
      return 0;
    }
    int done = 0;
    while (done < length && (done == 0 || available() > 0) && hasBytes()) {
      int count = Math.min(length - done, windowEnd - position);
      System.arraycopy(bytes, position, into, offset + done, count);
      position += count;
      done += count;
    }
    return done > 0 ? done : -1;
  }

  /**
   * The rest of the block, as in Spark's streams, although some of it may have to be waited for.
   */
  @Override
  public int available() {
    return (int) Math.min(windowEnd - position + unseen, Integer.MAX_VALUE);
  }

  private boolean hasBytes() {
    if (position < windowEnd) {
      return true;
    }
    if (unseen > 0) {
      continueBlock();
      return true;
    }
    return joined && nextBlock();
  }

  private void skipRestOfBlock() {
    position = windowEnd;
    while (unseen > 0) {
      continueBlock();
      position = windowEnd;
    }
  }

  private void continueBlock() {
    if (abandoned || !takeBatch()) {
      takeFromSpark();
    }
    openWindow();
  }

  private void openWindow() {
    int length = (int) Math.min(unseen, batchEnd - position);
    windowEnd = position + length;
    unseen -= length;
    if (checksum == null) {
      return;
    }
    checksum.update(bytes, position, length);
    if (unseen == 0) {
      long received = checksum.getValue();
      checksum.reset();
      diagnosis.record(block, received);
      if (task.verifyChecksums() && received != requireNonNull(cursor).storedChecksum()) {
        throw diagnosis.blame(block, new IOException("its checksum does not match"));
      }
    }
  }

  private boolean takeBatch() {
    long start = System.nanoTime();
    try {
      Batch batch = feed.take(task.context()::killTaskIfInterrupted);
      setBatch(batch.bytes(), batch.length());
      if (!isLocal) {
        requests.add(batch.fetchNanos());
      }
      return true;
    } catch (Unreadable e) {
      abandoned = true;
      fallbacks.admit(blocks.slice(unseen > 0 ? block : block + 1, blocks.size()), e);
      return false;
    } catch (InterruptedException e) {
      throw ExceptionUtils.<RuntimeException>rethrow(e); // As Spark's own fetcher lets it out.
    } finally {
      waits.add(System.nanoTime() - start);
    }
  }

  private void takeFromSpark() {
    try {
      if (resumed == null) {
        resumed = StockFetch.raw(task, blocks.slice(block, block + 1));
        resumed.skipNBytes(requireNonNull(cursor).length() - unseen);
        task.traffic().add(isLocal ? Traffic.Counter.DISK : Traffic.Counter.NETTY, unseen);
        bytes = new byte[RESUME_BYTES];
      }
      int length = (int) Math.min(unseen, bytes.length);
      IOUtils.readFully(resumed, bytes, 0, length);
      setBatch(bytes, length);
      if (length == unseen) {
        resumed.close();
      }
    } catch (IOException e) {
      throw blocks.fail(block, "The rest of block " + blockId() + " cannot be fetched", e);
    }
  }

  private void setBatch(byte[] batch, int length) {
    bytes = batch;
    position = 0;
    windowEnd = 0;
    batchEnd = length;
  }
}
