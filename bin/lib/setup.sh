# shellcheck shell=bash
# Finds or installs what the commands of bin/sluice need. Expects $root, the checkout.
: "${root:?}"
cache=${XDG_CACHE_HOME:-$HOME/.cache}/sluice
installs_packages=true

# An unpacked release archive has its jars, and no sources.
is_release() { [[ ! -f $root/pom.xml ]]; }

# shellcheck disable=SC2034 # For the other scripts.
if is_release; then
  sluice_jar=$root/jars/sluice-shuffle.jar gds_jar=$root/jars/sluice-gds.jar cli_jar=$root/jars/sluice-cli.jar
else
  sluice_jar=$root/spark-shuffle-rdma/target/sluice-shuffle.jar
  gds_jar=$root/hadoop-fs-gds/target/sluice-gds.jar
  cli_jar=$root/cli/target/sluice-cli.jar
fi

say() { echo "==> $*" >&2; }
die() { echo "sluice: $*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }

as_root() {
  if ((EUID == 0)); then "$@"; elif has sudo; then sudo "$@"; else return 1; fi
}

# install_packages "DEBIAN NAMES" "FEDORA NAMES": fails if no package manager could.
install_packages() {
  local names
  mkdir -p "$cache"
  if ! $installs_packages; then
    return 1
  elif has apt-get; then
    read -ra names <<<"$1"
    say "Installing $1"
    { as_root apt-get update &&
      as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${names[@]}"
    } >"$cache/install.log" 2>&1
  elif has dnf && [[ $2 ]]; then
    read -ra names <<<"$2"
    say "Installing $2"
    as_root dnf install -y "${names[@]}" >"$cache/install.log" 2>&1
  else
    echo "found neither apt-get nor dnf" >"$cache/install.log"
    return 1
  fi
}

require_packages() {
  $installs_packages || die "this command needs $1, and does not install system packages. Install that, and run it again."
  install_packages "$@" || die "could not install $1 (see $cache/install.log). Install that, and run this again."
}

# install_from_conda PREFIX ARGUMENTS...: fails if no conda-forge client could.
install_from_conda() {
  local conda
  mkdir -p "$cache"
  for conda in micromamba mamba conda; do
    if has "$conda"; then
      say "Installing ${*:2} from conda-forge into $cache"
      "$conda" create -y -p "$1" --override-channels -c conda-forge "${@:2}" >>"$cache/install.log" 2>&1 && return
    fi
  done
  return 1
}

# find_jdk VERSION [TOOL]: prints the home of a Java of that feature release that has TOOL, or javac.
find_jdk() {
  local home on_path tool=${2-javac}
  on_path=$(dirname "$(dirname "$(readlink -f "$(command -v "$tool" || echo /)")")")
  for home in "${JAVA_HOME-}" "$on_path" /usr/lib/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    "$HOME"/.sdkman/candidates/java/* "$HOME"/.jdks/* "$cache/jdk-$1"{/lib/jvm,}; do
    [[ -x $home/bin/$tool ]] || continue
    # conda-forge's Java 8 has no release file.
    if [[ $home == "$cache/jdk-$1"* ]] || grep -qs "^JAVA_VERSION=\"\(1\.\)\?$1[.\"-]" "$home/release"; then
      echo "$home"
      return
    fi
  done
  return 1
}

# jdk VERSION: like find_jdk, but installs the JDK if there is none.
jdk() {
  find_jdk "$1" && return
  install_packages "openjdk-$1-jdk-headless" "java-$1-openjdk-devel" && find_jdk "$1" && return
  install_from_conda "$cache/jdk-$1" "openjdk=$1" && find_jdk "$1" && return
  die "found no JDK $1, and could not install one (see $cache/install.log)." \
    "Install it, or micromamba, and run this again; JAVA_HOME is searched first."
}

# announce_installs [PROGRAM]...: says first what a command may install, beside what a build needs.
announce_installs() {
  local program missing=()
  is_release || find_jdk 25 >/dev/null || missing+=("a JDK 25")
  for program in mvn cc "$@"; do has "$program" || missing+=("$program"); done
  ((${#missing[@]} == 0)) || say "Where it needs them, this installs system packages as root, for: ${missing[*]}"
  say "Downloads go to $cache and to Maven's repository"
}

need_checkout() { ! is_release || die "this needs Sluice's sources, which the release archive lacks. Use a git clone."; }

set_up_build() {
  need_checkout
  [[ $(uname) == Linux ]] || die "Sluice needs Linux, and this is $(uname)."
  has cc || require_packages gcc gcc
  JAVA_HOME=$(jdk 25)
  export JAVA_HOME
}

# The jars hold a few lines of C for both processors.
set_up_cross_compiler() {
  local other=aarch64
  [[ $(uname -m) != aarch64 ]] || other=x86_64
  has "$other-linux-gnu-gcc" || require_packages "gcc-${other/_/-}-linux-gnu" "gcc-$other-linux-gnu"
}

# A C compiler, with rdma-core's headers.
set_up_compiler() {
  if ! has cc || [[ ! -f /usr/include/rdma/rdma_cma.h ]]; then
    require_packages "gcc libc6-dev libibverbs-dev librdmacm-dev" "gcc rdma-core-devel"
  fi
}

has_rdma_device() { compgen -G '/sys/class/infiniband/*' >/dev/null; }

maven() {
  has mvn || require_packages maven maven
  # The build is short, so C1 alone is quicker. The other flags quieten Maven's own libraries.
  MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:+IgnoreUnrecognizedVMOptions --enable-native-access=ALL-UNNAMED \
--sun-misc-unsafe-memory-access=allow -Djansi.noreset=true ${MAVEN_OPTS-}" \
    mvn --batch-mode --no-transfer-progress -Dstyle.color=never --file "${pom-$root/pom.xml}" "$@"
}

build_jars() {
  local log status=0
  say "Building Sluice with $JAVA_HOME (the first build also downloads Spark)"
  log=$(mktemp)
  maven --projects cli --also-make -Dmaven.test.skip -P unchecked package 2>&1 |
    tee "$log" | sed -nu 's|^\[INFO\] Building \(sluice-[a-z]*\) .*\[\(.*\)\]$|    \1 (\2)|p' >&2 || status=$?
  ((status == 0)) || grep -v '^\[INFO\]' "$log" >&2
  rm "$log"
  return "$status"
}

debian_has() { [[ $(dpkg-query -Wf '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

set_up_guest() {
  local package missing=()
  need_checkout
  if ! has apt-get || [[ $(uname -m) != x86_64 ]]; then
    die "the soft-RDMA guest needs a Debian host on x86-64."
  fi
  for package in qemu-system-x86 kmod iproute2 ibverbs-providers librdmacm1 gcc make libelf1 xz-utils; do
    debian_has "$package" || missing+=("$package")
  done
  ((${#missing[@]} == 0)) || require_packages "${missing[*]}" ""
  # The guest's kernel comes through apt, whose lists may be missing or old.
  [[ -f ${XDG_CACHE_HOME:-$HOME/.cache}/rdma-vm/kernel/siw.ko ]] || as_root apt-get -qq update || true
}

# shellcheck disable=SC2034 # For the other scripts.
no_test_hosts="test hosts need root, and the right to make namespaces"

set_up_test_hosts() {
  unshare --net --mount --pid --fork --mount-proc true 2>/dev/null || return
  { has ip && has tc && has pgrep; } || require_packages "iproute2 procps" "iproute iproute-tc procps-ng"
}
