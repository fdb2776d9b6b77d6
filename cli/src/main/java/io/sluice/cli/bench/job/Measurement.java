package io.sluice.cli.bench.job;

import java.util.List;
import java.util.Map;

/**
 * One run of one workload.
 *
 * @param taskMillis the time of all tasks, by what they did
 * @param bytes shuffle bytes that were read, by transport
 * @param writtenBytes shuffle bytes that were written, by Spark's own count
 * @param executors as they were afterwards
 */
public record Measurement(
    double seconds,
    Answer answer,
    Map<String, Long> taskMillis,
    Map<String, Long> bytes,
    long writtenBytes,
    List<Host> executors) {}
