/** Internal: the transport over RDMA READ, for InfiniBand, RoCE and iWARP. */
@NullMarked
package io.sluice.shuffle.internal.transport.verbs;

import org.jspecify.annotations.NullMarked;
