package io.sluice.it.host

import java.net.{ConnectException, Socket}

import io.sluice.it.rig._

class BindAddressSuite
    extends SparkSuite(
      "local-cluster[1,1,1024]",
      "spark.shuffle.rdma.control.port" -> s"${Os.freePort()}") {
  test(
    "the control port listens on the executor's bind address, not on the name that it gives out") {
    val conf = context.getConf
    val port = conf.get("spark.shuffle.rdma.control.port").toInt
    val driver = s"${conf.get("spark.driver.host")}:${conf.get("spark.driver.port")}"
    val arguments =
      s"--driver-url spark://CoarseGrainedScheduler@$driver --executor-id 77 --cores 1 " +
        s"--app-id ${context.applicationId} --hostname 127.0.0.2 --bind-address 127.0.0.3"
    val wrapper = Seq("env", s"JDK_JAVA_OPTIONS=@${Sparks.root}/integration-tests/jvm.options")
    val executor = Os
      .jvm(
        wrapper,
        "org.apache.spark.executor.CoarseGrainedExecutorBackend",
        arguments.split(' ').toSeq: _*)
      .start()
    try {
      Os.eventually(new Socket("127.0.0.3", port).close())
      assertThrows[ConnectException](new Socket("127.0.0.2", port))
    } finally executor.destroyForcibly().waitFor()
  }
}
