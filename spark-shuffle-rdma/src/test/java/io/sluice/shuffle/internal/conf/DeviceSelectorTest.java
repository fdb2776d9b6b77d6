package io.sluice.shuffle.internal.conf;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.net.InetAddresses;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeviceSelectorTest {
  @ParameterizedTest
  @CsvSource({
    "'', 10.1.2.3, true",
    "MLX5_0, 10.1.2.3, true",
    "mlx5_1, 10.1.2.3, false",
    "ib0, 10.1.2.3, true",
    "10.1.0.0/16, 10.1.2.3, true",
    "10.1.0.0 / 23, 10.1.1.255, true",
    "10.1.0.0/23, 10.1.2.0, false",
    "0.0.0.0/0, 10.1.2.3, true",
    "fd00::/8, fd12::1, true",
    "fd00::/8, 253.0.0.1, false"
  })
  void matchesADeviceAnInterfaceOrANetwork(String text, String address, boolean expected) {
    assertEquals(
        expected,
        DeviceSelector.parse(text).matches("mlx5_0", "ib0", InetAddresses.forString(address)));
  }
}
