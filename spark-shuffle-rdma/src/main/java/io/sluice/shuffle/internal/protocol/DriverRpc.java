package io.sluice.shuffle.internal.protocol;

import io.sluice.shuffle.internal.conf.Settings;
import java.time.Duration;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.rpc.RpcEndpointRef;
import org.apache.spark.rpc.RpcTimeout;
import scala.concurrent.duration.FiniteDuration;
import scala.reflect.ClassTag;

/** Spark's RPC calls, bounded by Sluice's timeout. */
public final class DriverRpc {
  private static final ClassTag<byte[]> BYTES = ClassTag.apply(byte[].class);

  private final RpcTimeout timeout;

  public DriverRpc(Duration timeout) {
    this.timeout =
        new RpcTimeout(FiniteDuration.fromNanos(timeout.toNanos()), Settings.TIMEOUT_KEY);
  }

  public byte[] ask(RpcEndpointRef endpoint, byte[] message) throws Unreadable {
    try {
      return endpoint.askSync(message, timeout, BYTES);
    } catch (Exception e) {
      throw new Unreadable(
          Unreadable.Reason.PEER_SILENT,
          "a message to the driver got no answer: " + ExceptionUtils.getRootCauseMessage(e));
    }
  }

  /** Returns once an endpoint has handled the messages that reached it earlier. */
  public void flush(RpcEndpointRef endpoint) throws Unreadable {
    var unused = ask(endpoint, new byte[0]);
  }
}
