/** Internal: {@code bin/sluice plan}. */
@NullMarked
package io.sluice.cli.plan;

import org.jspecify.annotations.NullMarked;
