/** Internal: {@code bin/sluice doctor}, for this host or for a cluster. */
@NullMarked
package io.sluice.cli.doctor;

import org.jspecify.annotations.NullMarked;
