package io.sluice.it.rig

import org.apache.spark.Internals
import org.apache.spark.sql.DataFrame
import org.apache.spark.sql.execution.PartialReducerPartitionSpec
import org.apache.spark.sql.execution.adaptive._
import org.apache.spark.sql.execution.joins.BaseJoinExec

/**
 * What adaptive execution made of a query.
 *
 * @param splits
 *   for each read of a shuffle, the pieces of each partition that was split for its skew
 * @param tasks
 *   for each read of a shuffle
 * @param sizes
 *   for each shuffle, the size of each partition as its map statuses give it
 */
final case class AdaptivePlan(
    joins: Seq[String],
    splits: Seq[Map[Int, Int]],
    tasks: Seq[Int],
    sizes: Seq[Seq[Long]]) {

  /** Where this plan departs from stock Spark's. */
  def departuresFrom(stock: AdaptivePlan): Seq[String] = {
    def near(count: Int, expected: Int) = (count - expected).abs <= expected / 4.0
    Seq(
      (joins == stock.joins) -> s"the joins are $joins, and not ${stock.joins}",
      (splits == stock.splits) -> s"the skew splits are $splits, and not ${stock.splits}",
      tasks.corresponds(stock.tasks)(near) -> s"the tasks are $tasks, and not ${stock.tasks}"
    ).collect { case (false, departure) => departure }
  }
}

object AdaptivePlan extends AdaptiveSparkPlanHelper {

  /** In SQL, since Spark 3.5 and 4 have no common way to name a hint's column in Scala. */
  def rebalanced(rows: DataFrame, column: String): DataFrame = {
    rows.createOrReplaceTempView("unbalanced")
    rows.sparkSession.sql(s"select /*+ rebalance($column) */ * from unbalanced")
  }

  /** Runs the query. */
  def of(query: DataFrame): AdaptivePlan = {
    query.queryExecution.toRdd.count()
    val plan = query.queryExecution.executedPlan
    val reads = collectWithSubqueries(plan) { case read: AQEShuffleReadExec => read.partitionSpecs }
    AdaptivePlan(
      collectWithSubqueries(plan) { case join: BaseJoinExec => join.nodeName },
      reads.map(
        _.collect { case piece: PartialReducerPartitionSpec => piece }.distinct
          .groupBy(_.reducerIndex)
          .map { case (partition, pieces) => partition -> pieces.size }),
      reads.map(_.size),
      collectWithSubqueries(plan) { case stage: ShuffleQueryStageExec =>
        Internals.plannedSizes(stage)
      }
    )
  }
}
