/** Internal: the benchmarks' HTML pages. */
@NullMarked
package io.sluice.cli.report;

import org.jspecify.annotations.NullMarked;
