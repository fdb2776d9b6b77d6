/** Internal: tells the user where Sluice stands aside, and why. It runs wherever Spark does. */
@NullMarked
package io.sluice.shuffle.internal.notice;

import org.jspecify.annotations.NullMarked;
