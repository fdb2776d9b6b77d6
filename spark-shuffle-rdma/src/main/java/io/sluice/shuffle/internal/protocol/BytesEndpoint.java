package io.sluice.shuffle.internal.protocol;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.spark.rpc.RpcCallContext;
import org.apache.spark.rpc.RpcEnv;
import org.apache.spark.rpc.ThreadSafeRpcEndpoint;
import org.jspecify.annotations.Nullable;
import scala.PartialFunction;
import scala.runtime.AbstractPartialFunction;
import scala.runtime.BoxedUnit;

/** An RPC endpoint whose messages are byte arrays. Spark refuses any other message for it. */
public abstract class BytesEndpoint implements ThreadSafeRpcEndpoint {
  private final RpcEnv rpcEnv;

  protected BytesEndpoint(RpcEnv rpcEnv) {
    this.rpcEnv = rpcEnv;
  }

  /** Handles a message. The caller is null if it expects no answer. */
  protected abstract void handle(byte[] message, @Nullable RpcCallContext caller)
      throws IOException;

  @Override
  public final RpcEnv rpcEnv() {
    return rpcEnv;
  }

  @Override
  public final PartialFunction<Object, BoxedUnit> receive() {
    return new Handler(null);
  }

  @Override
  public final PartialFunction<Object, BoxedUnit> receiveAndReply(RpcCallContext caller) {
    return new Handler(caller);
  }

  private final class Handler extends AbstractPartialFunction<Object, BoxedUnit> {
    private final @Nullable RpcCallContext caller;

    Handler(@Nullable RpcCallContext caller) {
      this.caller = caller;
    }

    @Override
    public boolean isDefinedAt(Object message) {
      return message instanceof byte[];
    }

    @Override
    public BoxedUnit apply(Object message) {
      try {
        handle((byte[]) message, caller);
        return BoxedUnit.UNIT;
      } catch (IOException e) {
        throw new UncheckedIOException("Sluice refused a malformed control message", e);
      }
    }
  }
}
