"""Counts words on an RDD, in the application that started it: WORDS MAPS REDUCERS ANSWER-FILE."""

import random
import sys
import zlib
from collections.abc import Iterator
from operator import add
from pathlib import Path

from pyspark import SparkConf, SparkContext
from pyspark.java_gateway import launch_gateway

VOCABULARY = 1_000_000


def join_application() -> SparkContext:
    gateway = launch_gateway()
    spark = gateway.jvm.org.apache.spark
    context = spark.api.java.JavaSparkContext(spark.SparkContext.getOrCreate())
    conf = SparkConf(_jvm=gateway.jvm, _jconf=context.getConf())
    return SparkContext(gateway=gateway, jsc=context, conf=conf)


def words(partition: int, ids: Iterator[int]) -> Iterator[tuple[str, int]]:
    """The nth most common word is 1/n as common as the first, by Zipf's law."""
    draws = random.Random(partition)
    return ((f"w{int(VOCABULARY ** draws.random()):x}", 1) for _ in ids)


def main() -> None:
    count, maps, reducers = (int(argument) for argument in sys.argv[1:4])
    digest = (
        join_application()
        .range(count, numSlices=maps)
        .mapPartitionsWithIndex(words)
        .reduceByKey(add, reducers)
        .map(lambda counted: zlib.crc32(counted[0].encode(), counted[1]))
        .sum()
    )
    Path(sys.argv[4]).write_text(str(digest))


main()
