/** Internal: the Sluice tab, live and in the history server, and the events that feed it. */
@NullMarked
package io.sluice.shuffle.internal.ui;

import org.jspecify.annotations.NullMarked;
