package io.sluice.shuffle.internal.owner;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.sluice.shuffle.internal.pool.Pool;
import io.sluice.shuffle.internal.pool.StagingSlots;
import io.sluice.shuffle.internal.util.Message;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnerServiceTest {
  @TempDir Path directory;
  private Pool pool;
  private OwnerService service;

  @BeforeEach
  void start() throws IOException {
    pool = new Pool(0);
    Path file = Files.write(directory.resolve("data"), new byte[FileRanges.MAX_BYTES + 1]);
    serve((shuffle, map, part) -> file);
  }

  private void serve(OutputFiles files) {
    Card card = new Card(pool.nonce(), Map.of(), List.of());
    service =
        new OwnerService(new LocalOwner(pool, files, () -> card, false, Duration.ofMinutes(1)));
  }

  @AfterEach
  void stop() {
    service.close();
    pool.close();
  }

  private CompletableFuture<byte[]> ask(byte[] message) {
    CompletableFuture<byte[]> answer = new CompletableFuture<>();
    service.handle(message, answer::complete);
    return answer;
  }

  private boolean isGranted(byte[] message) throws Exception {
    return Message.decode(ask(message).get(1, TimeUnit.MINUTES)).readBoolean();
  }

  private static byte[] stage(String part, int count, long offset, int length) {
    return Message.encode(
        out -> {
          out.writeUTF("STAGE");
          out.writeInt(0);
          out.writeUTF(part);
          out.writeInt(count);
          out.writeLong(0);
          out.writeLong(offset);
          out.writeInt(length);
        });
  }

  @ParameterizedTest
  @CsvSource({
    "DATA, 1, 1, 524288, true",
    "DATA, 1, 0, 524289, false",
    "DATA, 1, 2, 524288, false",
    "DATA, 1, -1, 10, false",
    "DATA, 1, 0, 0, false",
    "DATA, 1, 0, -10, false",
    "DATA, 1, 9223372036854775807, 10, false",
    "DATA, -1, 0, 10, false",
    "DATA, 2147483647, 0, 10, false",
    "../other, 1, 0, 10, false"
  })
  void onlyRangesInsideAFileAndASlotAreStaged(
      String part, int count, long offset, int length, boolean granted) throws Exception {
    assertEquals(granted, isGranted(stage(part, count, offset, length)));
  }

  @Test
  void anOwnerThatShutsDownBlamesNoOutput() throws Exception {
    Semaphore reading = new Semaphore(0);
    serve(
        (shuffle, map, part) -> {
          reading.release();
          while (!Thread.currentThread().isInterrupted()) {
            LockSupport.park();
          }
          return directory.resolve("data");
        });
    List<CompletableFuture<byte[]>> answers = new ArrayList<>();
    for (int i = 0; i < 10; i++) { // Some are being read, and the others are queued.
      answers.add(ask(stage("DATA", 1, 0, 10)));
    }
    reading.acquire();
    service.close();
    answers.add(ask(stage("DATA", 1, 0, 10)));
    for (CompletableFuture<byte[]> answer : answers) {
      assertEquals(Unreadable.Reason.PEER_GONE, reasonOf(answer));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "missing, 0, BAD_OUTPUT",
    "data, 524288, BAD_OUTPUT",
    "loop, 0, FILE_ERROR",
  })
  void onlyAMissingOrShortFileIsADamagedOutput(String name, long offset, Unreadable.Reason reason)
      throws Exception {
    Files.createSymbolicLink(directory.resolve("loop"), directory.resolve("loop"));
    serve((shuffle, map, part) -> directory.resolve(name));
    assertEquals(reason, reasonOf(ask(stage("DATA", 1, offset, 10))));
  }

  private static Unreadable.Reason reasonOf(CompletableFuture<byte[]> answer) throws Exception {
    DataInputStream in = Message.decode(answer.get(1, TimeUnit.MINUTES));
    assertFalse(in.readBoolean());
    return Message.readEnum(in, Unreadable.Reason.class);
  }

  @Test
  void aTruncatedMessageIsRefused() throws Exception {
    byte[] whole = stage("DATA", 1, 0, 10);
    for (int length = 0; length < whole.length; length++) {
      assertFalse(isGranted(Arrays.copyOf(whole, length)));
    }
  }

  @Test
  void aSlotThatDoesNotExistIsRefused() throws Exception {
    assertFalse(
        isGranted(
            Message.encode(
                out -> {
                  out.writeUTF("RELEASE");
                  OwnerService.writeLease(out, new StagingSlots.Lease(StagingSlots.COUNT, 1));
                })));
  }
}
