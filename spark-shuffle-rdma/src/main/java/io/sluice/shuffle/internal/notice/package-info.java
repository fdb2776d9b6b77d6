/** Internal: how a user is told, once, that Sluice stands aside and why. */
@NullMarked
package io.sluice.shuffle.internal.notice;

import org.jspecify.annotations.NullMarked;
