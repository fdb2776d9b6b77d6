package io.sluice.it

/** What the suites use of Scala 2.13, for 2.12. On 2.13 the library's own methods come first. */
package object rig {
  implicit final class Options(private val companion: Option.type) extends AnyVal {
    def when[T](condition: Boolean)(value: => T): Option[T] = if (condition) Some(value) else None
  }
}
