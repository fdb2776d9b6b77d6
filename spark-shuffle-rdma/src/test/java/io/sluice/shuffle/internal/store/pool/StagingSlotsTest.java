package io.sluice.shuffle.internal.store.pool;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StagingSlotsTest {
  private Pool pool;
  private StagingSlots slots;
  private final List<StagingSlots.Lease> leases = new ArrayList<>();

  private StagingSlots.Lease acquireWithin(Duration time) throws InterruptedException {
    return slots.acquire(System.nanoTime() + time.toNanos());
  }

  @BeforeEach
  void takeEverySlot() throws Exception {
    pool = new Pool(0);
    slots = pool.slots();
    while (leases.size() < StagingSlots.COUNT) {
      leases.add(acquireWithin(Duration.ofMinutes(1)));
    }
  }

  @AfterEach
  void closePool() {
    pool.close();
  }

  @Test
  void aSlotThatIsBeingFilledOrStillLentIsNotTaken() throws Exception {
    slots.release(leases.get(0)); // Not lent yet, so no reader can have finished with it.
    slots.lend(leases.get(1), Duration.ofHours(1));
    assertNull(acquireWithin(Duration.ofMillis(50)));
  }

  @Test
  void anExpiredSlotGetsANewGenerationThatItsOldReaderCannotRelease() throws Exception {
    StagingSlots.Lease late = leases.get(3);
    slots.lend(late, Duration.ofMillis(20));

    StagingSlots.Lease next = acquireWithin(Duration.ofMinutes(1));
    assertEquals(new StagingSlots.Lease(late.slot(), late.generation() + 1), next);
    long word = pool.segment().getLong(Pool.slotGuardOffset(late.slot()));
    assertEquals(next.generation(), GuardWord.decode(word, pool.nonce()));

    slots.lend(next, Duration.ofHours(1));
    slots.release(late);
    assertNull(acquireWithin(Duration.ofMillis(50)));
    slots.release(next);
    assertNotNull(acquireWithin(Duration.ofMinutes(1)));
  }
}
