package io.sluice.shuffle.internal.net.rdma.verbs;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sluice.internal.verbs.Device;
import org.junit.jupiter.api.Test;

class QueueSizesTest {
  @Test
  void eachSizeObeysTheSmallestLimitThatAppliesToIt() {
    assertEquals(
        new QueueSizes(256, 64, 16, 1 << 30),
        QueueSizes.fit(
            new Device.Limits(true, true, 1000, 32768, 32767, 16, 128, 1 << 30, 1024), 16));
    assertEquals(
        new QueueSizes(20, 5, 4, 4096),
        QueueSizes.fit(new Device.Limits(true, true, 1000, 100, 20, 16, 4, 4096, 1024), 16));
    assertEquals(
        new QueueSizes(1, 1, 254, 1),
        QueueSizes.fit(new Device.Limits(true, true, 1000, 1, 20, 512, 512, 1, 1024), 512));
  }
}
