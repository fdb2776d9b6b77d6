"""Uses one directory under file: and gds:, in a session that PySpark builds its own way."""
import sys
import tempfile

from pyspark.errors import AnalysisException
from pyspark.sql import SparkSession

spark = (
    SparkSession.builder.master("local[2]")
    .config("spark.jars", sys.argv[1])
    .config("spark.hadoop.fs.gds.impl", "io.sluice.gds.GdsFileSystem")
    .config("spark.hadoop.fs.AbstractFileSystem.gds.impl", "io.sluice.gds.Gds")
    .config("spark.sql.shuffle.partitions", 2)
    .config("spark.ui.enabled", False)
    .getOrCreate()
)


def append(rows, path):
    spark.range(rows).write.mode("append").parquet(path)


def overwrite(one, other):
    append(10, one)
    try:
        spark.sql(f"insert overwrite directory '{one}' using parquet select * from parquet.`{other}`")
    except AnalysisException as refusal:
        assert "UNSUPPORTED_OVERWRITE" in str(refusal)
    return spark.read.parquet(one).count() == 10


def cache(one, other):
    append(10, one)
    cached = spark.read.parquet(one).cache()
    cached.count()
    append(5, other)
    return cached.count() == 15


def stream(one, other):
    for rows, root in ((10, one), (5, other)):
        append(rows, f"{root}/in")
        source = spark.readStream.schema("id long").parquet(f"{root}/in")
        writer = source.writeStream.option("checkpointLocation", f"{root}/checkpoint")
        writer.trigger(availableNow=True).start(f"{root}/out").awaitTermination()
    return all(spark.read.parquet(f"{root}/out").count() == 15 for root in (one, other))


for case in (overwrite, cache, stream):
    for schemes in (("file", "gds"), ("gds", "file")):
        with tempfile.TemporaryDirectory() as folder:
            try:
                outcome = "right" if case(*(f"{scheme}://{folder}/t" for scheme in schemes)) else "wrong"
            except Exception as failure:
                outcome = repr(failure)[:300]
            print("case", case.__name__, *schemes, outcome, flush=True)
spark.stop()
