package io.sluice.shuffle.internal.metrics;

/** What one task wrote to, or read from, one shuffle. */
record Visit(int shuffleId, int stageId, CodePath path, Traffic traffic) {}
