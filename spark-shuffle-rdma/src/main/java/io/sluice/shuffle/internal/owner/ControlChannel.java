package io.sluice.shuffle.internal.owner;

/** Carries control messages to one owner. */
public interface ControlChannel {
  /** Sends a message, and waits for the answer until the timeout. */
  byte[] ask(byte[] message) throws Unreadable;

  /** Sends a message that needs no answer, and may be lost. */
  void tell(byte[] message);
}
