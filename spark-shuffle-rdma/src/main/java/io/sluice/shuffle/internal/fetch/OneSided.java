package io.sluice.shuffle.internal.fetch;

import io.sluice.shuffle.internal.pool.Pool;
import io.sluice.shuffle.internal.transport.ReadBuffers;
import io.sluice.shuffle.internal.transport.Transport;
import java.util.List;

/** What an executor with a pool has for reading others'. */
public record OneSided(Pool pool, ReadBuffers buffers, List<Transport> transports) {}
