# shellcheck shell=bash
# bin/sluice test: which suites run, and what they need.
: "${root:?}" "${no_test_hosts:?}" "${cache:?}" "${kit:?}" "${tests:?}" "${failures:?}" "${sluice_jar:?}" "${cli_jar:?}"

set_up_tests() {
  set_up_build
  set_up_compiler
  set_up_cross_compiler
  set_up_cufile
}

lint() {
  has shellcheck || require_packages shellcheck ShellCheck
  say "Checking the scripts and the formatting"
  (cd "$root" && shellcheck -x bin/sluice bin/lib/*.sh bin/lib/{spark-home/spark-submit,test-hosts,on-test-host/bin/java} .ci/run \
    bin/lib/gpu-kit/run native/{bindings/regenerate,src/main/c/compile,src/test/aarch64} \
    integration-tests/guest/{rdma-vm,two-guests} conf/{slurm.sbatch,kubernetes-rdma-device})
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
  on_verbs verbs-rxe 4.2.0 rxe "${verbs_contract[@]}" -s io.sluice.it.verbs.FabricSuite \
    -s io.sluice.it.verbs.AdapterQuirksSuite -s io.sluice.it.verbs.DeviceLossSuite
}

datagram_suite() {
  local run=$tests/runs/datagrams
  say "datagrams (two rxe guests)"
  mkdir -p "$run"
  (cd "$run" && "$root/integration-tests/guest/two-guests" "$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 \
    --enable-native-access=ALL-UNNAMED -cp "$cli_jar:$sluice_jar:$(suites_for 4.2.0)/sluice-tests.jar:$tests/runs/spark/jars/*" \
    io.sluice.it.verbs.DatagramFaults 2>driver.log) || echo "datagrams failed. See $run/driver.log" >>"$failures"
}

set_up_browser() { has chromium || require_packages chromium chromium; }

# Only to see that they run: such short turns measure nothing.
benchmark_smoke() {
  say "The JMH benchmarks and the simulated cluster"
  (run_benchmark Loops --rounds 1 --millis 10 --out "$tests/runs/loops" >/dev/null) || echo "bench loops failed." >>"$failures"
  (run_benchmark Peers --peers 20 >/dev/null) || echo "bench peers failed." >>"$failures"
}

siw_and_spark_suites() {
  on_verbs verbs-spark 4.2.0 rxe -s io.sluice.it.verbs.VerbsSparkSuite
  # On Java 17, so that the contract meets both ways of calling native code.
  on_verbs verbs-siw 4.2.0@17 siw "${verbs_contract[@]}" -s io.sluice.it.verbs.SilentLinkSuite
}

device_suites() {
  local java
  say "Device reads (the real cuFile, and a stand-in for the CUDA driver)"
  assemble_kit
  for java in 17 25; do
    JAVA_HOME=$(jdk $java) "$kit/run" stand-in || echo "The device reads failed on Java $java." >>"$failures"
  done
}

# The oldest that can be installed, and the one that RAPIDS's default jar brings.
older_cufile_suites() {
  local version folder
  for version in 1.5.0.59 1.14.1.1; do
    say "Device reads (cuFile $version)"
    folder=$(older_cufile $version)
    "$kit/run" stand-in "$folder" || echo "The device reads failed with cuFile $version." >>"$failures"
  done
}

# unit_tests_on_17 MODULES: the build has run them on Java 25.
unit_tests_on_17() {
  say "Unit tests on Java 17: $1"
  maven --quiet --projects "$1" "-Djvm=$(jdk 17)/bin/java" test
}

aarch64_suite() {
  has qemu-aarch64 || require_packages qemu-user qemu-user
  say "The native layer on aarch64 (Java 17, under QEMU)"
  (cd "$root/native" && src/test/aarch64 "$cache/aarch64" "target/classes:target/test-classes:$kit/lib/*") ||
    echo "The native layer failed on aarch64." >>"$failures"
}

# rapids_suites SPARK JUNIT-OPTIONS...: call it after assemble_kit.
rapids_suites() {
  local temporary
  say "The scan on Spark $1 (the real RAPIDS and cuFile, and stand-ins for cuDF and the CUDA driver)"
  temporary=$(mktemp -d -p /dev/shm)
  LD_LIBRARY_PATH=$kit/stand-ins/cuda:$kit/cufile LD_PRELOAD=$kit/proc-modules.so rapids_junit "$1" "$temporary" "${@:2}"
  rm -rf "$temporary"
}

# On the last release of each line that this RAPIDS runs on.
long_rapids_suites() {
  local spark submit_options=()
  rapids_suites 4.2.0 --include-tag long
  for spark in 3.5.9_2.13 4.0.4 4.1.3; do
    rapids_suites $spark --include-tag 'none()' --exclude-classname '.*PluginTest'
  done
  # shellcheck disable=SC2034 # For rapids_junit.
  submit_options=(--conf spark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension
    --conf spark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog)
  more_jars=$(jars delta 3.5.9_2.13) rapids_suites 3.5.9_2.13 --include-tag delta
}

rapids_on_gpu() {
  local gpu
  [[ -d $1 && -w $1 ]] || die "$1 is not a directory that you can write to."
  build_kit
  gpu=$("$kit/run" gpu-name) || { say "Not run: the scan against stock RAPIDS, because $gpu."; exit; }
  say "The scan against stock RAPIDS, on $gpu (the first build downloads 1 GB)"
  maven --quiet -P rapids -DskipTests --projects spark-rapids-gds,cli --also-make package
  rapids_junit 4.2.0 "$(realpath "$1")" --include-tag gpu
}

# core_suites SPARK[@JAVA]...
core_suites() {
  local platform
  for platform; do
    scalatest "core-$platform" "$platform" host -s io.sluice.it.host.CoreSuite -s io.sluice.it.host.GdsSuite \
      -s io.sluice.it.tools.MetricsOutletsSuite -s io.sluice.it.tools.ShuffleRowsSuite
  done
}

host_and_rxe_suites() {
  device_suites
  rapids_suites 4.2.0 --include-tag 'none()'
  scalatest host 4.2.0 host -m io.sluice.it.host
  rxe_suites
}

siw_and_other_suites() {
  siw_and_spark_suites
  scalatest spark-shuffle-suite 4.2.0 host -s org.apache.spark.SluiceShuffleSuite
  core_suites 3.5.0 4.3.0
  scalatest tools 4.2.0 host -m io.sluice.it.tools
  network_suites
}

# spark_sql_suites NAME RUNNER-ARGUMENTS...
spark_sql_suites() {
  more_jars=$(jars sql-suites 4.2.0 -DexcludeGroupIds=org.scala-lang,org.scalatest,org.scalactic) \
    JDK_JAVA_OPTIONS="-Xss4m -ea -XX:ReservedCodeCacheSize=256m" scalatest "$1" 4.2.0 host "${@:2}"
}

# command_suites NAME RUNNER-ARGUMENTS...
command_suites() {
  spark_home 3.5.0 "$tests/runs/spark3"
  SLUICE_TEST_SPARK3=$tests/runs/spark3 SLUICE_TEST_JAVA17=$(jdk 17) scalatest "$1" 4.2.0 host "${@:2}"
}

# test_hosts_for WHAT: fails, and says so, if there can be none.
test_hosts_for() { set_up_test_hosts || { say "Not run: $1, because $no_test_hosts"; false; }; }

network_suites() {
  ! test_hosts_for "the suites between hosts" || scalatest network 4.2.0 4-hosts -m io.sluice.it.hosts
}

# chaos_between_hosts RUNNER-ARGUMENTS...
chaos_between_hosts() {
  ! test_hosts_for "chaos between hosts" || scalatest chaos-hosts 4.2.0 3-hosts -s io.sluice.it.host.ChaosSuite "$@"
}

# yarn_suites SPARK
yarn_suites() {
  local hadoop
  test_hosts_for "the suites on YARN" || return 0
  hadoop=$(basename "$(jars spark "$1")"/hadoop-client-api-*.jar .jar)
  SLUICE_TEST_JAVA11=$(jdk 11) SLUICE_TEST_YARN=$(jars yarn "$1" "-Dhadoop.version=${hadoop##*-}") \
    scalatest "yarn-$1" "$1" 1-host -m io.sluice.it.yarn
}

# platform_suite NAME [SPARK]: each needs programs of its own.
platform_suite() {
  local spark=${2-3.5.0} suite=(host -s "io.sluice.it.platforms.$1")
  case $1 in
    KubernetesSuite) more_jars=$(jars kubernetes "$spark") scalatest "kubernetes-$spark" "$spark" "${suite[@]}" ;;
    TableFormatsSuite) SLUICE_TEST_TABLES=$(jars tables 3.5.10) scalatest tables 3.5.10 "${suite[@]}" ;;
    CometSuite) SLUICE_TEST_COMET=$(jars comet 4.1.4) scalatest comet 4.1.4 "${suite[@]}" ;;
    PySparkSuite) SLUICE_TEST_PYSPARK3=$(pyspark 3.5.5) SLUICE_TEST_PYSPARK4=$(pyspark 4.1.2) scalatest pyspark 3.5.0 "${suite[@]}" ;;
    OldPlatformsSuite)
      spark_home 3.4.4 "$tests/runs/old-spark"
      SLUICE_TEST_OLD_SPARK=$tests/runs/old-spark SLUICE_TEST_JAVA8=$(jdk 8) SLUICE_TEST_JAVA11=$(jdk 11) \
        scalatest old-platforms 3.5.0 "${suite[@]}"
      ;;
  esac
}

long_host_suites() {
  scalatest slow 4.2.0 host -m io.sluice.it.slow
  scalatest spark-distributed-suite 4.2.0 host -s org.apache.spark.SluiceDistributedSuite
  benchmark_smoke
  older_cufile_suites
  chaos_between_hosts
  spark_sql_suites spark-sql -m io.sluice.it.sql
}

long_verbs_suites() {
  on_verbs verbs-slow 4.2.0 rxe -s io.sluice.it.verbs.FootprintSuite -s io.sluice.it.verbs.MixedClusterSuite \
    -s io.sluice.it.verbs.DeviceLossSparkSuite
  set_up_guest
  datagram_suite
  command_suites commands -m io.sluice.it.commands
  yarn_suites 4.2.0
}

spark3_suites() {
  scalatest host-3.5.0 3.5.0 host -m io.sluice.it.host -m io.sluice.it.tools
  # Spark's own suites set spark.testing for their whole JVM, which changes how Spark behaves.
  scalatest spark-shuffle-suite-3.5.0 3.5.0 host -s org.apache.spark.SluiceShuffleSuite
  yarn_suites 3.5.0
  long_rapids_suites
  aarch64_suite
}

other_platform_suites() {
  core_suites 3.5.10_2.13 4.0.0@17 4.0.5 4.1.0@17 4.1.4 4.2.1@21 4.3.0@17
  for suite in OldPlatformsSuite PySparkSuite TableFormatsSuite CometSuite KubernetesSuite; do platform_suite "$suite"; done
  platform_suite KubernetesSuite 4.2.0
}

# named_suite NAME[:SPARK[@JAVA]]
named_suite() {
  local name=${1%:*} platform=4.2.0 file suite
  file=$(grep -rlE "^class $name\b" "$root/integration-tests/src/test/scala") ||
    usage_error "there is no suite '$name'$({ awk '/^  [a-z]/ { print $1 }' "$root/bin/lib/help/test.txt"
      grep -rhoP '^class \K\w+Suite' "$root/integration-tests/src/test/scala"; } | suggest "$name")"
  suite=$(sed -n 's/^package //p' "$file").$name
  [[ $suite != *.platforms.* ]] || platform=3.5.0
  [[ $name != CometSuite ]] || platform=4.1.4
  [[ $1 != *:* ]] || platform=${1#*:}
  compile_suites "${platform%@*}"
  case $suite in
    *.SilentLinkSuite) set_up_guest; scalatest "$name" "$platform" siw -s "$suite" ;;
    *.sql.*) spark_sql_suites "$name" -s "$suite" ;;
    *.commands.*) set_up_browser; command_suites "$name" -s "$suite" ;;
    *.hosts.*) network_suites ;;
    *.yarn.*) yarn_suites "$platform" ;;
    *.verbs.*) has_rdma_device || set_up_guest; on_verbs "$name" "$platform" rxe -s "$suite" ;;
    *.platforms.*) set_up_browser; platform_suite "$name" "$platform" ;;
    *) set_up_browser; scalatest "$name" "$platform" host -s "$suite" ;;
  esac
}

compile_tests() {
  say "Building"
  maven --quiet -DskipTests package
}

run_tests() {
  local suite
  announce_installs shellcheck aarch64-linux-gnu-gcc qemu-system-x86_64 qemu-aarch64 chromium ip make xz
  say "It also installs the headers and libraries of rdma-core, and older JDKs, if they are missing"
  set_up_tests
  install -D -m 644 /dev/null "$failures"
  case ${1-all} in
    all | full)
      (($# <= 1)) || usage_error "test $1 takes nothing more"
      lint
      maven -P rapids package
      if [[ ${1-} == full ]]; then
        unit_tests_on_17 common,native,spark-shuffle-rdma,hadoop-fs-gds
        compile_suites 3.5.0_2.13 4.0.0 4.1.0
      else
        unit_tests_on_17 common,native
      fi
      compile_suites 3.5.0 4.3.0
      set_up_verbs
      set_up_browser
      side_by_side host_and_rxe_suites siw_and_other_suites
      if [[ ${1-} == full ]]; then
        side_by_side long_host_suites long_verbs_suites
        side_by_side spark3_suites other_platform_suites
      fi
      ;;
    quick)
      maven --quiet package --projects '!benchmarks' '-Dtest=*Test,!io/sluice/gds/**/*' -Dsurefire.failIfNoSpecifiedTests=false
      scalatest quick 4.2.0 host -s io.sluice.it.host.ShmTransportSuite -s io.sluice.it.host.MetricsSuite
      ;;
    gds)
      compile_tests
      maven --quiet --projects hadoop-fs-gds --also-make package
      device_suites
      older_cufile_suites
      scalatest gds 4.2.0 host -s io.sluice.it.host.GdsSuite -s io.sluice.it.host.RangePlanSuite \
        -s io.sluice.it.host.PlanCommandSuite
      ;;
    rapids)
      say "Building (the first time, this downloads RAPIDS: 1 GB)"
      maven --quiet -P rapids -DskipTests --projects '!integration-tests' package
      assemble_kit
      rapids_suites 4.2.0 --include-tag 'none()'
      long_rapids_suites
      ;;
    rapids-gpu) rapids_on_gpu "${2-.}" ;;
    gpu) build_kit; exec "$kit/run" test "${@:2}" ;;
    datagrams) compile_tests; set_up_guest; set_up_verbs; datagram_suite ;;
    verbs) compile_tests; set_up_verbs; side_by_side rxe_suites siw_and_spark_suites ;;
    chaos)
      [[ ${2-} =~ ^[0-9]+$ && ${3-0} =~ ^-?[0-9]+$ ]] || usage_error "test chaos takes MINUTES and, if you like, SEED"
      compile_tests
      scalatest chaos 4.2.0 host -s io.sluice.it.host.ChaosSuite "-Dminutes=$(($2 / 2))" "-Dseed=${3-$RANDOM}"
      chaos_between_hosts "-Dminutes=$((($2 + 1) / 2))" "-Dseed=${3-$RANDOM}"
      ;;
    *) compile_tests; for suite; do named_suite "$suite"; done ;;
  esac
  [[ ! -s $failures ]] || die "$(<"$failures")"
  say "Passed, in $((SECONDS / 60)) min $((SECONDS % 60)) s"
}
