package io.sluice.shuffle.internal.shim;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.shuffle.checksum.RowBasedChecksum;
import org.apache.spark.sql.catalyst.expressions.UnsafeRowChecksum;
import org.junit.jupiter.api.Test;

class RowChecksumsTest {
  @Test
  void oneTravelsAndEachPartitionGetsItsOwnAgain() {
    RowBasedChecksum[] checksums = UnsafeRowChecksum.createUnsafeRowChecksums(5);
    new RowChecksums(checksums).strip();
    assertEquals(1, Stream.of(checksums).filter(Objects::nonNull).count());
    new RowChecksums(checksums).restore();
    assertEquals(
        5, Stream.of(checksums).filter(UnsafeRowChecksum.class::isInstance).distinct().count());
  }

  @Test
  void anotherKindMayHoldStateAndIsLeftAlone() {
    RowBasedChecksum[] checksums = {new UnsafeRowChecksum(), new UnsafeRowChecksum() {}};
    RowBasedChecksum[] before = checksums.clone();
    new RowChecksums(checksums).strip();
    assertArrayEquals(before, checksums);
  }
}
