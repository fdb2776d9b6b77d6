package io.sluice.shuffle.internal.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sluice.internal.util.Threads;
import io.sluice.shuffle.internal.protocol.Unreadable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.spark.rpc.RpcAddress;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DirectoryTest {
  private final Directory directory = new Directory(null);
  private final List<Integer> answers = Collections.synchronizedList(new ArrayList<>());
  private final DirectoryClient reader =
      new DirectoryClient(
          (message, isRegistration) -> {
            byte[] answer = directory.answer(message, new RpcAddress("reader", 1));
            answers.add(answer.length);
            return answer;
          });

  private static RpcAddress address(int executor) {
    return new RpcAddress("host" + executor, 7090);
  }

  private void join(int executor) throws IOException {
    new DirectoryClient((message, isRegistration) -> directory.answer(message, address(executor)))
        .register(String.valueOf(executor), address(executor));
  }

  @BeforeEach
  void startAThousand() throws IOException {
    for (int executor = 0; executor < 1000; executor++) {
      join(executor);
    }
  }

  @Test
  void concurrentLookUpsShareAListing() {
    List<CompletableFuture<RpcAddress>> found =
        IntStream.range(0, 200)
            .mapToObj(
                id -> CompletableFuture.supplyAsync(() -> find(id), Threads.unbounded("test")))
            .toList();
    IntStream.range(0, 200).forEach(id -> assertEquals(address(id), found.get(id).join()));
    assertEquals(1, answers.stream().filter(length -> length > 100).count());
    assertTrue(answers.size() < 10, answers::toString);
  }

  private RpcAddress find(int executor) {
    try {
      return reader.addressOf(String.valueOf(executor));
    } catch (Unreadable e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void executorsThatComeAndGoCostOnlyTheirOwnEntries() throws IOException {
    assertEquals(address(0), find(0));
    for (int executor = 0; executor < 50; executor++) {
      String gone = String.valueOf(executor);
      directory.onDisconnected(address(executor));
      join(1000 + executor);
      assertEquals(address(1000 + executor), find(1000 + executor));
      assertEquals(
          Unreadable.Reason.PEER_GONE,
          assertThrows(Unreadable.class, () -> reader.addressOf(gone)).reason());
    }
    assertTrue(answers.stream().skip(1).allMatch(length -> length < 100));
  }

  @Test
  void departuresAreForgottenAndAReaderThatMissedThemStillLearnsWhoIsLeft() throws IOException {
    assertEquals(address(0), find(0));
    for (int executor = 0; executor < 20_000; executor++) {
      directory.onDisconnected(address(executor));
      join(1000 + executor);
    }
    assertEquals(address(20_999), find(20_999));
    assertTrue(answers.get(answers.size() - 1) < 2 * answers.get(0), answers::toString);
    assertEquals(
        Unreadable.Reason.PEER_GONE,
        assertThrows(Unreadable.class, () -> reader.addressOf("0")).reason());
  }
}
