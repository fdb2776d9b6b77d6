# shellcheck shell=bash
# bin/sluice demo and bench.
: "${root:?}" "${no_test_hosts:?}" "${cache:?}" "${sluice_jar:?}"  "${cli_jar:?}"

demo() {
  local words=$* shape folder=$root/target/demo
  ! is_release || folder=$cache/demo
  case ${words,,} in
    "") shape=small ;;
    --shape[\ =]small | --shape[\ =]wide | --shape[\ =]bulk) shape=${words:8} ;;
    --soft-rdma) shape=tiny ;;
    *) usage_error "demo does not take '$words'$(printf '%s\n' '--shape '{small,wide,bulk} --soft-rdma | suggest "$words")" ;;
  esac
  if [[ $shape == tiny ]]; then announce_installs qemu-system-x86_64 ip make xz; else announce_installs; fi
  set_up_jars
  java_for 4.2.0
  [[ $shape != tiny ]] || set_up_guest
  export SPARK_HOME=$folder/spark
  export SPARK_LOCAL_IP=127.0.0.1 # The demo's cluster has no authentication.
  spark_home 4.2.0 "$SPARK_HOME"
  [[ $shape != tiny ]] || share_classes 4.2.0 "$SPARK_HOME"
  cd "$folder" || exit
  run_cli bench.Demo "${shape,,}" "$root/integration-tests/guest"
}

bench() {
  case ${1-} in
    shuffle | tpcds) bench_spark "$@" ;;
    transport) bench_transport "${@:2}" ;;
    loops | peers) bench_from_source "${1^}" "${@:2}" ;;
    gds) bench_gds "${@:2}" ;;
    *) usage_error "bench takes shuffle, tpcds, transport, loops, peers or gds$(command_names | sed -n 's/^bench //p' | suggest "${1-}")" ;;
  esac
}

bench_spark() {
  [[ " $* " != *" --hosts"[\ =]* ]] || set_up_test_hosts || die "--hosts cannot work here: $no_test_hosts."
  choose_spark "$@"
  [[ ${*,,} != *--shapes*pyspark* || -d $SPARK_HOME/python ]] || use_pyspark
  SLUICE_SCRIPTS=$root/bin/lib run_cli bench.SparkBench "$@"
}

# A Spark from Maven has no Python, and conda-forge's newest is older.
use_pyspark() {
  local environment
  environment=$(pyspark 4.1.2) || exit
  java_for 4.1.2
  export SPARK_HOME=$environment/lib/python3.11/site-packages/pyspark SPARK_SCALA_VERSION=2.13
  export PYSPARK_PYTHON=$environment/bin/python
}

bench_gds() {
  (($#)) || usage_error "bench gds takes a directory"
  [[ -d $1 && -w $1 ]] || die "$1 is not a directory that you can write to."
  any_spark
  run_cli gds.GdsBench "$@" # With the host's own cuFile, as a job would have it.
}

bench_transport() {
  local argument arguments=() guest=()
  any_spark
  for argument; do
    if [[ $argument == --soft-rdma ]]; then
      guest=("$root/integration-tests/guest/rdma-vm" --timeout 3600 --)
    else
      arguments+=("$argument")
    fi
  done
  ((${#guest[@]} == 0)) || set_up_guest
  if ((${#guest[@]})) || has_rdma_device; then
    has ib_read_bw || require_packages perftest perftest
  fi
  cli_command bench.transport.TransportBench
  exec "${guest[@]}" "${cli[@]:?}" "${arguments[@]}"
}

# run_benchmark CLASS ARGUMENTS...: call it after building.
run_benchmark() {
  local provider=$root/benchmarks/target/null-provider
  own_spark
  mkdir -p "$provider"
  cc -shared -fPIC -O2 -Wall -Werror -o "$provider/libibverbs.so.1" "$root/benchmarks/src/main/c/null-provider.c"
  ln -sf libibverbs.so.1 "$provider/librdmacm.so.1"
  LD_LIBRARY_PATH=$provider "$JAVA_HOME/bin/java" --enable-native-access=ALL-UNNAMED \
    --sun-misc-unsafe-memory-access=allow --add-opens=java.base/java.nio=ALL-UNNAMED -Dlog4j2.level=off \
    -cp "$root/benchmarks/target/sluice-benchmarks.jar:$cli_jar:$sluice_jar:$SPARK_HOME/jars/*" "io.sluice.benchmarks.$1" "${@:2}"
}

bench_from_source() {
  set_up_build
  set_up_compiler
  say "Building"
  maven --quiet --projects benchmarks --also-make -Dmaven.test.skip package
  run_benchmark "$@"
}
