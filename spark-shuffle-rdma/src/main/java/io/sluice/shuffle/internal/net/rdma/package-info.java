/**
 * Internal: one-sided reads of a peer's pool, behind one interface: read these ranges into this
 * buffer.
 */
@NullMarked
package io.sluice.shuffle.internal.net.rdma;

import org.jspecify.annotations.NullMarked;
