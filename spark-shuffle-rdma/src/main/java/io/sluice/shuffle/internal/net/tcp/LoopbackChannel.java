package io.sluice.shuffle.internal.net.tcp;

import io.netty.buffer.ByteBufUtil;
import io.sluice.shuffle.internal.protocol.Message;
import io.sluice.shuffle.internal.serve.BlockServer;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** An executor's channel to its own service. */
public record LoopbackChannel(BlockServer service) implements ControlChannel {
  @Override
  public <T> T ask(byte[] message, Answer<T> answer) throws IOException {
    CompletableFuture<byte[]> reply = new CompletableFuture<>();
    service.handle(
        message,
        (bytes, sent) -> {
          reply.complete(ByteBufUtil.getBytes(bytes));
          bytes.release();
          sent.run();
        });
    return answer.readFrom(Message.decode(reply.join())); // The service has deadlines of its own.
  }

  @Override
  public void tell(byte[] message) {
    service.handle(message, (bytes, sent) -> {});
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void close() {}
}
