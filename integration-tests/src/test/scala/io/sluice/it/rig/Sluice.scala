package io.sluice.it.rig

import com.fasterxml.jackson.databind.{JsonNode, ObjectMapper}
import java.nio.file.{Files, Path}
import java.util.concurrent.TimeUnit
import scala.jdk.CollectionConverters._

/** A command that is run as a user would, from a folder outside the checkout. */
final class Sluice(command: Seq[String], environment: Map[String, String]) {
  private val folder = Os.newDirectory()
  private val (out, err) = (folder.resolve("out.txt"), folder.resolve("err.txt"))

  val process: Process = {
    val builder = new ProcessBuilder(command.asJava)
      .directory(folder.toFile)
      .redirectOutput(out.toFile)
      .redirectError(err.toFile)
    builder.environment.putAll(environment.asJava)
    builder.start()
  }

  lazy val status: Int =
    try {
      assert(process.waitFor(15, TimeUnit.MINUTES), toString)
      process.exitValue
    } finally process.destroy()

  def outputSoFar: String = Files.readString(out)
  def output: String = { status; outputSoFar }
  def errors: String = { status; Files.readString(err) }
  def json: JsonNode = new ObjectMapper().readTree(output)

  def succeeded: Sluice = {
    assert(status == 0, toString)
    this
  }

  override def toString: String = s"${command.mkString(" ")}\n$outputSoFar${Files.readString(err)}"
}

object Sluice {
  def apply(arguments: String*): Sluice = in(Sparks.root, Map.empty, arguments: _*)

  def in(home: Path, environment: Map[String, String], arguments: String*): Sluice =
    new Sluice(s"$home/bin/sluice" +: arguments, environment)
}
