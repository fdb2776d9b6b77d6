package io.sluice.shuffle.internal.owner;

/** The first field of a message to an owner. */
enum Question {
  CARD,
  LOCATE,
  STAGE,
  RELEASE,
  FETCH
}
