/**
 * Internal: {@code bin/sluice qualify}, which judges from an event log whether Sluice would help.
 */
@NullMarked
package io.sluice.cli.qualify;

import org.jspecify.annotations.NullMarked;
