/** Internal: reads Spark's event logs. */
@NullMarked
package io.sluice.cli.logs;

import org.jspecify.annotations.NullMarked;
