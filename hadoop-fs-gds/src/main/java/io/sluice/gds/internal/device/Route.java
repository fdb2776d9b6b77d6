package io.sluice.gds.internal.device;

import io.sluice.gds.DevicePath;

/** The path of a mount or a file, and why it is no better. */
record Route(DevicePath path, String reason) {}
