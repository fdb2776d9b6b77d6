# shellcheck shell=bash
# Starts the JVMs of bin/sluice test. Maven runs the unit tests and compiles the suites; they are run
# from here, so that the same classes can meet each Spark release, and the guest.
: "${root:?}" "${sluice_jar:?}" "${gds_jar:?}" "${cli_jar:?}"
tests=$root/integration-tests/target
failures=$root/target/test-failures # One failed run does not keep the others from running.
export SLUICE_PARQUET_SAMPLES=${SLUICE_PARQUET_SAMPLES:-$(dirname "$root")/shared/parquet-samples}

# scalatest NAME SPARK WHERE RUNNER-ARGUMENTS...: one JVM, on the host, on the hub of
# test-hosts, or in the rxe or siw guest.
# Its logs, and those of its executors, stay in integration-tests/target/runs/NAME.
scalatest() {
  local run=$tests/runs/$1 wrapper=() temporary=/tmp address=(SPARK_LOCAL_IP=127.0.0.1) status=0
  say "$1 (Spark $2, $3)"
  rm -rf "$run"
  spark_home "$2" "$run/spark"
  share_classes "$2" "$run/spark"
  if [[ $3 == host ]]; then
    temporary=$(mktemp -d)
  elif [[ $3 == test-hosts ]]; then
    temporary=$(mktemp -d)
    wrapper=("$root/integration-tests/test-hosts" 1 --) address=()
  else
    wrapper=("$root/integration-tests/guest/rdma-vm" --provider "$3" --mem 5120 --timeout 2400 --)
  fi
  (cd "$run" && "${wrapper[@]}" env SPARK_HOME="$run/spark" SPARK_SCALA_VERSION=2.13 "${address[@]}" \
    "$JAVA_HOME/bin/java" -Xmx2g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData \
    -XX:SharedArchiveFile="$run/spark/classes.jsa" -Xlog:disable \
    --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow \
    --add-opens=java.base/{java.lang,java.lang.invoke,java.net,java.nio,java.util,sun.nio.ch,sun.util.calendar}=ALL-UNNAMED \
    -Djava.io.tmpdir="$temporary" -Dsluice.root="$root" -Dspark.test.home="$run/spark" \
    -Dlog4j2.configurationFile="$root/integration-tests/log4j2.properties" \
    -cp "$run/spark/jars/*:$sluice_jar:$gds_jar:$cli_jar:$tests/sluice-tests.jar:$tests/lib/*${more_jars:+:$more_jars/*}" \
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
