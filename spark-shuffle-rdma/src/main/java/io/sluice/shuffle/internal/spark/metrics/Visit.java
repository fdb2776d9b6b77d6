package io.sluice.shuffle.internal.spark.metrics;

import io.sluice.shuffle.internal.blocks.Traffic;

/** What one task wrote to, or read from, one shuffle. */
record Visit(int shuffleId, int stageId, Way way, Traffic traffic) {}
