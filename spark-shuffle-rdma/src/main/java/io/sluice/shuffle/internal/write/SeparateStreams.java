package io.sluice.shuffle.internal.write;

import io.sluice.shuffle.internal.format.RecordEncoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.SerializerInstance;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** Encodes with any serializer at all, since each partition in use has a stream of its own. */
final class SeparateStreams implements RecordEncoder {
  private static final ClassTag<Object> ANY = ClassTag.Object();

  private final SerializerInstance serializer;
  private final PartitionBuffers buffers;
  private final List<PartitionStream> sinks = new ArrayList<>();
  private final @Nullable SerializationStream[] streams;

  SeparateStreams(SerializerInstance serializer, PartitionBuffers buffers, int partitions) {
    this.serializer = serializer;
    this.buffers = buffers;
    this.streams = new SerializationStream[partitions];
  }

  @Override
  public void append(int partition, Object key, Object value) {
    SerializationStream out = streams[partition];
    if (out == null) {
      PartitionStream sink = new PartitionStream(buffers);
      sink.leadTo(partition);
      sinks.add(sink);
      out = serializer.serializeStream(sink);
      streams[partition] = out;
    }
    out.writeKey(key, ANY);
    out.writeValue(value, ANY);
  }

  @Override
  public void finish() {
    for (int partition = 0; partition < streams.length; partition++) {
      SerializationStream out = streams[partition];
      if (out != null) {
        streams[partition] = null;
        try (out) {
          out.flush();
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    sinks.forEach(PartitionStream::leadNowhere);
    IOUtils.close(streams);
  }
}
