/** Internal: one-sided reads by RDMA READ, for InfiniBand, RoCE and iWARP. */
@NullMarked
package io.sluice.shuffle.internal.net.rdma.verbs;

import org.jspecify.annotations.NullMarked;
