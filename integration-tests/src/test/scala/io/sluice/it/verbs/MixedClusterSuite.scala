package io.sluice.it.verbs

import java.nio.file.Files

import org.scalatest.funsuite.AnyFunSuite

import io.sluice.it.rig._
import io.sluice.shuffle.internal.protocol.ByteCounter

/** Of three executors, two have a device. Network encryption is on, and the user has opted in. */
class MixedClusterSuite extends AnyFunSuite {
  test("those two use verbs between them, and Netty with the third") {
    assume(Os.inGuest, "it needs the guest's address")
    val noise = Noise(maps = 9, reducers = 9, recordsPerMap = 90, recordBytes = 1000)
    val expected = Sparks.stock(noise.answer)
    val options = Files.createTempDirectory("options")
    for ((option, executor) <- Seq("", "", "-Dspark.shuffle.rdma.device=absent0").zipWithIndex)
      Files.writeString(options.resolve(executor.toString), option)
    val javaOptions = "spark.executor.extraJavaOptions"
    val settings = Sparks.Plugin ++ Guest.settings ++ Map(
      Sparks.Transports -> "verbs,netty",
      javaOptions -> s"${Guest.settings.toMap.apply(javaOptions)} -XX:VMOptionsFile=$options/{{EXECUTOR_ID}}",
      "spark.authenticate" -> "true",
      "spark.authenticate.secret" -> "s",
      "spark.network.crypto.enabled" -> "true",
      "spark.shuffle.rdma.allowPlaintext" -> "true"
    )
    Sparks.using("local-cluster[3,1,1024]", settings) { spark =>
      Os.eventually {
        assert(noise.answer(spark) == expected)
        assert(Sparks.traffic()(ByteCounter.VERBS) > 0 && Sparks.traffic()(ByteCounter.NETTY) > 0)
      }
      assert(
        Sparks
          .executorLogs(spark.sparkContext.applicationId)
          .count(_.contains("verbs is off: no active port matches")) == 1)
    }
  }
}
