package io.sluice.gds.internal.device;

import java.io.IOException;

/** A path cannot work in this process, so that no further trial is worth its read. */
final class UnsupportedPathException extends IOException {
  private static final long serialVersionUID = 1;

  UnsupportedPathException(String why) {
    super(why);
  }
}
