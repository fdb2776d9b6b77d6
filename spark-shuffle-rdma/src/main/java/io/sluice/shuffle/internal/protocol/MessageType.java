package io.sluice.shuffle.internal.protocol;

/** The first field of a message to an owner. */
public enum MessageType {
  PEER_INFO,
  LOCATE,
  STAGE,
  RELEASE,
  FETCH
}
