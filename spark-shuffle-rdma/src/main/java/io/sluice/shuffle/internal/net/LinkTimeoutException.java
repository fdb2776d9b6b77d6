package io.sluice.shuffle.internal.net;

import java.io.IOException;

/** The peer said nothing for a whole timeout, so that trying again at once would cost another. */
public final class LinkTimeoutException extends IOException {
  private static final long serialVersionUID = 1;

  public LinkTimeoutException(String message) {
    super(message);
  }
}
