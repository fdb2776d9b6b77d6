package io.sluice.internal.ffi;

/** A member of a C struct or union, with its place in bytes. */
public record Member(String name, long offset, long size) {}
