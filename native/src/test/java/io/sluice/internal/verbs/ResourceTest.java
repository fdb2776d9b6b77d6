package io.sluice.internal.verbs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.sluice.internal.ffi.Memory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResourceTest {
  private final List<String> released = new ArrayList<>();

  private Resource resource(String name, Resource... parents) {
    return new Resource(Memory.NULL, parents) {
      @Override
      void release(Memory handle) {
        released.add(name);
      }
    };
  }

  @Test
  void dependentsAreReleasedFirstAndOnce() {
    Resource device = resource("device");
    Resource domain = resource("domain", device);
    Resource completions = resource("completions", device);
    Resource queuePair = resource("queue pair", domain, completions);

    device.close();
    queuePair.close();

    assertEquals(List.of("queue pair", "completions", "domain", "device"), released);
    assertThrows(IllegalStateException.class, domain::handle);
  }
}
