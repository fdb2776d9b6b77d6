# shellcheck shell=bash
# bin/sluice test: which suites run, and what they need.
: "${root:?}" "${cache:?}" "${kit:?}" "${tests:?}" "${failures:?}" "${sluice_jar:?}" "${cli_jar:?}"

set_up_tests() {
  set_up_build
  set_up_compiler
  set_up_cufile
}

lint() {
  has shellcheck || require_packages shellcheck ShellCheck
  say "Checking the scripts and the formatting"
  (cd "$root" && shellcheck -x bin/sluice bin/lib/*.sh bin/lib/spark-home/spark-submit .ci/run \
    bin/lib/gpu-kit/run native/bindings/regenerate integration-tests/{guest/rdma-vm,guest/two-guests,test-hosts} conf/slurm.sbatch)
  maven --quiet -P rapids spotless:check || die "run bin/sluice format."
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

rxe_suites() {
  on_verbs verbs-rxe rxe "${verbs_contract[@]}" -s io.sluice.it.verbs.FabricSuite \
    -s io.sluice.it.verbs.AdapterQuirksSuite -s io.sluice.it.verbs.DeviceLossSuite
}

datagram_suite() {
  local run=$tests/runs/datagrams
  say "datagrams (two rxe guests)"
  mkdir -p "$run"
  (cd "$run" && "$root/integration-tests/guest/two-guests" "$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 \
    --enable-native-access=ALL-UNNAMED -cp "$cli_jar:$sluice_jar:$tests/sluice-tests.jar:$tests/runs/spark/jars/*" \
    io.sluice.it.verbs.DatagramFaults 2>driver.log) || echo "datagrams failed. See $run/driver.log" >>"$failures"
}

set_up_browser() { has chromium || require_packages chromium chromium; }

# Only to see that they run: such short turns measure nothing.
benchmark_smoke() {
  say "The JMH benchmarks"
  (run_loops --rounds 1 --millis 10 --out "$tests/runs/loops" >/dev/null) || echo "bench loops failed." >>"$failures"
}

siw_and_spark_suites() {
  on_verbs verbs-spark rxe -s io.sluice.it.verbs.VerbsSparkSuite
  if has_rdma_device; then
    say "Not run: the contract on siw; this host's own device is used instead"
  else
    on_verbs verbs-siw siw "${verbs_contract[@]}" -s io.sluice.it.verbs.SilentLinkSuite
  fi
}

device_suites() {
  say "Device reads (the real cuFile, and a stand-in for the CUDA driver)"
  assemble_kit
  "$kit/run" stand-in || echo "The device reads failed." >>"$failures"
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
  rxe_suites
}

siw_and_other_suites() {
  siw_and_spark_suites
  scalatest spark-shuffle-suite 4.2.0 host -s org.apache.spark.SluiceShuffleSuite
  scalatest core-4.3.0 4.3.0 host -s io.sluice.it.host.CoreSuite -s io.sluice.it.tools.MetricsOutletsSuite
  scalatest tools 4.2.0 host -m io.sluice.it.tools
}

# spark_sql_suites NAME RUNNER-ARGUMENTS...
spark_sql_suites() {
  local more_jars=$cache/spark-sql-suites-4.2.0
  if [[ ! -d $more_jars ]]; then
    root=$root/bin/lib/spark-sql-suites maven --quiet -Dspark.version=4.2.0 "-DoutputDirectory=$more_jars.$BASHPID" \
      -DexcludeGroupIds=org.scala-lang,org.scalatest,org.scalactic \
      org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies || die "could not download Spark's SQL suites."
    mv -T "$more_jars.$BASHPID" "$more_jars" || rm -r "$more_jars.$BASHPID"
  fi
  JDK_JAVA_OPTIONS="-Xss4m -ea -XX:ReservedCodeCacheSize=256m" scalatest "$1" 4.2.0 host "${@:2}"
}

long_host_suites() {
  scalatest core-4.2.1 4.2.1 host -s io.sluice.it.host.CoreSuite
  spark_home 4.1.4 "$tests/runs/unsupported-spark"
  scalatest slow 4.2.0 host -m io.sluice.it.slow
  scalatest spark-distributed-suite 4.2.0 host -s org.apache.spark.SluiceDistributedSuite
  benchmark_smoke
  spark_sql_suites spark-sql -m io.sluice.it.sql
}

long_verbs_suites() {
  on_verbs verbs-slow rxe -s io.sluice.it.verbs.FootprintSuite -s io.sluice.it.verbs.MixedClusterSuite \
    -s io.sluice.it.verbs.DeviceLossSparkSuite
  set_up_guest
  datagram_suite
  scalatest commands 4.2.0 host -m io.sluice.it.commands
  yarn_suites 4.2.0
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
    *.sql.*) spark_sql_suites "$1" -s "$package.$1" ;;
    *.yarn.*) set_up_java17; yarn_suites 4.2.0 ;;
    *.verbs.*) has_rdma_device || set_up_guest; on_verbs "$1" rxe -s "$package.$1" ;;
    *.UnsupportedSparkSuite) spark_home 4.1.4 "$tests/runs/unsupported-spark" ;&
    *) set_up_java17; set_up_browser; scalatest "$1" 4.2.0 host -s "$package.$1" ;;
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
      set_up_browser
      side_by_side host_and_rxe_suites siw_and_other_suites
      [[ ${1-} != full ]] || side_by_side long_host_suites long_verbs_suites
      ;;
    quick)
      maven --quiet package --projects '!benchmarks' '-Dtest=*Test,!io/sluice/gds/**/*' -Dsurefire.failIfNoSpecifiedTests=false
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
    datagrams) compile_tests; set_up_guest; set_up_verbs; datagram_suite ;;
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
