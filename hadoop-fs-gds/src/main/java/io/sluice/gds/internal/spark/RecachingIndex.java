package io.sluice.gds.internal.spark;

import static io.sluice.gds.internal.spark.Reflection.call;

import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * Refreshes what is cached under the other name of a write's output. A write asks one thing of its
 * index, which is to refresh once the files are committed, and it has no other hook at that moment.
 */
final class RecachingIndex implements FileIndex {
  private final Option<FileIndex> original;
  private final SparkSession session;
  private final Path alias;

  private RecachingIndex(Option<FileIndex> original, SparkSession session, Path alias) {
    this.original = original;
    this.session = session;
    this.alias = alias;
  }

  static LogicalPlan addTo(InsertIntoHadoopFsRelationCommand insert, SparkSession session) {
    Optional<Path> alias = Schemes.alias(insert.outputPath());
    if (alias.isEmpty()
        || insert.fileIndex().exists(RecachingIndex.class::isInstance)
        || (Boolean) call(cache(session), "isEmpty")) {
      return insert;
    }
    FileIndex index = new RecachingIndex(insert.fileIndex(), session, alias.get());
    return (LogicalPlan) Reflection.copy(insert, "fileIndex", Option.apply(index));
  }

  private static Object cache(SparkSession session) {
    return call(call(session, "sharedState"), "cacheManager");
  }

  @Override
  public void refresh() {
    if (original.isDefined()) {
      original.get().refresh();
    }
    // Spark asks this only to qualify the path, so gds:// need not even be registered.
    var qualifier =
        new RawLocalFileSystem() {
          @Override
          public Path makeQualified(Path qualified) {
            return qualified;
          }
        };
    call(cache(session), "recacheByPath", session, alias, qualifier);
  }

  @Override
  public Seq<Path> rootPaths() {
    return original.get().rootPaths();
  }

  @Override
  public Seq<PartitionDirectory> listFiles(Seq<Expression> partitions, Seq<Expression> data) {
    return original.get().listFiles(partitions, data);
  }

  @Override
  public String[] inputFiles() {
    return original.get().inputFiles();
  }

  @Override
  public long sizeInBytes() {
    return original.get().sizeInBytes();
  }

  @Override
  public StructType partitionSchema() {
    return original.get().partitionSchema();
  }

  @Override
  public String toString() {
    return "RecachingIndex(" + alias + ")";
  }
}
