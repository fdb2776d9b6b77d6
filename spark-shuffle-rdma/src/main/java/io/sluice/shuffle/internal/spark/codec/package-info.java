/** Internal: the bytes of a block, which the writer and the reader share: records and codecs. */
@NullMarked
package io.sluice.shuffle.internal.spark.codec;

import org.jspecify.annotations.NullMarked;
