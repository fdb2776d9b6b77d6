package io.sluice.shuffle.internal.format.packing;

import io.sluice.shuffle.internal.shim.RowSerializers;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerInstance;
import scala.reflect.ClassTag;

/** Spark SQL's serializer, for Spark's own reader in an application that packs rows. */
public final class UnpackingSerializer extends Serializer {
  private final Serializer plain;

  UnpackingSerializer(Serializer plain) {
    this.plain = plain;
  }

  /**
   * Call it in a task, which has its own copy of the dependency. On the driver it would put a class
   * of Sluice's into tasks, and an isolated session's class loader may not see that.
   */
  public static void install(ShuffleDependency<?, ?, ?> dependency) {
    if (RowSerializers.isSparks(dependency.serializer())) {
      RowSerializers.replace(dependency, new UnpackingSerializer(dependency.serializer()));
    }
  }

  @Override
  public boolean supportsRelocationOfSerializedObjects() {
    return plain.supportsRelocationOfSerializedObjects();
  }

  @Override
  public SerializerInstance newInstance() {
    SerializerInstance instance = plain.newInstance();
    int fields = RowSerializers.fields(plain);
    return new SerializerInstance() {
      @Override
      public DeserializationStream deserializeStream(InputStream in) {
        return instance.deserializeStream(new UnpackingStream(in, fields));
      }

      @Override
      public SerializationStream serializeStream(OutputStream out) {
        return instance.serializeStream(out);
      }

      @Override
      public <T> ByteBuffer serialize(T value, ClassTag<T> type) {
        return instance.serialize(value, type);
      }

      @Override
      public <T> T deserialize(ByteBuffer bytes, ClassTag<T> type) {
        return instance.deserialize(bytes, type);
      }

      @Override
      public <T> T deserialize(ByteBuffer bytes, ClassLoader loader, ClassTag<T> type) {
        return instance.deserialize(bytes, loader, type);
      }
    };
  }
}
