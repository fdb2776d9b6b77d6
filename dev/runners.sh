# shellcheck shell=bash
# Starts the JVMs of the tests. Maven runs the unit tests and compiles the suites; they are run
# from here, so that they can meet each Spark and Java, the guest and the test hosts.
tests=$root/integration-tests/target
export SLUICE_PARQUET_SAMPLES=${SLUICE_PARQUET_SAMPLES:-$(dirname "$root")/shared/parquet-samples}

# maven_beside_jobs ARGUMENTS...: one at a time, and never as far as "package", which would replace jars in use.
# After the build it would compile again, since the modules now meet each other as folders.
maven_beside_jobs() (
  mkdir -p "$root/target"
  exec 9>"$root/target/maven.lock"
  flock 9
  maven ${SLUICE_TEST_BUILT:+-Dmaven.main.skip -Dmaven.compiler.useIncrementalCompilation=false} "$@"
)

# suites_for SPARK: prints the folder of the suites, as compiled for the first release of its line.
suites_for() (
  name=$(cut -d. -f1,2 <<<"$1").0_$(scala_of "$1")
  exec 9>"$tests/$name.lock"
  flock 9 # Two jobs may get here at once, and the second must leave the first one's jar alone.
  if [[ $name != 4.2.0_2.13 && ! $tests/$name/sluice-tests.jar -nt $benchmarks_jar ]]; then # The build has made 4.2's.
    say "Compiling the suites for Spark $name"
    maven_beside_jobs --quiet --projects integration-tests --also-make "-Dtest.spark=${name%_*}" "-Dtest.scala=${name#*_}" process-test-classes >&2
  fi
  echo "$tests/$name"
)

# share_classes SPARK FOLDER: gives a Spark home classes.jsa, a class-data archive that shortens
# the start of a JVM whose class path begins with its jars.
share_classes() {
  local archive java=("$JAVA_HOME/bin/java" -XX:+UseSerialGC -cp "$cache/spark-$1/*")
  archive=$cache/spark-$1-$(cksum <"$JAVA_HOME/release" | cut -d' ' -f1).jsa
  if [[ ! -f $archive ]]; then
    say "Archiving the classes of Spark $1"
    { (cd "$2" && SPARK_LOCAL_IP=127.0.0.1 "${java[@]}" -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$2/classes.list" \
      --add-opens=java.base/{sun.nio.ch,java.nio}=ALL-UNNAMED org.apache.spark.deploy.SparkSubmit --master local \
      --jars "$sluice_jar,$cli_jar" --class io.sluice.benchmarks.job.ArmJob "$benchmarks_jar" 1 - tiny </dev/null) &&
      "${java[@]}" -Xshare:dump -XX:SharedClassListFile="$2/classes.list" -XX:SharedArchiveFile="$archive.$BASHPID" &&
      mv "$archive.$BASHPID" "$archive"
    } >"$archive.log" 2>&1 || die "could not archive Spark's classes. See $archive.log"
  fi
  ln -s "$archive" "$2/classes.jsa"
}

# scalatest SPARK[@JAVA] WHERE RUNNER-ARGUMENTS...: one JVM, on the host, on the hub of test hosts (1-host, 3-hosts),
# on the host's RDMA device or else in a guest (rxe, siw), or always in a guest (siw-guest).
# By default it has the newest Java that its Spark runs on. Its logs, and those of its executors, stay in $run.
scalatest() (
  spark=${1%@*} where=$2 around=() temporary=/tmp address=(SPARK_LOCAL_IP=127.0.0.1)
  read -r java _ < <(javas_of "$spark")
  [[ $1 != *@* ]] || java=${1#*@}
  [[ $where != rxe && $where != siw ]] || ! has_rdma_device || where=host
  case $where in
    host) ;;
    *-host*)
      set_up_test_hosts || { say "Not run, because $no_test_hosts"; exit; }
      around=("$root/benchmarks/bin/test-hosts" "${where%-*}" --) address=()
      ;;
    *)
      set_up_guest
      # librdmacm 44 sorts devices by 32 bits of their addresses, and can lose one if those lie in arenas far apart.
      around=("$root/integration-tests/guest/rdma-vm" --provider "${where%-*}" --mem 5120 --timeout 2400 -- env MALLOC_ARENA_MAX=1)
      ;;
  esac
  suites=$(suites_for "$spark")
  say "Spark $spark, Java $java, $where"
  spark_home "$spark" "$run/spark" # With the build's Java: one from conda-forge lacks the site's certificates.
  JAVA_HOME=$(jdk "$java")
  share_classes "$spark" "$run/spark"
  if [[ $where == *host* ]]; then
    temporary=$(mktemp -d)
    trap 'rm -rf "$temporary"' EXIT
  fi
  cd "$run" && "${around[@]}" env JAVA_HOME="$JAVA_HOME" SPARK_HOME="$run/spark" SPARK_SCALA_VERSION="$(scala_of "$spark")" \
    "${address[@]}" "$JAVA_HOME/bin/java" "@$root/integration-tests/jvm.options" \
    -XX:SharedArchiveFile="$run/spark/classes.jsa" -Xlog:disable -Djava.io.tmpdir="$temporary" -Dspark.test.home="$run/spark" \
    -Dlog4j2.configurationFile="$root/integration-tests/log4j2.properties" \
    -cp "$run/spark/jars/*:$sluice_jar:$gds_jar:$cli_jar:$benchmarks_jar:$suites/sluice-tests.jar:$suites/lib/*${more_jars:+:$more_jars/*}" \
    org.scalatest.tools.Runner -R "${suites// /\\ }/sluice-tests.jar" -oDW "${@:3}" 2>driver.log
)

# rapids_junit SPARK TEMPORARY-FOLDER JUNIT-OPTIONS...: through spark-submit, for Spark's class loader.
# It takes more of spark-submit's options from the array submit_options.
rapids_junit() {
  local module=$root/spark-rapids-gds/target jars java
  read -r java _ < <(javas_of "$1")
  java=$(jdk "$java")
  jars=("$module/rapids/rapids.jar" "$rapids_jar" "$benchmarks_jar" "$module"/lib/*.jar ${more_jars:+"$more_jars"/*})
  spark_home "$1" "$run/spark"
  (cd "$run" && JAVA_HOME=$java SLUICE_ROOT=$root SPARK_LOCAL_IP=127.0.0.1 TZ=UTC spark/bin/spark-submit --driver-memory 4g \
    --conf spark.ui.enabled=false --conf "spark.local.dir=$run" ${submit_options:+"${submit_options[@]}"} \
    --jars "$(IFS=, && echo "${jars[*]}")" --driver-java-options \
    "-XX:TieredStopAtLevel=1 \"-Djava.io.tmpdir=$2\" \"-Dlog4j2.configurationFile=$root/integration-tests/log4j2.properties\"" \
    --class io.sluice.rapids.internal.RapidsTests "$module/sluice-rapids-tests.jar" execute \
    --scan-class-path "$module/sluice-rapids-tests.jar" --fail-if-no-tests --disable-banner --disable-ansi-colors \
    --details-theme ascii "${@:3}" 2>driver.log)
}
