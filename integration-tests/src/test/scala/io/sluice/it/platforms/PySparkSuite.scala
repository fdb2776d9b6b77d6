package io.sluice.it.platforms

import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig._

/** PySpark from conda-forge, with the Spark and the scripts that it brings. */
class PySparkSuite extends AnyFunSuite {
  for (major <- Seq(3, 4))
    test(s"DataFrames, RDDs and a pandas UDF go through Sluice on PySpark $major") {
      val environment = Given(s"PYSPARK$major")
      val python = s"$environment/bin/python"
      val script = s"${Sparks.root}/integration-tests/src/test/python/job.py"
      // Only local-cluster needs to be told the Scala.
      val scala = if (major == 3) "2.12" else "2.13"
      val job = new Sluice(
        Seq("env", "-u", "SPARK_HOME", python, script, Sparks.sluiceJar),
        Map("PYSPARK_PYTHON" -> python, "SPARK_SCALA_VERSION" -> scala))
      val lines =
        job.succeeded.output.linesIterator.map(_.split(' ')).filter(_.head == "bytes").toSeq
      assert(lines.map(_(1)) == Seq("DataFrame", "RDD", "pandas"))
      val byShm = lines.map(_(2).toLong)
      assert((0L +: byShm).zip(byShm).forall { case (before, after) => after > before }, byShm)
      assert(lines.last(3) == "0")
    }

  for (major <- Seq(3, 4))
    test(s"file: and gds: are one directory on PySpark $major") {
      val python = s"${Given(s"PYSPARK$major")}/bin/python"
      val script = s"${Sparks.root}/integration-tests/src/test/python/two_schemes.py"
      val job = new Sluice(Seq("env", "-u", "SPARK_HOME", python, script, Sparks.gdsJar), Map.empty)
      val cases = job.succeeded.output.linesIterator.filter(_.startsWith("case ")).toSeq
      assert(cases.size == 6 && cases.forall(_.endsWith(" right")), cases)
    }
}
