package io.sluice.it.commands

import io.sluice.it.rig.{Os, Sluice, Sparks, Submit}
import java.nio.file.{Files, Path}
import java.util.zip.ZipFile
import org.scalatest.funsuite.AnyFunSuite
import scala.util.Using

/** The last commit, outside the checkout. */
class ReleaseSuite extends AnyFunSuite {
  private lazy val (copy, archive, repository) = {
    val copy = Os.newDirectory().resolve("sluice")
    Os.run("git", "clone", "--quiet", Sparks.root.toUri.toString, copy.toString)
    val made =
      Sluice.in(copy, Map.empty, "release").succeeded.output.linesIterator.toSeq.takeRight(2)
    (copy, Path.of(made.head.dropWhile(_ != '/')), Path.of(made(1)))
  }

  private def version = archive.getFileName.toString.stripPrefix("sluice-").stripSuffix(".tar.gz")

  private def assertRuns(job: Submit) =
    assert(
      job.succeeded && job
        .linesWith("Sluice shuffle bytes by transport")
        .exists(_.matches(".*shm [1-9].*")),
      job.output)

  test("from a clone") {
    assertRuns(
      Submit(Submit.Plugin, jars = Seq(s"$copy/spark-shuffle-rdma/target/sluice-shuffle.jar")))
  }

  test("from the archive, with its standalone example and its doctor") {
    val home = Os.newDirectory()
    Os.run("tar", "-C", home.toString, "--strip-components=1", "-xf", archive.toString)
    val example = Seq("--properties-file", s"$home/conf/standalone.conf") ++ Submit.conf(
      "spark.executor.memory=1g",
      s"${Sparks.PoolSize}=64m")
    assertRuns(Submit(example, jars = Seq(s"$home/jars/sluice-shuffle.jar")))
    Sluice.in(home, Map.empty, "doctor").succeeded
    assert(
      Sluice.in(home, Map.empty, "test").errors.contains("Use a git clone") && Files.exists(
        home.resolve("docs/settings.md")))
  }

  test("by --packages, which brings one jar") {
    val ivy = Os.newDirectory()
    val packages =
      Seq("--packages", s"io.sluice:sluice-shuffle:$version") ++ Submit.conf(s"spark.jars.ivy=$ivy")
    assertRuns(
      Submit(
        Submit.Plugin ++ packages,
        jars = Seq(Sparks.suitesJar),
        environment = Map("DEFAULT_ARTIFACT_REPOSITORY" -> repository.toUri.toString)))
    assert(Os.filesUnder(ivy.resolve("jars")).size == 1)
  }

  test("the artifacts have their sources and Javadoc") {
    for ((artifact, entry) <- Seq(
        "sluice-shuffle" -> "io/sluice/shuffle/RdmaShufflePlugin",
        "sluice-gds" -> "io/sluice/gds/DeviceReadable");
      (classifier, name) <- Seq(
        "sources" -> s"$entry.java",
        "sources" -> "io/sluice/internal/verbs/Device.java",
        "javadoc" -> s"$entry.html"))
      Using.resource(
        new ZipFile(
          s"$repository/io/sluice/$artifact/$version/$artifact-$version-$classifier.jar"))(jar =>
        assert(jar.getEntry(name) != null, name))
  }
}
