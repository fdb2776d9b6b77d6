package io.sluice.cli;

/** A mistake in a command's arguments that only the command can see. */
public final class UsageException extends Exception {
  private static final long serialVersionUID = 1;

  public UsageException(String message) {
    super(message);
  }
}
