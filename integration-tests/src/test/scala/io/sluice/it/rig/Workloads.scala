package io.sluice.it.rig

import scala.collection.immutable.ListMap
import scala.collection.mutable

import org.apache.spark.{Aggregator, HashPartitioner}
import org.apache.spark.rdd.{RDD, ShuffledRDD}
import org.apache.spark.serializer.{JavaSerializer, KryoSerializer, Serializer}
import org.apache.spark.sql.{DataFrame, SparkSession}

/** Jobs whose answers must be stock Spark's. An answer is its rows, in order where that is set. */
object Workloads {
  type Workload = SparkSession => Seq[String]

  private val Tables = """with
    sales as (select id, cast(hash(id) % 300 as long) item, if(id % 7 = 0, null, id % 13) store,
      concat('note ', repeat('é', id % 20)) note, id / 8 price from range(0, 30000, 1, 6)),
    items as (select id - 250 item, array(id, id * 2) tags, id % 10 kind from range(0, 500, 1, 3)) """

  private val NoBroadcast = "spark.sql.autoBroadcastJoinThreshold" -> "-1"

  private def query(text: String, inPlan: String, settings: (String, String)*): Workload = spark =>
    {
      val session = spark.newSession()
      (NoBroadcast +: settings).foreach { case (key, value) => session.conf.set(key, value) }
      val frame: DataFrame = session.sql(Tables + text)
      val rows = frame.collect().toSeq.map(_.toString)
      val plan = frame.queryExecution.executedPlan.toString
      assert(plan.contains("isFinalPlan=true") && plan.contains(inPlan), plan)
      if (text.contains("order by id")) rows else rows.sorted
    }

  val sql: ListMap[String, Workload] = ListMap(
    "sort-merge join" -> query("select * from sales join items using (item)", "SortMergeJoin"),
    "outer hash join" -> query(
      "select /*+ shuffle_hash(items) */ * from sales full join items using (item)",
      "ShuffledHashJoin"),
    "aggregates on coalesced partitions" -> query(
      "select store, count(distinct item), max(note), sum(id) from sales group by store",
      "coalesced"),
    "windows" -> query(
      "select id, rank() over (partition by store order by price), lag(note) over " +
        "(partition by item order by price) from sales",
      "Window"),
    "global order" -> query("select id, note from sales order by id desc", "rangepartitioning"),
    "skew split" -> query(
      "select * from (select id, note, if(id % 3 = 0, item, 7) item from sales) join items using (item)",
      "skewed",
      "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes" -> "1k",
      "spark.sql.adaptive.skewJoin.skewedPartitionFactor" -> "2",
      "spark.sql.adaptive.advisoryPartitionSizeInBytes" -> "20k"
    ),
    "local reads" -> query(
      "select * from sales join items using (item)",
      "AQEShuffleRead local",
      "spark.sql.adaptive.autoBroadcastJoinThreshold" -> "10m"),
    "empty outputs and rows of no columns" -> query(
      "select count(*) from (select /*+ repartition(5) */ 1 from sales where hash(id) = hash(17L) or id > 27000)",
      "Exchange"),
    "5,000 partitions" -> query(
      "select item, count(*) from sales group by item",
      "5000",
      "spark.sql.shuffle.partitions" -> "5000"),
    "rows larger than a buffer" -> query(
      "select id, md5(max(text)) from (select /*+ repartition(3) */ id, " +
        "concat_ws('', transform(sequence(0, 30000), i -> md5(string(i + id)))) text from range(0, 4, 1, 2)) group by id",
      "Exchange"
    )
  )

  private def shuffle[C: scala.reflect.ClassTag](spark: SparkSession, serializer: Serializer) = {
    val pairs: RDD[(Int, String)] = spark.sparkContext
      .range(0, 20000, 1, 5)
      .map(i => ((i * 7919 % 1000).toInt, if (i % 11 == 0) null else "v" * (i % 9).toInt + i))
    new ShuffledRDD[Int, String, C](pairs, new HashPartitioner(7)).setSerializer(serializer)
  }

  private val hashSum = new Aggregator[Int, String, Long](_.##.toLong, _ + _.##, _ + _)
  private val grouping =
    new Aggregator[Int, String, List[String]](List(_), (all, one) => one :: all, _ ++ _)

  private def rdds(name: String, make: SparkSession => Serializer): Seq[(String, Workload)] = {
    def rows(rdd: RDD[_]) = rdd.map(_.toString).collect().toSeq
    def summed(spark: SparkSession) = shuffle[Long](spark, make(spark)).setAggregator(hashSum)
    Seq[(String, Workload)](
      "group" -> (spark =>
        rows(
          shuffle[List[String]](spark, make(spark))
            .setAggregator(grouping)
            .mapValues(_.map(_.##).sorted)).sorted),
      "combine" -> (spark => rows(summed(spark).setMapSideCombine(true)).sorted),
      "sort" -> { spark =>
        val sorted = shuffle[String](spark, make(spark)).setKeyOrdering(Ordering.Int.reverse)
        rows(sorted.keys) ++ rows(sorted).sorted
      },
      "aggregate and sort" -> (spark => rows(summed(spark).setKeyOrdering(Ordering.Int))),
      "combine and sort" -> (spark =>
        rows(summed(spark).setMapSideCombine(true).setKeyOrdering(Ordering.Int)))
    ).map { case (job, workload) => s"$name $job" -> workload }
  }

  val rdd: ListMap[String, Workload] = ListMap.empty[String, Workload] ++ (rdds(
    "Java",
    spark => new JavaSerializer(spark.sparkContext.getConf)) ++
    rdds("Kryo", spark => new KryoSerializer(spark.sparkContext.getConf)))

  val all: ListMap[String, Workload] = sql ++ rdd

  /** One for each combination of writer and way of reading. */
  val sample: Seq[String] =
    Seq("sort-merge join", "rows larger than a buffer", "Java sort", "Kryo group", "Kryo combine")

  private val answers = mutable.Map[String, Seq[String]]()

  /** Stock Spark's answers. No other context may be running unless they are known already. */
  def oracle(names: Iterable[String]): collection.Map[String, Seq[String]] = {
    val unknown = names.filterNot(answers.contains)
    if (unknown.nonEmpty)
      Sparks.stock(spark => unknown.foreach(name => answers(name) = all(name)(spark)))
    answers
  }
}
