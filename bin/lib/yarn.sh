# shellcheck shell=bash
# Runs the suites that need YARN. They start it themselves, on a private network of test hosts.
: "${root:?}" "${cache:?}"

# yarn_jars SPARK: fetches YARN's servers, and that Spark's client for them, into the cache, once.
yarn_jars() {
  local jars=$cache/yarn-$1
  if [[ ! -d $jars ]]; then
    say "Assembling YARN for Spark $1"
    root=$root/bin/lib/yarn-home maven --quiet "-Dspark.version=$1" "-DoutputDirectory=$jars.partial" dependency:copy ||
      die "could not download YARN."
    mv -T "$jars.partial" "$jars"
  fi
}

# yarn_suites SPARK
yarn_suites() {
  if ! unshare --net --mount --pid --fork --mount-proc true 2>/dev/null; then
    say "Not run: YarnSuite, because its test hosts need root, and the right to make namespaces"
    return
  fi
  { has ip && has pgrep; } || require_packages "iproute2 procps" "iproute procps-ng"
  yarn_jars "$1"
  SLUICE_TEST_YARN=$cache/yarn-$1 scalatest "yarn-$1" "$1" test-hosts -m io.sluice.it.yarn
}
