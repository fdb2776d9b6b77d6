package io.sluice.shuffle.internal.conf;

import io.sluice.internal.linux.ErrnoException;
import io.sluice.internal.verbs.CmId;
import java.util.OptionalInt;

/**
 * How an executor joins the RDMA network.
 *
 * @param port the first port to try for the listener, or 0 for any
 * @param portRetries how many following ports may be tried too
 * @param trafficClass empty to leave it to the system
 */
public record FabricOptions(
    DeviceSelector device,
    int port,
    int portRetries,
    OptionalInt trafficClass,
    boolean relaxedOrdering) {
  public static FabricOptions on(DeviceSelector device) {
    return new FabricOptions(device, 0, 0, OptionalInt.empty(), false);
  }

  /** Call it before the id listens or resolves a route. */
  public void mark(CmId id) throws ErrnoException {
    if (trafficClass.isPresent()) {
      id.setTrafficClass(trafficClass.getAsInt());
    }
  }
}
