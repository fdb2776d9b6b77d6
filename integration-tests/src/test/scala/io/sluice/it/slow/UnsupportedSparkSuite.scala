package io.sluice.it.slow

import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig._

class UnsupportedSparkSuite extends AnyFunSuite {
  for ((way, option) <- Seq("plugin" -> Submit.Plugin, "manager" -> Submit.Manager))
    test(s"on Spark 4.1 it says so, and leaves stock Spark in place: $way") {
      val home = Sparks.root.resolve("integration-tests/target/runs/unsupported-spark")
      // Spark 4.1 itself cannot run on Java 25.
      val job = Submit(option, "local", home, javaHome = sys.env("SLUICE_TEST_JAVA17"))
      assert(job.succeeded, job.output)
      assert(job.linesWith("it needs Spark 4.2 or 4.3, and this is Spark 4.1.4").nonEmpty)
    }
}
