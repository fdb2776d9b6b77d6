package io.sluice.shuffle.internal.read.fetch;

import java.time.Duration;
import java.util.List;

/**
 * How an executor fetches.
 *
 * @param transports Sluice's own that it has, in order of preference
 * @param patience how long a task waits for a new connection, if there is another way to its blocks
 */
public record FetchOptions(
    List<String> transports,
    boolean hasNetty,
    boolean readsNeighbourFiles,
    Duration timeout,
    Duration patience) {}
