package io.sluice.shuffle.internal.read.fetch;

import io.sluice.shuffle.internal.net.rdma.ReadBuffers;
import io.sluice.shuffle.internal.net.rdma.Transport;
import io.sluice.shuffle.internal.store.pool.Pool;
import java.util.List;

/** What an executor with a pool has for reading others'. */
public record OneSidedResources(Pool pool, ReadBuffers buffers, List<Transport> transports) {}
