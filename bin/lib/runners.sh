# shellcheck shell=bash
# Starts the JVMs of bin/sluice test. Maven runs the unit tests and compiles the suites; they are run
# from here, so that they can meet each Spark and Java, the guest and the test hosts.
: "${root:?}" "${sluice_jar:?}" "${gds_jar:?}" "${cli_jar:?}"
tests=$root/integration-tests/target
failures=$root/target/test-failures # One failed run does not keep the others from running.
export SLUICE_PARQUET_SAMPLES=${SLUICE_PARQUET_SAMPLES:-$(dirname "$root")/shared/parquet-samples}

# suites_for SPARK: prints the folder of the suites, as compiled for the first release of its line.
suites_for() { echo "$tests/$(cut -d. -f1,2 <<<"$1").0_$(scala_of "$1")"; }

# compile_suites SPARK...: call it after building.
compile_suites() {
  local spark name
  for spark; do
    name=$(basename "$(suites_for "$spark")")
    say "Compiling the suites for Spark $name"
    maven --quiet -DskipTests -Dmaven.main.skip --projects integration-tests --also-make \
      "-Dtest.spark=${name%_*}" "-Dtest.scala=${name#*_}" package
  done
}

# scalatest NAME SPARK[@JAVA] WHERE RUNNER-ARGUMENTS...: one JVM, on the host, on the hub of
# test hosts (1-host, 3-hosts), or in the rxe or siw guest. By default it has the newest Java that its Spark runs on.
# Its logs, and those of its executors, stay in integration-tests/target/runs/NAME.
scalatest() (
  spark=${2%@*} run=$tests/runs/$1 wrapper=() temporary=/tmp address=(SPARK_LOCAL_IP=127.0.0.1) status=0
  suites=$(suites_for "$spark")
  read -r java _ < <(javas_of "$spark")
  [[ $2 != *@* ]] || java=${2#*@}
  say "$1 (Spark $spark, Java $java, $3)"
  rm -rf "$run"
  spark_home "$spark" "$run/spark" # With the build's Java: one from conda-forge lacks the site's certificates.
  JAVA_HOME=$(jdk "$java")
  share_classes "$spark" "$run/spark"
  case $3 in
    host) temporary=$(mktemp -d) ;;
    *-host*) temporary=$(mktemp -d) wrapper=("$root/bin/lib/test-hosts" "${3%-*}" --) address=() ;;
    *) wrapper=("$root/integration-tests/guest/rdma-vm" --provider "$3" --mem 5120 --timeout 2400 --) ;;
  esac
  (cd "$run" && "${wrapper[@]}" env JAVA_HOME="$JAVA_HOME" SPARK_HOME="$run/spark" SPARK_SCALA_VERSION="$(scala_of "$spark")" \
    "${address[@]}" "$JAVA_HOME/bin/java" "@$root/integration-tests/jvm.options" \
    -XX:SharedArchiveFile="$run/spark/classes.jsa" -Xlog:disable -Djava.io.tmpdir="$temporary" -Dspark.test.home="$run/spark" \
    -Dlog4j2.configurationFile="$root/integration-tests/log4j2.properties" \
    -cp "$run/spark/jars/*:$sluice_jar:$gds_jar:$cli_jar:$suites/sluice-tests.jar:$suites/lib/*${more_jars:+:$more_jars/*}" \
    org.scalatest.tools.Runner -R "${suites// /\\ }/sluice-tests.jar" -oDW "${@:4}" 2>driver.log) || status=$?
  [[ $temporary == /tmp ]] || rm -rf "$temporary"
  ((status == 0)) || echo "$1 failed with status $status. See $run/driver.log" >>"$failures"
)

# on_verbs NAME SPARK[@JAVA] PROVIDER RUNNER-ARGUMENTS...: on the host's own device if it has one.
on_verbs() {
  if has_rdma_device; then scalatest "$1" "$2" host "${@:4}"; else scalatest "$@"; fi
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

# rapids_junit SPARK TEMPORARY-FOLDER JUNIT-OPTIONS...: through spark-submit, for Spark's class loader.
# It takes more of spark-submit's options from the array submit_options.
rapids_junit() {
  local module=$root/spark-rapids-gds/target jars run=$tests/runs/rapids-$1 java
  read -r java _ < <(javas_of "$1")
  java=$(jdk "$java")
  jars=("$module/rapids/rapids.jar" "$module/sluice-rapids.jar" "$cli_jar" "$module"/lib/*.jar ${more_jars:+"$more_jars"/*})
  spark_home "$1" "$run/spark"
  (cd "$run" && JAVA_HOME=$java SLUICE_ROOT=$root SPARK_LOCAL_IP=127.0.0.1 TZ=UTC spark/bin/spark-submit --driver-memory 4g \
    --conf spark.ui.enabled=false --conf "spark.local.dir=$run" ${submit_options:+"${submit_options[@]}"} \
    --jars "$(IFS=, && echo "${jars[*]}")" --driver-java-options \
    "-XX:TieredStopAtLevel=1 \"-Djava.io.tmpdir=$2\" \"-Dlog4j2.configurationFile=$root/integration-tests/log4j2.properties\"" \
    --class io.sluice.rapids.internal.RapidsTests "$module/sluice-rapids-tests.jar" execute \
    --scan-class-path "$module/sluice-rapids-tests.jar" --fail-if-no-tests --disable-banner --disable-ansi-colors \
    --details-theme ascii "${@:3}" 2>driver.log) || echo "The RAPIDS tests failed on Spark $1. See $run/driver.log" >>"$failures"
}
