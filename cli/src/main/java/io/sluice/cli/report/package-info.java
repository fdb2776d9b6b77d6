/** Internal: tables, charts and pages. */
@NullMarked
package io.sluice.cli.report;

import org.jspecify.annotations.NullMarked;
