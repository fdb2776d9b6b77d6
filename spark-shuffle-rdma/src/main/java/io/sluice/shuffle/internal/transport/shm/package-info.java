/** Internal: the transport between executors on one host. */
@NullMarked
package io.sluice.shuffle.internal.transport.shm;

import org.jspecify.annotations.NullMarked;
