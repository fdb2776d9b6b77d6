package io.sluice.it.tools

import io.sluice.it.rig.{Os, Sluice, Sparks}
import java.nio.file.{Files, Path}
import org.scalatest.funsuite.AnyFunSuite

/** What the commands do before they do any work. */
class HelpSuite extends AnyFunSuite {
  test("each command is listed, and has its own help") {
    val programs = Seq("doctor", "qualify", "compare", "plan", "completion", "demo", "bench")
    val scripts = Seq("build", "release", "format", "test", "pack")
    val benchmarks = Seq("shuffle", "tpcds", "transport", "loops", "peers", "gds")
    for ((parent, names) <- Seq(Nil -> (programs ++ scripts), Seq("bench") -> benchmarks)) {
      val list = Sluice("help" +: parent: _*).succeeded.output
      for (name <- names; words = parent :+ name) {
        val help = Sluice(words :+ "--help": _*).succeeded.output
        assert(help.startsWith(s"usage: bin/sluice ${words.mkString(" ")}"))
        assert(list.contains(s"  $name "))
        assert(
          scripts.contains(name) || help.matches(s"(?s).*example: [^\n]*${words.mkString(" ")}.*"))
      }
    }
  }

  test("a mistyped name gets the nearest") {
    for ((typed, meant) <- Seq(
        "qualfy" -> "qualify",
        "Docter" -> "doctor",
        "relase" -> "release",
        "bench tpcsd" -> "tpcds",
        "qualify x --jsno" -> "--json",
        "doctor --num-executers=2" -> "--num-executors",
        "test coresuit" -> "CoreSuite"
      )) {
      val result = Sluice(typed.split(' ').toSeq: _*)
      assert(result.status == 2 && result.errors.contains(s"Did you mean $meant"), result)
    }
  }

  test("bash completes commands and options") {
    for ((typed, offered) <- Seq(
        "qu" -> "qualify",
        "bench tpcds --as" -> "--as-cluster",
        "doctor --num" -> "--num-executors")) {
      val script =
        s"source <('${Sparks.root}/bin/sluice' completion); COMP_LINE='bin/sluice $typed'; " +
          s"COMP_WORDS=(bin/sluice $typed); COMP_CWORD=${typed.split(' ').length}; _complete_sluice; echo $${COMPREPLY[*]}"
      assert(new Sluice(Seq("bash", "-c", script), Map.empty).succeeded.output.trim == offered)
    }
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
