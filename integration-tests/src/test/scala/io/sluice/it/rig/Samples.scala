package io.sluice.it.rig

import java.nio.file.{Files, Path}

import org.scalatest.Assertions.assume

/** Odd Parquet files from apache/parquet-testing, which are kept outside the repository. */
object Samples {
  def all: Seq[Path] = {
    val folder = Path.of(sys.env("SLUICE_PARQUET_SAMPLES"))
    assume(
      Files.isDirectory(folder),
      s"there are no Parquet samples in $folder; set SLUICE_PARQUET_SAMPLES")
    val files = Os.filesUnder(folder).filter(_.getFileName.toString.contains(".parquet")).sorted
    assert(files.nonEmpty)
    files
  }
}
