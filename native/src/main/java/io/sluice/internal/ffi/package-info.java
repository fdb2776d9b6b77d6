/**
 * Internal: calls native functions and reaches native memory, on Java 17 and later. {@link
 * io.sluice.internal.ffi.Calls} is the only part that differs between Javas.
 */
@NullMarked
package io.sluice.internal.ffi;

import org.jspecify.annotations.NullMarked;
