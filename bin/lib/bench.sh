# shellcheck shell=bash
# bin/sluice demo and bench.
: "${root:?}" "${cache:?}" "${sluice_jar:?}" "${gds_jar:?}" "${cli_jar:?}"

demo() {
  local words=$* shape
  case ${words,,} in
    "") shape=small ;;
    --shape[\ =]small | --shape[\ =]wide | --shape[\ =]bulk) shape=${words:8} ;;
    --soft-rdma) shape=tiny ;;
    *) usage_error "demo does not take '$words'" ;;
  esac
  set_up_jars
  [[ $shape != tiny ]] || set_up_guest
  export SPARK_HOME=$root/target/demo/spark
  export SPARK_LOCAL_IP=127.0.0.1 # The demo's cluster has no authentication.
  spark_home 4.2.0 "$SPARK_HOME"
  [[ $shape != tiny ]] || share_classes 4.2.0 "$SPARK_HOME"
  cd "$root/target/demo" || exit
  run_cli bench.Demo "${shape,,}" "$root/integration-tests/guest"
}

bench() {
  case ${1-} in
    shuffle | tpcds) choose_spark "$@"; run_cli bench.SparkBench "$@" ;;
    transport) bench_transport "${@:2}" ;;
    loops) bench_loops "${@:2}" ;;
    gds) bench_gds "${@:2}" ;;
    *) usage_error "bench takes shuffle, tpcds, transport, loops or gds" ;;
  esac
}

bench_gds() {
  (($#)) || usage_error "bench gds takes a directory"
  [[ -d $1 && -w $1 ]] || die "$1 is not a directory that you can write to."
  set_up_build
  build_jars
  # With the host's own cuFile, as a job would have it.
  exec "$JAVA_HOME/bin/java" --enable-native-access=ALL-UNNAMED -Dorg.slf4j.simpleLogger.defaultLogLevel=error \
    -cp "$cli_jar:$gds_jar:$root/hadoop-fs-gds/target/lib/*${HADOOP_CONF_DIR:+:$HADOOP_CONF_DIR}" \
    io.sluice.cli.gds.GdsBench "$@"
}
