# shellcheck shell=bash
# Assembles Sparks from Maven. One is named by its version, with _2.13 after it for Spark 3's other Scala.
: "${root:?}" "${cache:?}" "${sluice_jar:?}" "${cli_jar:?}"

scala_of() { case $1 in *_*) echo "${1#*_}" ;; 3.*) echo 2.12 ;; *) echo 2.13 ;; esac; }

# The Javas that both this Spark and Sluice run on, the newest first.
javas_of() { case $1 in 3.*) echo 17 ;; 4.[01].*) echo 21 17 ;; *) echo 25 21 17 ;; esac; }

# jars SET SPARK MAVEN-OPTIONS...: fetches a set of jars.xml into the cache, once, and prints its folder.
jars() {
  local folder=$cache/$1-$2
  if [[ ! -d $folder ]]; then
    say "Fetching the jars of $1, for Spark $2"
    pom=$root/bin/lib/jars.xml maven --quiet -P "$1" "-Dspark.version=${2%_*}" "-Dscala.binary=$(scala_of "$2")" \
      "-DoutputDirectory=$folder.$BASHPID" "${@:3}" org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies >&2 ||
      die "could not download the jars of $1, for Spark $2."
    mv -T "$folder.$BASHPID" "$folder" 2>/dev/null || rm -r "$folder.$BASHPID" # Another run was quicker.
  fi
  echo "$folder"
}

# spark_home SPARK FOLDER: makes FOLDER a new Spark home.
spark_home() {
  local folder
  folder=$(jars spark "$1")
  rm -rf "$2"
  install -D "$root/bin/lib/spark-home/spark-submit" "$2/bin/spark-submit"
  ln -s "$folder" "$2/jars"
  touch "$2/RELEASE"
}

# share_classes SPARK FOLDER: gives a Spark home classes.jsa, a class-data archive that shortens
# the start of a JVM whose class path begins with its jars. Call it after building.
share_classes() {
  local archive java=("$JAVA_HOME/bin/java" -XX:+UseSerialGC -cp "$cache/spark-$1/*")
  archive=$cache/spark-$1-$(cksum <"$JAVA_HOME/release" | cut -d' ' -f1).jsa
  if [[ ! -f $archive ]]; then
    say "Archiving the classes of Spark $1"
    { (cd "$2" && SPARK_LOCAL_IP=127.0.0.1 "${java[@]}" -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$2/classes.list" \
      --add-opens=java.base/{sun.nio.ch,java.nio}=ALL-UNNAMED org.apache.spark.deploy.SparkSubmit --master local \
      --jars "$sluice_jar" --class io.sluice.cli.bench.job.Job "$cli_jar" 1 - tiny </dev/null) &&
      "${java[@]}" -Xshare:dump -XX:SharedClassListFile="$2/classes.list" -XX:SharedArchiveFile="$archive.$BASHPID" &&
      mv "$archive.$BASHPID" "$archive"
    } >"$archive.log" 2>&1 || die "could not archive Spark's classes. See $archive.log"
  fi
  ln -s "$archive" "$2/classes.jsa"
}

# pyspark VERSION: prints a Python environment that has it.
pyspark() {
  [[ -x $cache/pyspark-$1/bin/pyspark ]] || install_from_conda "$cache/pyspark-$1" "pyspark=$1" python=3.11 'pandas<3' pyarrow ||
    die "could not install PySpark from conda-forge (see $cache/install.log)."
  echo "$cache/pyspark-$1"
}
