/** Internal: the streams of Spark's LZ4 codec, at less cost for each frame. */
@NullMarked
package io.sluice.shuffle.internal.format.lz4;

import org.jspecify.annotations.NullMarked;
