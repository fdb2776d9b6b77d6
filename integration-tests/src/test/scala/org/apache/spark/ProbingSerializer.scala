package org.apache.spark

import java.io.{ByteArrayOutputStream, EOFException, InputStream, OutputStream}
import java.nio.ByteBuffer

import scala.reflect.ClassTag
import scala.util.Random

import org.apache.spark.serializer.{
  DeserializationStream,
  SerializationStream,
  Serializer,
  SerializerInstance
}

/**
 * Writes byte arrays as they are, but only as it closes. Reading a block gives one record: what a
 * seeded run of the stream's methods answered. It is here, since only Spark's packages can claim
 * that their records may be moved.
 */
final class ProbingSerializer(claimsRelocation: Boolean) extends Serializer with Serializable {
  override def supportsRelocationOfSerializedObjects: Boolean = claimsRelocation

  override def newInstance(): SerializerInstance = new SerializerInstance {
    override def serializeStream(out: OutputStream): SerializationStream = new SerializationStream {
      private val held = new ByteArrayOutputStream
      override def writeKey[T: ClassTag](key: T): SerializationStream = this
      override def writeObject[T: ClassTag](value: T): SerializationStream = {
        held.write(value.asInstanceOf[Array[Byte]])
        this
      }
      override def flush(): Unit = ()
      override def close(): Unit = {
        held.writeTo(out)
        out.close()
      }
    }

    override def deserializeStream(in: InputStream): DeserializationStream =
      new DeserializationStream {
        private val parts = Iterator[Any](0, ProbingSerializer.probe(in))
        override def readObject[T: ClassTag](): T =
          if (parts.hasNext) parts.next().asInstanceOf[T] else throw new EOFException
        override def close(): Unit = in.close()
      }

    override def serialize[T: ClassTag](value: T): ByteBuffer = ???
    override def deserialize[T: ClassTag](bytes: ByteBuffer): T = ???
    override def deserialize[T: ClassTag](bytes: ByteBuffer, loader: ClassLoader): T = ???
  }
}

private object ProbingSerializer {
  def probe(in: InputStream): Vector[String] = {
    val random = new Random(1)
    val bytes = new Array[Byte](200000)
    def length = random.nextInt(if (random.nextBoolean()) 100 else bytes.length)
    def seen(count: Int) = s"$count, ${bytes.take(count).toSeq.##}"
    val calls = Seq[(String, () => Any)](
      // At its end, the stream of lz4-java 1.8 gives a negative number.
      "available" -> (() => in.available().max(0)),
      "read" -> (() => in.read()),
      "read a range" -> (() => seen(in.read(bytes, 0, length))),
      "read an array" -> (() => in.read(new Array[Byte](length + 1))),
      "readNBytes" -> (() => seen(in.readNBytes(bytes, 0, length))),
      "skip" -> (() => in.skip(length.toLong)),
      "mark and reset" -> { () =>
        in.mark(10)
        (in.read(), if (in.markSupported()) Some(in.reset()) else None, in.read())
      }
    )
    // Enough of them to run well past the end of a block.
    Vector.fill(400) {
      val (name, call) = calls(random.nextInt(calls.size))
      s"$name: ${call()}"
    }
  }
}
