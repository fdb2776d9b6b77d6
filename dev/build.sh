# shellcheck shell=bash
# bin/sluice build, release and format.
rapids_jar=$root/spark-rapids-gds/target/sluice-rapids.jar

build_jars() {
  local log status=0
  say "Building Sluice with $JAVA_HOME (the first build also downloads Spark)"
  log=$(mktemp)
  maven --projects benchmarks --also-make -Dmaven.test.skip -P unchecked package 2>&1 |
    tee "$log" | sed -nu 's|^\[INFO\] Building \(sluice-[a-z]*\) .*\[\(.*\)\]$|    \1 (\2)|p' >&2 || status=$?
  ((status == 0)) || grep -v '^\[INFO\]' "$log" >&2
  rm "$log"
  return "$status"
}

build_if_stale() {
  if [[ ! -f $sluice_jar || ! -f $gds_jar || ! -f $cli_jar || ! -f $benchmarks_jar ||
    $(find "$root"/pom.xml "$root"/{common,native,spark-shuffle-rdma,hadoop-fs-gds,cli,benchmarks}/{pom.xml,src/main} -newer "$benchmarks_jar") ]]; then
    set_up_build
    build_jars
  fi
}

build() {
  set_up_cross_compiler
  if (($#)); then
    maven --quiet -P rapids --projects spark-rapids-gds --also-make -Dmaven.test.skip package
    echo "$rapids_jar"
  else
    build_jars
    printf '%s\n' "$sluice_jar" "$gds_jar"
  fi
}

release() {
  local out=$root/target/release name
  set_up_cross_compiler
  name=sluice-$(sed -n 's|^  <version>\(.*\)</version>|\1|p' "$root/pom.xml")
  say "Building $name"
  rm -rf "$out"
  maven --quiet -P "release${1:+,rapids}" --projects '!integration-tests' -Dmaven.test.skip -Dmaven.install.skip deploy
  install -D -m 644 -t "$out/$name/jars" "$sluice_jar" "$gds_jar" "$cli_jar" "$benchmarks_jar" ${1:+"$rapids_jar"}
  (cd "$root" && cp -r --parents bin benchmarks/bin conf docs README.md CHANGELOG.md LICENSE "$out/$name")
  tar -C "$out" --sort=name --owner=0 --group=0 --remove-files -czf "$out/$name.tar.gz" "$name"
  printf '%s\n' "$out/$name.tar.gz" "$out/repository"
}

format() {
  maven --quiet -P rapids spotless:apply
  maven --quiet --projects cli --also-make -Dtest=ManualTest -Dsurefire.failIfNoSpecifiedTests=false -Dsluice.refresh package
}
