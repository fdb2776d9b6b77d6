package io.sluice.shuffle.internal.owner;

/** The first field of a control message to an owner. */
enum Request {
  CARD,
  LOCATE,
  STAGE,
  RELEASE
}
