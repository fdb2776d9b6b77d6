package io.sluice.it.rig

import org.scalatest.Assertions.cancel

/** Where `bin/sluice test` has installed something that a suite needs. */
object Given {
  def apply(name: String): String = sys.env.getOrElse(
    s"SLUICE_TEST_$name",
    cancel(s"SLUICE_TEST_$name is not set. bin/sluice test SUITE installs what a suite needs."))
}
