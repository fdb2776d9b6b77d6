"""A PySpark program, started by python alone. After each kind of job it prints the bytes so far."""
import sys

import pandas as pd
from pyspark.sql import SparkSession, functions

spark = (
    SparkSession.builder.master("local-cluster[2,1,1024]")
    .config("spark.jars", sys.argv[1])
    .config("spark.plugins", "io.sluice.shuffle.RdmaShufflePlugin")
    .config("spark.shuffle.rdma.transports", "shm")
    .config("spark.sql.shuffle.partitions", 4)
    .config("spark.sql.adaptive.enabled", False)
    .config("spark.ui.enabled", False)
    .getOrCreate()
)
context = spark.sparkContext
# A barrier stage runs only once both executors are there.
while context._jsc.sc().getExecutorMemoryStatus().size() < 3:
    context.range(1).count()
context.range(2, numSlices=2).barrier().mapPartitions(iter).count()

ROWS = 100_000
expected = {key: sum(range(key, ROWS, 50)) for key in range(50)}
table = spark.range(0, ROWS, 1, 8).withColumn("key", functions.col("id") % 50)


@functions.pandas_udf("long")
def total(values: pd.Series) -> int:
    return values.sum()


jobs = {
    "DataFrame": lambda: table.groupBy("key").sum("id").collect(),
    "RDD": lambda: context.range(ROWS, numSlices=8).map(lambda i: (i % 50, i)).groupByKey(4).mapValues(sum).collect(),
    "pandas": lambda: table.groupBy("key").agg(total("id")).collect(),
}
for name, job in jobs.items():
    assert {row[0]: row[1] for row in job()} == expected, name
    env = spark._jvm.org.apache.spark.SparkEnv.get()
    counts = spark._jvm.io.sluice.shuffle.internal.metrics.Meter.of(env).totals().snapshot()
    print("bytes", name, counts["shm.bytes"], counts["netty.bytes"] + counts["disk.bytes"], flush=True)
spark.stop()
