package io.sluice.it.sql

/** The tests of Spark's SQL suites that do not run, and why. */
object Exclusions {

  /** Tests are named by the ends of their names. */
  final case class Exclusion(suite: String, reason: String, endings: String*)

  private val OpensAsFile = "It hands the table's gds: location to java.io.File."
  private val ExpectsFileScheme =
    "It expects file: for a location without a scheme, to which Spark gives the warehouse's."
  private val ReplacesFileSystem = "It needs its own stand-in for file: under the warehouse."

  val all: Seq[Exclusion] = Seq(
    Exclusion(
      "JoinSuite",
      "It needs PySpark, which a Spark home from Maven lacks.",
      "PythonUDF should be able to use in join condition",
      "PythonUDF predicate should be able to pushdown to join"
    ),
    Exclusion(
      "InMemoryCatalogedDDLSuite",
      OpensAsFile,
      "a managed table with the existing empty directory",
      "a managed table with the existing non-empty directory",
      "SET LOCATION for managed table"
    ),
    Exclusion(
      "InMemoryCatalogedDDLSuite",
      ExpectsFileScheme,
      "contains a b for database",
      "contains a:b for database",
      "contains a%b for database"),
    Exclusion(
      "AlterTableAddPartitionSuite",
      OpensAsFile,
      "refresh cache in partition adding",
      "update stats of cached table",
      "keep dependents cached after table altering"
    ),
    Exclusion("CreateNamespaceSuite", ExpectsFileScheme, "namespace with location"),
    Exclusion("TruncateTableSuite", ReplacesFileSystem, "keep acl/permission"),
    Exclusion(
      "InsertSuite",
      ReplacesFileSystem,
      "Stop task set if FileAlreadyExistsException was thrown",
      "rename custom partition paths returns false",
      "rename dynamic partition paths returns false"
    ),
    Exclusion(
      "CreateTableAsSelectSuite",
      "It expects a read-only file to refuse a write, which it does not under root.",
      "based on the file without write permission"
    ),
    Exclusion(
      "BucketedWriteWithoutHiveSupportSuite",
      OpensAsFile,
      "write bucketed data",
      "write bucketed data with sortBy",
      "write bucketed data without partitionBy",
      "write bucketed data without partitionBy with sortBy",
      "write bucketed data with bucketing disabled"
    )
  )
}
