# shellcheck shell=bash
# bin/sluice test. Maven runs the unit tests and compiles the suites; they are run from here, so
# that the same classes can meet each Spark release, and the guest.
: "${root:?}" "${kit:?}" "${sluice_jar:?}" "${gds_jar:?}"
tests=$root/integration-tests/target
failures=$root/target/test-failures # One failed run does not keep the others from running.
export SLUICE_PARQUET_SAMPLES=${SLUICE_PARQUET_SAMPLES:-$(dirname "$root")/shared/parquet-samples}

set_up_tests() {
  set_up_build
  set_up_compiler
  set_up_cufile
}

lint() {
  has shellcheck || require_packages shellcheck ShellCheck
  say "Checking the scripts and the formatting"
  (cd "$root" && shellcheck -x bin/sluice bin/lib/*.sh bin/lib/spark-home/spark-submit .ci/run \
    bin/lib/gpu-kit/run native/bindings/regenerate integration-tests/guest/rdma-vm)
  maven --quiet -P rapids spotless:check || die "run bin/sluice format."
}

# scalatest NAME SPARK WHERE RUNNER-ARGUMENTS...: one JVM, on the host or in the rxe or siw guest.
# Its logs, and those of its executors, stay in integration-tests/target/runs/NAME.
scalatest() {
  local run=$tests/runs/$1 wrapper=() temporary=/tmp status=0
  say "$1 (Spark $2, $3)"
  rm -rf "$run"
  spark_home "$2" "$run/spark"
  share_classes "$2" "$run/spark"
  if [[ $3 == host ]]; then
    temporary=$(mktemp -d)
  else
    wrapper=("$root/integration-tests/guest/rdma-vm" --provider "$3" --mem 5120 --timeout 2400 --)
  fi
  (cd "$run" && "${wrapper[@]}" env SPARK_HOME="$run/spark" SPARK_SCALA_VERSION=2.13 SPARK_LOCAL_IP=127.0.0.1 \
    "$JAVA_HOME/bin/java" -Xmx2g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData \
    -XX:SharedArchiveFile="$run/spark/classes.jsa" -Xlog:disable \
    --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow \
    --add-opens=java.base/{java.lang,java.lang.invoke,java.net,java.nio,java.util,sun.nio.ch,sun.util.calendar}=ALL-UNNAMED \
    -Djava.io.tmpdir="$temporary" -Dsluice.root="$root" -Dspark.test.home="$run/spark" \
    -Dlog4j2.configurationFile="$root/integration-tests/log4j2.properties" \
    -cp "$run/spark/jars/*:$sluice_jar:$gds_jar:$tests/sluice-tests.jar:$tests/lib/*" \
    org.scalatest.tools.Runner -R "${tests// /\\ }/sluice-tests.jar" -oDW "${@:4}" 2>driver.log) || status=$?
  [[ $temporary == /tmp ]] || rm -rf "$temporary"
  ((status == 0)) || echo "$1 failed with status $status. See $run/driver.log" >>"$failures"
}

# on_verbs NAME PROVIDER RUNNER-ARGUMENTS...: on the host's own device if it has one.
on_verbs() {
  if has_rdma_device; then
    scalatest "$1" 4.2.0 host "${@:3}"
  else
    scalatest "$1" 4.2.0 "${@:2}"
  fi
}

# Runs two functions at once, since a guest uses one core, and prints the second's output after.
side_by_side() {
  local log status=0 second
  if has_rdma_device; then # The suites count the device's queue pairs, so they must be alone on it.
    "$1"
    "$2"
    return
  fi
  log=$(mktemp)
  trap 'kill -TERM 0' INT # Jobs in the background ignore Ctrl-C.
  "$2" >"$log" 2>&1 &
  second=$!
  "$1" &
  wait $! || status=$?
  wait "$second" || status=$?
  cat "$log"
  rm "$log"
  return "$status"
}

verbs_contract=(-s io.sluice.it.verbs.VerbsTransportSuite -s io.sluice.it.verbs.VerbsFetchSuite
  -s io.sluice.it.verbs.VerbsPeerLossSuite)

set_up_verbs() {
  has_rdma_device || set_up_guest
  has rdma || require_packages iproute2 iproute
  # Before two runs could both start to download or archive the same Spark.
  spark_home 4.2.0 "$tests/runs/spark"
  share_classes 4.2.0 "$tests/runs/spark"
}

rxe_suites() { on_verbs verbs-rxe rxe "${verbs_contract[@]}"; }

siw_and_spark_suites() {
  on_verbs verbs-spark rxe -s io.sluice.it.verbs.VerbsSparkSuite
  if has_rdma_device; then
    say "Not run: the contract on siw; this host's own device is used instead"
  else
    # SilentLinkSuite comes last: the devices that it adds cannot be removed.
    on_verbs verbs-siw siw "${verbs_contract[@]}" -s io.sluice.it.verbs.SilentLinkSuite
  fi
}

device_suites() {
  say "Device reads (the real cuFile, and a stand-in for the CUDA driver)"
  assemble_kit
  "$kit/run" stand-in || echo "The device reads failed." >>"$failures"
}

# rapids_junit TEMPORARY-FOLDER JUNIT-OPTIONS...: through spark-submit, for Spark's class loader.
rapids_junit() {
  local module=$root/spark-rapids-gds/target jars run=$tests/runs/rapids
  jars=("$module/rapids/rapids.jar" "$module/sluice-rapids.jar" "$module"/lib/*.jar)
  spark_home 4.2.0 "$run/spark"
  (cd "$run" && SLUICE_ROOT=$root SPARK_LOCAL_IP=127.0.0.1 TZ=UTC spark/bin/spark-submit --driver-memory 4g \
    --conf spark.ui.enabled=false --conf "spark.local.dir=$run" \
    --jars "$(IFS=, && echo "${jars[*]}")" --driver-java-options \
    "-XX:TieredStopAtLevel=1 \"-Djava.io.tmpdir=$1\" \"-Dlog4j2.configurationFile=$root/integration-tests/log4j2.properties\"" \
    --class io.sluice.rapids.internal.RapidsTests "$module/sluice-rapids-tests.jar" execute \
    --scan-class-path "$module/sluice-rapids-tests.jar" --fail-if-no-tests --disable-banner --disable-ansi-colors \
    --details-theme ascii "${@:2}" 2>driver.log) || echo "The RAPIDS tests failed. See $run/driver.log" >>"$failures"
}

# Call it after assemble_kit.
rapids_suites() {
  local temporary
  say "The scan (the real RAPIDS and cuFile, and stand-ins for cuDF and the CUDA driver)"
  temporary=$(mktemp -d -p /dev/shm)
  LD_LIBRARY_PATH=$kit/stand-ins/cuda:$kit/cufile LD_PRELOAD=$kit/proc-modules.so:$kit/stand-ins/hide.so \
    rapids_junit "$temporary" --exclude-tag gpu
  rm -rf "$temporary"
}

rapids_on_gpu() {
  local gpu
  [[ -d $1 && -w $1 ]] || die "$1 is not a directory that you can write to."
  build_kit
  gpu=$("$kit/run" gpu-name) || { say "Not run: the scan against stock RAPIDS, because $gpu."; exit; }
  say "The scan against stock RAPIDS, on $gpu (the first build downloads 1 GB)"
  maven --quiet -P rapids -DskipTests --projects spark-rapids-gds --also-make package
  rapids_junit "$(realpath "$1")" --include-tag gpu
}

host_and_rxe_suites() {
  device_suites
  rapids_suites
  scalatest host 4.2.0 host -m io.sluice.it.host
  scalatest spark-shuffle-suite 4.2.0 host -s org.apache.spark.SluiceShuffleSuite
  scalatest core-4.3.0 4.3.0 host -s io.sluice.it.host.CoreSuite
  rxe_suites
}

long_host_suites() {
  scalatest core-4.2.1 4.2.1 host -s io.sluice.it.host.CoreSuite
  spark_home 4.1.4 "$tests/runs/unsupported-spark"
  scalatest slow 4.2.0 host -m io.sluice.it.slow
  scalatest spark-distributed-suite 4.2.0 host -s org.apache.spark.SluiceDistributedSuite
}

long_verbs_suites() {
  on_verbs verbs-slow rxe -s io.sluice.it.verbs.FootprintSuite -s io.sluice.it.verbs.MixedClusterSuite
}

set_up_java17() {
  SLUICE_TEST_JAVA17=$(jdk 17)
  export SLUICE_TEST_JAVA17
}

named_suite() {
  local file package
  file=$(grep -rlE "^class $1\b" "$root/integration-tests/src/test/scala") || usage_error "there is no suite '$1'"
  package=$(sed -n 's/^package //p' "$file")
  case $package.$1 in
    *.SilentLinkSuite) set_up_guest; scalatest "$1" 4.2.0 siw -s "$package.$1" ;;
    *.verbs.*) has_rdma_device || set_up_guest; on_verbs "$1" rxe -s "$package.$1" ;;
    *.UnsupportedSparkSuite) spark_home 4.1.4 "$tests/runs/unsupported-spark" ;&
    *) set_up_java17; scalatest "$1" 4.2.0 host -s "$package.$1" ;;
  esac
}

compile_tests() {
  say "Building"
  maven --quiet -DskipTests package
}

run_tests() {
  local suite
  set_up_tests
  install -D -m 644 /dev/null "$failures"
  case ${1-all} in
    all | full)
      (($# <= 1)) || usage_error "test $1 takes nothing more"
      lint
      maven -P rapids package
      set_up_java17
      set_up_verbs
      side_by_side host_and_rxe_suites siw_and_spark_suites
      [[ ${1-} != full ]] || side_by_side long_host_suites long_verbs_suites
      ;;
    quick)
      maven --quiet package '-Dtest=*Test,!io/sluice/gds/**/*' -Dsurefire.failIfNoSpecifiedTests=false
      scalatest quick 4.2.0 host -s io.sluice.it.host.ShmTransportSuite -s io.sluice.it.host.MetricsSuite
      ;;
    gds)
      compile_tests
      maven --quiet --projects hadoop-fs-gds --also-make package
      device_suites
      scalatest gds 4.2.0 host -s io.sluice.it.host.GdsSuite -s io.sluice.it.host.RangePlanSuite \
        -s io.sluice.it.host.PlanCommandSuite
      ;;
    rapids)
      say "Building (the first time, this downloads RAPIDS: 1 GB)"
      maven --quiet -P rapids -DskipTests --projects '!integration-tests' package
      assemble_kit
      rapids_suites
      ;;
    rapids-gpu) rapids_on_gpu "${2-.}" ;;
    gpu) build_kit; exec "$kit/run" test "${@:2}" ;;
    verbs) compile_tests; set_up_verbs; side_by_side rxe_suites siw_and_spark_suites ;;
    chaos)
      [[ ${2-} =~ ^[0-9]+$ && ${3-0} =~ ^-?[0-9]+$ ]] || usage_error "test chaos takes MINUTES and, if you like, SEED"
      compile_tests
      scalatest chaos 4.2.0 host -s io.sluice.it.host.ChaosSuite "-Dminutes=$2" "-Dseed=${3-$RANDOM}"
      ;;
    *) compile_tests; for suite; do named_suite "$suite"; done ;;
  esac
  [[ ! -s $failures ]] || die "$(<"$failures")"
  say "Passed, in $((SECONDS / 60)) min $((SECONDS % 60)) s"
}
