/**
 * Internal: the control port, which carries messages and {@code tcp}'s batches with Spark's
 * authentication and encryption.
 */
@NullMarked
package io.sluice.shuffle.internal.net.tcp;

import org.jspecify.annotations.NullMarked;
