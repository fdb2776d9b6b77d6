# shellcheck shell=bash
# Starts the Java programs of cli/.
: "${root:?}" "${cache:?}" "${sluice_jar:?}" "${gds_jar:?}" "${cli_jar:?}"

# People run these programs often, so this builds only when the jars are out of date.
set_up_jars() {
  set_up_build
  [[ -f $sluice_jar && -f $gds_jar && -f $cli_jar &&
    ! $(find "$root"/pom.xml "$root"/{native,spark-shuffle-rdma,hadoop-fs-gds,cli}/{pom.xml,src} -newer "$cli_jar") ]] ||
    build_jars >&2
}

# Sets SPARK_HOME to one that is assembled from Maven, for a cluster on this host.
own_spark() {
  export SPARK_HOME=$cache/home-4.2.0
  [[ -f $SPARK_HOME/RELEASE ]] || spark_home 4.2.0 "$SPARK_HOME" >&2
}

# choose_spark ARGUMENTS...: the user's own Spark if they name a master, and Sluice's if not.
choose_spark() {
  local words=" $* "
  set_up_jars
  if [[ $words != *" --master"[\ =]* || (! ${SPARK_HOME-} && $words == *" --master"[\ =]local*) ]]; then
    own_spark
  elif [[ ! -x ${SPARK_HOME-}/bin/spark-submit ]]; then
    die "--master needs your cluster's Spark: set SPARK_HOME to the folder that holds bin/spark-submit."
  fi
  # A cluster on this host has no authentication, so it must not listen beyond it.
  [[ $words == *" --master"[\ =]* && $words != *" --master"[\ =]local* ]] || export SPARK_LOCAL_IP=127.0.0.1
}

# cli_command CLASS: sets $cli to the command that runs it. Call it once SPARK_HOME is set.
cli_command() {
  cli=("$JAVA_HOME/bin/java" --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow
    -XX:+UseSerialGC -Dlog4j2.level=off
    -cp "$cli_jar:$sluice_jar:$gds_jar:$SPARK_HOME/jars/*${HADOOP_CONF_DIR:+:$HADOOP_CONF_DIR}" "io.sluice.cli.$1")
}

# run_cli CLASS ARGUMENTS...
run_cli() {
  cli_command "$1"
  exec "${cli[@]}" "${@:2}"
}
