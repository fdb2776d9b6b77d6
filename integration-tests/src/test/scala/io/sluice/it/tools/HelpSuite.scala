package io.sluice.it.tools

import io.sluice.it.rig.{Os, Sluice, Sparks}
import java.nio.file.{Files, Path}
import org.scalatest.funsuite.AnyFunSuite

/** What the commands do before they do any work. */
class HelpSuite extends AnyFunSuite {
  private val commands =
    Sparks.root.resolve("bin/lib/help").toFile.list.map(_.stripSuffix(".txt").split('-').toSeq)

  test("each command is listed, and has its own help with an example") {
    val list = Sluice("--help").succeeded.output
    assert(commands.length > 10)
    for (words <- commands; name = words.mkString(" ")) {
      val help = Sluice(words :+ "--help": _*).succeeded.output
      assert(help.startsWith(s"usage: bin/sluice $name") && list.contains(s"  $name "))
      assert(help.contains(s"example: bin/sluice $name"))
    }
  }

  test("a mistyped name gets the nearest") {
    for ((typed, meant) <- Seq(
        "qualfy" -> "'qualify'",
        "Docter" -> "'doctor'",
        "bench tpcsd" -> "'tpcds'",
        "demo --shape=wid" -> "'--shape wide'",
        "qualify x --jsno" -> "--json",
        "doctor --num-executers=2" -> "--num-executors"
      )) {
      val result = Sluice(typed.split(' ').toSeq: _*)
      assert(result.status == 2 && result.errors.contains(s"Did you mean $meant?"), result)
    }
    assert(!Sluice("xylophone").errors.contains("Did you mean"))
  }

  test("the commands for production hosts install no package, even where Maven is missing") {
    val path = Os.newDirectory()
    val called = path.resolve("called")
    for (installer <- Seq("apt-get", "dnf", "sudo")) {
      val script = Files.writeString(path.resolve(installer), s"#!/bin/sh\n: >'$called'\n")
      assert(script.toFile.setExecutable(true))
    }
    for (program <- Path.of("/usr/bin").toFile.listFiles
      if program.getName != "mvn" && !Files.exists(path.resolve(program.getName)))
      Files.createSymbolicLink(path.resolve(program.getName), program.toPath)
    val bare = Map(
      "PATH" -> path.toString,
      "XDG_CACHE_HOME" -> Os.newDirectory().toString,
      "SPARK_HOME" -> "")
    for (command <- Seq("doctor", "qualify", "compare", "plan")) {
      val result = Sluice.in(Sparks.root, bare, command)
      assert(result.status == 1 && result.errors.contains("needs maven"), result)
      assert(!Files.exists(called))
    }
  }
}
