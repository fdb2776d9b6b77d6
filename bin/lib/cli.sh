# shellcheck shell=bash
# Starts the Java programs of cli/.
users_java_home=${JAVA_HOME-} # Before a build changes it.
: "${root:?}" "${cache:?}" "${sluice_jar:?}" "${gds_jar:?}" "${cli_jar:?}"

# People run these programs often, so this builds only when the jars are out of date.
set_up_jars() {
  ! is_release || return 0
  set_up_build
  [[ -f $sluice_jar && -f $gds_jar && -f $cli_jar &&
    ! $(find "$root"/pom.xml "$root"/{common,native,spark-shuffle-rdma,hadoop-fs-gds,cli}/{pom.xml,src/main} "$root/bin/lib/help" -newer "$cli_jar") ]] ||
    build_jars >&2
}

# java_for SPARK: sets JAVA_HOME to the newest Java here that runs both that Spark and Sluice.
java_for() {
  local java home
  for java in $(javas_of "$1"); do
    if home=$(JAVA_HOME=$users_java_home find_jdk "$java" java); then
      export JAVA_HOME=$home
      return
    fi
  done
  die "found none of these Javas, on which Spark $1 and Sluice run: $(javas_of "$1"). Install one, or set JAVA_HOME."
}

# Fails unless SPARK_HOME holds a Spark that Sluice runs on.
users_spark() {
  local core
  core=$(compgen -G "${SPARK_HOME-/nowhere}/jars/spark-core_*") && [[ $core =~ spark-core_[0-9.]+-((3\.5|4\.[0-3])\.[0-9]+) ]] || return
  java_for "${BASH_REMATCH[1]}"
  export SPARK_HOME
}

# Sets SPARK_HOME to one that is assembled from Maven.
own_spark() {
  java_for 4.2.0
  export SPARK_HOME=$cache/home-4.2.0
  [[ -f $SPARK_HOME/RELEASE ]] || spark_home 4.2.0 "$SPARK_HOME" >&2
}

# For a program that needs only Spark's libraries: the user's, if they are of a supported release.
any_spark() {
  set_up_jars
  users_spark || own_spark
}

names_master() { [[ " $* " == *" --master"[\ =]* ]]; }

# choose_spark ARGUMENTS...: for a program that submits to the master that they name, if any.
choose_spark() {
  if ! names_master "$@"; then
    set_up_jars
    own_spark
  elif [[ " $* " == *" --master"[\ =]local* ]]; then
    any_spark
  else
    [[ -x ${SPARK_HOME-}/bin/spark-submit ]] ||
      die "--master needs your cluster's Spark: set SPARK_HOME to the folder that holds bin/spark-submit."
    set_up_jars
    users_spark || die "Sluice runs on Spark 3.5 to 4.3, and $SPARK_HOME/jars holds none of those."
    return
  fi
  export SPARK_LOCAL_IP=127.0.0.1 # A cluster on this host has no authentication.
}

# cli_command CLASS: sets $cli to the command that runs it. Call it once SPARK_HOME is set.
cli_command() {
  cli=("$JAVA_HOME/bin/java" -XX:+IgnoreUnrecognizedVMOptions --enable-native-access=ALL-UNNAMED
    --sun-misc-unsafe-memory-access=allow -Dlog4j2.level=off
    -cp "$cli_jar:$sluice_jar:$gds_jar:$SPARK_HOME/jars/*${HADOOP_CONF_DIR:+:$HADOOP_CONF_DIR}" "io.sluice.cli.$1")
}

# run_cli CLASS ARGUMENTS...
run_cli() {
  cli_command "$1"
  exec "${cli[@]}" "${@:2}"
}

# Prints the home of the Java that the user's spark-submit would start.
users_java() (
  set +eu
  # shellcheck disable=SC1091 # It is the user's.
  [[ ! ${SPARK_CONF_DIR-}${SPARK_HOME-} ]] || source "${SPARK_CONF_DIR:-$SPARK_HOME/conf}/spark-env.sh" &>/dev/null
  echo "${JAVA_HOME:-$(dirname "$(dirname "$(readlink -f "$(command -v java || echo /usr/bin/java)")")")}"
)

doctor() {
  SLUICE_USERS_JAVA_HOME=$(users_java)
  export SLUICE_USERS_JAVA_HOME SLUICE_USERS_SPARK_HOME=${SPARK_HOME-}
  if names_master "$@"; then choose_spark "$@"; else any_spark; fi
  run_cli doctor.Doctor "$@"
}
