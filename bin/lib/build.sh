# shellcheck shell=bash
# bin/sluice build, release and format.
: "${root:?}" "${sluice_jar:?}" "${gds_jar:?}" "${cli_jar:?}"
rapids_jar=$root/spark-rapids-gds/target/sluice-rapids.jar

build() {
  [[ $# == 0 || $* == rapids ]] || usage_error "build does not take '$*'"
  set_up_build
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
  local out=$root/target/release profiles=release projects=cli jars=("$sluice_jar" "$gds_jar" "$cli_jar") name
  [[ $# == 0 || $* == rapids ]] || usage_error "release does not take '$*'"
  if (($#)); then
    profiles+=,rapids projects+=,spark-rapids-gds jars+=("$rapids_jar")
  fi
  set_up_build
  set_up_cross_compiler
  name=sluice-$(sed -n 's|^  <version>\(.*\)</version>|\1|p' "$root/pom.xml")
  say "Building $name"
  rm -rf "$out"
  maven --quiet -P "$profiles" --projects "$projects" --also-make -Dmaven.test.skip -Dmaven.install.skip deploy
  install -D -m 644 -t "$out/$name/jars" "${jars[@]}"
  cp -r "$root"/{bin,conf,docs,README.md,LICENSE} "$out/$name"
  tar -C "$out" --sort=name --owner=0 --group=0 -czf "$out/$name.tar.gz" "$name"
  rm -r "${out:?}/$name"
  printf '%s\n' "$out/$name.tar.gz" "$out/repository"
}

format() {
  set_up_build
  maven --quiet -P rapids spotless:apply
  maven --quiet --projects cli --also-make -Dtest=ManualTest -Dsurefire.failIfNoSpecifiedTests=false -Dsluice.refresh package
}
