package io.sluice.shuffle.internal.format.packing;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.types.Decimal;

/** Seeded rows as Spark's serializer writes them, with columns that suit each way of packing. */
final class RandomRows {
  private final Random random;
  private final UnsafeRowWriter writer;
  private final List<IntConsumer> columns;

  RandomRows(long seed) {
    random = new Random(seed);
    int fields = random.nextInt(List.of(3, 9, 140).get(random.nextInt(3)));
    writer = new UnsafeRowWriter(fields);
    columns = IntStream.range(0, fields).mapToObj(this::column).toList();
  }

  int fields() {
    return columns.size();
  }

  private IntConsumer column(int field) {
    int kind = random.nextInt(8);
    int nullsOneIn = List.of(1, 2, 25, 1 << 30, 1 << 30).get(random.nextInt(5));
    int longest = List.of(1, 9, 17, 60).get(random.nextInt(4));
    LongUnaryOperator numbers = numbers();
    return row -> {
      if (random.nextInt(nullsOneIn) == 0) {
        writer.setNullAt(field);
      } else if (kind == 0) {
        writer.write(field, bytes(random.nextInt(longest)));
      } else if (kind == 1) {
        writer.write(field, Decimal.apply(numbers.applyAsLong(row)), 38, 4);
      } else if (kind == 2) {
        writer.write(field, (int) numbers.applyAsLong(row));
      } else {
        writer.write(field, numbers.applyAsLong(row));
      }
    };
  }

  private LongUnaryOperator numbers() {
    int shift = random.nextInt(Long.SIZE);
    long base =
        List.of(0L, -1L, Long.MIN_VALUE, Long.MAX_VALUE, random.nextLong() >> random.nextInt(64))
            .get(random.nextInt(5));
    int run = 1 + random.nextInt(100);
    return switch (random.nextInt(5)) {
      case 0 -> row -> base + (random.nextLong() >>> shift);
      case 1 -> row -> base + (row << shift);
      case 2 -> row -> base + ((row / run * 0x9E3779B97F4A7C15L) >> shift);
      case 3 -> row -> base + row / run;
      default -> row -> random.nextLong();
    };
  }

  private byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  /** A few are no rows at all, as a damaged one or one around the size of a frame. */
  byte[] serialized(int count) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (int row = 0; row < count; row++) {
      writer.reset();
      writer.zeroOutNullBytes();
      for (IntConsumer column : columns) {
        column.accept(row);
      }
      byte[] bytes =
          switch (random.nextInt(3000)) {
            case 0 -> bytes(8 * random.nextInt(25));
            case 1 -> bytes(FrameLayout.FRAME_BYTES + 8 * random.nextInt(-2, 2));
            case 2 -> bytes(8 * random.nextInt(30_000));
            default -> writer.getRow().getBytes();
          };
      out.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
      out.writeBytes(bytes);
    }
    return out.toByteArray();
  }
}
