/** Internal: one-sided reads between executors on one host. */
@NullMarked
package io.sluice.shuffle.internal.net.rdma.shm;

import org.jspecify.annotations.NullMarked;
