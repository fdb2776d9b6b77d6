package io.sluice.benchmarks.job;

import io.sluice.cli.logs.Work;
import java.util.List;
import java.util.Map;

/**
 * One run of one workload.
 *
 * @param taskMillis the time of all tasks, by what they did
 * @param bytes shuffle bytes that were read, by transport
 * @param writtenBytes shuffle bytes that were written, by Spark's own count
 * @param work what {@code qualify} would read of it, by which its estimate is fitted
 * @param executors as they were afterwards
 */
public record Measurement(
    double seconds,
    Answer answer,
    Map<String, Long> taskMillis,
    Map<String, Long> bytes,
    long writtenBytes,
    Work work,
    List<Host> executors) {}
