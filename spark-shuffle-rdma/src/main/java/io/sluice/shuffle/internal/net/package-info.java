/**
 * Internal: how executors find each other, through the driver's directory. The packages below carry
 * the bytes.
 */
@NullMarked
package io.sluice.shuffle.internal.net;

import org.jspecify.annotations.NullMarked;
