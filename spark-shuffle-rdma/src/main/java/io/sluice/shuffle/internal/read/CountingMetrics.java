package io.sluice.shuffle.internal.read;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.sluice.shuffle.internal.metrics.Traffic;
import io.sluice.shuffle.internal.protocol.ByteCounter;
import org.apache.spark.shuffle.ShuffleReadMetricsReporter;

/** Passes on what Spark's own fetcher reports, and counts it for Sluice's metrics. */
public record CountingMetrics(ShuffleReadMetricsReporter metrics, Traffic traffic)
    implements ShuffleReadMetricsReporter {
  @Override
  public void incRemoteBytesRead(long amount) {
    traffic.add(ByteCounter.NETTY, amount);
    metrics.incRemoteBytesRead(amount);
  }

  @Override
  public void incLocalBytesRead(long amount) {
    traffic.add(ByteCounter.DISK, amount);
    metrics.incLocalBytesRead(amount);
  }

  @Override
  public void incRemoteBlocksFetched(long amount) {
    traffic.addBlocks(ByteCounter.NETTY, amount);
    metrics.incRemoteBlocksFetched(amount);
  }

  @Override
  public void incLocalBlocksFetched(long amount) {
    traffic.addBlocks(ByteCounter.DISK, amount);
    metrics.incLocalBlocksFetched(amount);
  }

  @Override
  public void incRemoteBytesReadToDisk(long amount) {
    metrics.incRemoteBytesReadToDisk(amount);
  }

  @Override
  public void incFetchWaitTime(long amount) {
    traffic.add(Traffic.WAIT_MILLIS, amount);
    metrics.incFetchWaitTime(amount);
  }

  @Override
  public void incRecordsRead(long amount) {
    metrics.incRecordsRead(amount);
  }

  @Override
  public void incCorruptMergedBlockChunks(long amount) {
    metrics.incCorruptMergedBlockChunks(amount);
  }

  @Override
  public void incMergedFetchFallbackCount(long amount) {
    metrics.incMergedFetchFallbackCount(amount);
  }

  @Override
  public void incRemoteMergedBlocksFetched(long amount) {
    metrics.incRemoteMergedBlocksFetched(amount);
  }

  @Override
  public void incLocalMergedBlocksFetched(long amount) {
    metrics.incLocalMergedBlocksFetched(amount);
  }

  @Override
  public void incRemoteMergedChunksFetched(long amount) {
    metrics.incRemoteMergedChunksFetched(amount);
  }

  @Override
  public void incLocalMergedChunksFetched(long amount) {
    metrics.incLocalMergedChunksFetched(amount);
  }

  @Override
  public void incRemoteMergedBytesRead(long amount) {
    metrics.incRemoteMergedBytesRead(amount);
  }

  @Override
  public void incLocalMergedBytesRead(long amount) {
    metrics.incLocalMergedBytesRead(amount);
  }

  @Override
  public void incRemoteReqsDuration(long amount) {
    traffic.addRead(ByteCounter.NETTY, MILLISECONDS.toNanos(amount));
    metrics.incRemoteReqsDuration(amount);
  }

  @Override
  public void incRemoteMergedReqsDuration(long amount) {
    metrics.incRemoteMergedReqsDuration(amount);
  }
}
