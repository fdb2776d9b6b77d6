package io.sluice.gds.internal.parquet;

import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/** What differs between parquet-java 1.13, which Spark 3.5 ships, and later releases. */
final class ParquetReleases {
  private static final Class<?>[] WITH_FOOTER = {
    InputFile.class, ParquetMetadata.class, ParquetReadOptions.class, SeekableInputStream.class
  };
  private static final boolean IS_RECENT =
      Arrays.stream(ParquetFileReader.class.getConstructors())
          .anyMatch(each -> Arrays.equals(each.getParameterTypes(), WITH_FOOTER));

  private ParquetReleases() {}

  static ParquetReadOptions.Builder options(Configuration conf) {
    return IS_RECENT ? Recent.options(conf) : HadoopReadOptions.builder(conf);
  }

  /** An older release reads the footer again, so the options must be those that read it. */
  static ParquetFileReader reader(
      InputFile file, ParquetMetadata footer, ParquetReadOptions options) throws IOException {
    return IS_RECENT
        ? new ParquetFileReader(file, footer, options, file.newStream())
        : new ParquetFileReader(file, options);
  }

  /** Apart, since verifying it loads a class that older releases lack. */
  private static final class Recent {
    static ParquetReadOptions.Builder options(Configuration conf) {
      return ParquetReadOptions.builder(new HadoopParquetConfiguration(conf));
    }
  }
}
