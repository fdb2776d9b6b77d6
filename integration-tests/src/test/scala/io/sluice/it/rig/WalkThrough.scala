package io.sluice.it.rig

import java.nio.file.{Files, Path}

/** Runs the shell commands of a page of the manual. The first block only sets the variables. */
object WalkThrough {
  def apply(page: String, environment: Map[String, String]): Sluice = {
    val text = Files.readString(Sparks.root.resolve(s"docs/$page"))
    val blocks = "(?s)```sh\n(.*?)```".r.findAllMatchIn(text).map(_.group(1)).toSeq
    val variables = Map(
      "SLUICE" -> release().toString,
      "JOB" -> s"--class io.sluice.it.rig.SmallJob ${Sparks.suitesJar}")
    new Sluice(Seq("bash", "-euxc", blocks.tail.mkString), environment ++ variables).succeeded
  }

  /** A folder that is laid out as the release archive is. */
  private def release(): Path = {
    val home = Os.newDirectory()
    val jars = Files.createDirectory(home.resolve("jars"))
    val modules = Seq("spark-shuffle-rdma" -> "shuffle", "hadoop-fs-gds" -> "gds") ++
      Seq("cli" -> "cli", "benchmarks" -> "benchmarks")
    modules.foreach { case (module, name) =>
      val jar = s"sluice-$name.jar"
      Files.copy(Sparks.root.resolve(s"$module/target/$jar"), jars.resolve(jar))
    }
    Os.run(
      "env",
      "-C",
      s"${Sparks.root}",
      "cp",
      "-r",
      "--parents",
      "bin",
      "benchmarks/bin",
      s"$home")
    home
  }
}
