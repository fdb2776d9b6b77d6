# shellcheck shell=bash
# Installs what building and testing need.

as_root() {
  if ((EUID == 0)); then "$@"; elif has sudo; then sudo "$@"; else return 1; fi
}

# install_packages "DEBIAN NAMES" "FEDORA NAMES": fails if no package manager could.
install_packages() (
  [[ $may_install ]] || return
  mkdir -p "$cache"
  exec 9>"$cache/packages.lock"
  flock 9
  if has apt-get; then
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
)

# jdk VERSION: like find_jdk, but installs the JDK if there is none.
jdk() {
  find_jdk "$1" && return
  install_packages "openjdk-$1-jdk-headless" "java-$1-openjdk-devel" && find_jdk "$1" && return
  from_conda "jdk-$1" bin/javac "openjdk=$1" >/dev/null && find_jdk "$1" && return
  die "found no JDK $1, and could not install one. Install it, and run this again; JAVA_HOME is searched first."
}

# announce_installs [PROGRAM]...: says first what a command may install, beside what a build needs.
announce_installs() {
  local program missing=()
  find_jdk 25 >/dev/null || missing+=("a JDK 25")
  for program in mvn cc "$@"; do has "$program" || missing+=("$program"); done
  ((${#missing[@]} == 0)) || say "Where it needs them, this installs system packages as root, for: ${missing[*]}"
  say "Downloads go to $cache and to Maven's repository"
}

set_up_build() {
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

set_up_verbs_headers() {
  [[ -f /usr/include/rdma/rdma_cma.h ]] || require_packages "libc6-dev libibverbs-dev librdmacm-dev" rdma-core-devel
}

# Installs libcufile and the headers, and shows the latter to the C compiler.
set_up_cufile() {
  local version=1.17.0.44
  cufile=$(from_conda cufile-$version lib/libcufile.so.0 --no-deps libcufile{,-dev}=$version cuda-cudart-dev_linux-64=13.2.75)
  export CPATH=$cufile/targets/x86_64-linux/include
}

set_up_guest() {
  local package missing=()
  if ! has apt-get || [[ $(uname -m) != x86_64 ]]; then
    die "the soft-RDMA guest needs a Debian host on x86-64."
  fi
  for package in qemu-system-x86 kmod iproute2 ibverbs-providers librdmacm1 gcc make libelf1 xz-utils; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} == 0)) || require_packages "${missing[*]}" ""
  # The guest's kernel comes through apt, whose lists may be missing or old.
  [[ -f ${cache%/*}/rdma-vm/kernel/siw.ko ]] || as_root apt-get -qq update || true
}

# For bench loops: JMH, and a provider of verbs that does nothing.
set_up_jmh() {
  local provider=$root/benchmarks/target/null-provider
  set_up_verbs_headers
  mkdir -p "$provider"
  cc -shared -fPIC -O2 -Wall -Werror -o "$provider/libibverbs.so.1" "$root/benchmarks/src/main/c/null-provider.c"
  ln -sf libibverbs.so.1 "$provider/librdmacm.so.1"
  export LD_LIBRARY_PATH=$provider
  class_path+=":$root/benchmarks/target/dependency/*"
}
