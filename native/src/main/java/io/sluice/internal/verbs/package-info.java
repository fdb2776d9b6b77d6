/**
 * Internal: owning types over libibverbs and librdmacm. Start from {@link
 * io.sluice.internal.verbs.EventChannel#open}.
 *
 * <p>Closing an object first closes whatever was made from it, and a closed object throws rather
 * than touch freed memory. Callers must not close an object while another thread is using it.
 */
@NullMarked
package io.sluice.internal.verbs;

import org.jspecify.annotations.NullMarked;
