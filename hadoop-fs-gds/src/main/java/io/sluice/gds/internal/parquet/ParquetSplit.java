package io.sluice.gds.internal.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.crypto.ParquetCryptoRuntimeException;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** The row groups of a Parquet file whose middles lie in a split. It borrows the file's stream. */
public final class ParquetSplit {
  private static final int MAGIC_BYTES = 4;
  private static final int TAIL_BYTES = Integer.BYTES + MAGIC_BYTES;

  /** These left a dictionary page's header out of its chunk's size. The oldest name no version. */
  private static final Pattern UNDERSTATING_WRITERS =
      Pattern.compile("parquet-mr( version 1\\.([01]\\.\\d+|2\\.[0-8])\\b.*)?");

  private final Borrowed file;
  private final Configuration conf;
  private final long start;
  private final long end;
  private final long footerStart;
  private final ParquetMetadata footer;

  private record Borrowed(FSDataInputStream stream, long length) implements InputFile {
    @Override
    public long getLength() {
      return length;
    }

    @Override
    public SeekableInputStream newStream() {
      return new DelegatingSeekableInputStream(stream) {
        @Override
        public long getPos() throws IOException {
          return stream.getPos();
        }

        @Override
        public void seek(long position) throws IOException {
          stream.seek(position);
        }

        @Override
        public void close() {}
      };
    }
  }

  /** Reads the footer. */
  public ParquetSplit(
      FSDataInputStream stream, long fileLength, long start, long length, Configuration conf)
      throws IOException {
    this.file = new Borrowed(stream, fileLength);
    this.conf = conf;
    this.start = start;
    this.end = start + length;
    this.footerStart = findFooter();
    try {
      footer = ParquetFileReader.readFooter(file, options().build(), file.newStream());
    } catch (ParquetCryptoRuntimeException e) {
      throw new DeclinedException(
          DeclinedException.Reason.ENCRYPTED, "its columns cannot be read without keys", e);
    } catch (IOException | RuntimeException e) {
      throw new DeclinedException(
          DeclinedException.Reason.DAMAGED,
          "its footer cannot be read (" + e.getMessage() + ")",
          e);
    }
    if (metadata().getEncryptionType() != FileMetaData.EncryptionType.UNENCRYPTED) {
      throw new DeclinedException(DeclinedException.Reason.ENCRYPTED, "it has encrypted columns");
    }
  }

  private long findFooter() throws IOException {
    long tail = file.length - TAIL_BYTES;
    String magic = tail < MAGIC_BYTES ? "" : magicAt(tail + Integer.BYTES);
    if (magic.equals("PARE")) {
      throw new DeclinedException(
          DeclinedException.Reason.ENCRYPTED, "its footer cannot be read without keys");
    }
    if (!magic.equals("PAR1")) {
      throw file.length >= MAGIC_BYTES && magicAt(0).matches("PAR[1E]")
          ? new DeclinedException(
              DeclinedException.Reason.DAMAGED,
              "it has no footer, so it is truncated or still being written")
          : new DeclinedException(
              DeclinedException.Reason.NOT_PARQUET, "it neither starts nor ends with PAR1");
    }
    file.stream.seek(tail);
    return tail - Integer.toUnsignedLong(Integer.reverseBytes(file.stream.readInt()));
  }

  private String magicAt(long offset) throws IOException {
    byte[] magic = new byte[MAGIC_BYTES];
    file.stream.readFully(offset, magic);
    return new String(magic, UTF_8);
  }

  private ParquetReadOptions.Builder options() {
    return ParquetReleases.options(conf).withRange(start, end);
  }

  public FileMetaData metadata() {
    return footer.getFileMetaData();
  }

  /**
   * Prunes by statistics, dictionaries and bloom filters, as far as the configuration allows each.
   */
  public List<RowGroup> select(List<ColumnPath> leaves, @Nullable FilterPredicate filter)
      throws IOException {
    ParquetReadOptions options =
        options()
            .withRecordFilter(filter == null ? FilterCompat.NOOP : FilterCompat.get(filter))
            .build();
    List<RowGroup> selected = new ArrayList<>();
    try (ParquetFileReader reader = ParquetReleases.reader(file, footer, options)) {
      for (BlockMetaData block : reader.getRowGroups()) {
        if (block.getRowCount() > 0) {
          selected.add(new RowGroup(block.getRowCount(), chunks(block, leaves)));
        }
      }
    }
    return selected;
  }

  /** The same, for a decoder that trusts the footer. */
  public RowGroupBatch selectSound(List<ColumnPath> leaves, @Nullable FilterPredicate filter)
      throws IOException {
    RowGroupBatch whole = new RowGroupBatch(select(leaves, filter));
    if (!whole.chunks().stream().allMatch(ColumnChunk::isAsTheFooterSays)) {
      throw new DeclinedException(
          DeclinedException.Reason.DAMAGED, "its footer understates the size of a chunk");
    }
    return whole;
  }

  private List<ColumnChunk> chunks(BlockMetaData block, List<ColumnPath> leaves)
      throws IOException {
    if (block.getPath() != null && !block.getPath().isEmpty()) {
      throw new DeclinedException(
          DeclinedException.Reason.NOT_PARQUET,
          "it is a summary, whose chunks are in " + block.getPath());
    }
    Map<ColumnPath, ColumnChunkMetaData> byLeaf = new HashMap<>();
    block.getColumns().forEach(column -> byLeaf.put(column.getPath(), column));
    List<ColumnChunk> chunks = new ArrayList<>();
    for (ColumnPath leaf : leaves) {
      ColumnChunkMetaData column = byLeaf.get(leaf);
      if (column == null) {
        throw new DeclinedException(
            DeclinedException.Reason.DAMAGED, "a row group lacks " + leaf.toDotString());
      }
      checkBounds(column, column.getTotalSize());
      long length = column.getTotalSize() + uncountedBytes(column);
      checkBounds(column, length);
      chunks.add(new ColumnChunk(column, column.getStartingPos(), length));
    }
    return chunks;
  }

  private void checkBounds(ColumnChunkMetaData column, long length) throws DeclinedException {
    if (column.getStartingPos() < MAGIC_BYTES
        || length <= 0
        || length > footerStart - column.getStartingPos()) {
      throw new DeclinedException(
          DeclinedException.Reason.DAMAGED,
          "a chunk of " + column.getPath().toDotString() + " lies outside the file's data");
    }
  }

  private long uncountedBytes(ColumnChunkMetaData column) throws IOException {
    String writer = metadata().getCreatedBy();
    if (writer == null || !UNDERSTATING_WRITERS.matcher(writer).matches()) {
      return 0;
    }
    long end = column.getStartingPos();
    for (long values = 0; values < column.getValueCount(); ) {
      file.stream.seek(end);
      PageHeader page = Util.readPageHeader(file.stream);
      end = file.stream.getPos() + Math.max(0, page.compressed_page_size);
      checkBounds(column, end - column.getStartingPos());
      values += page.isSetData_page_header() ? page.data_page_header.num_values : 0;
      values += page.isSetData_page_header_v2() ? page.data_page_header_v2.num_values : 0;
    }
    return Math.max(0, end - column.getStartingPos() - column.getTotalSize());
  }
}
