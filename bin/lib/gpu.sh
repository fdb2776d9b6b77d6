# shellcheck shell=bash
# The GPU kit: a folder with the device tests, the gds benchmark and all that they need but Java.
: "${root:?}" "${cache:?}" "${gds_jar:?}"
kit=$root/target/sluice-gpu
cufile_version=1.17.0.44
cufile=$cache/cufile-$cufile_version

# Installs libcufile and the headers, and shows the latter to the C compiler.
set_up_cufile() {
  if [[ ! -f $cufile/installed ]]; then
    rm -rf "$cufile"
    install_from_conda "$cufile" --no-deps "libcufile=$cufile_version" "libcufile-dev=$cufile_version" \
      cuda-cudart-dev_linux-64=13.2.75 ||
      die "could not install cuFile from conda-forge (see $cache/install.log). Install micromamba, and run this again."
    touch "$cufile/installed"
  fi
  export CPATH=$cufile/targets/x86_64-linux/include
}

# older_cufile VERSION: prints the folder of that release's library.
older_cufile() {
  local folder=$cache/cufile-$1
  [[ -f $folder/lib/libcufile.so.0 ]] || install_from_conda "$folder" --no-deps "libcufile=$1" >&2 ||
    die "could not install cuFile $1 from conda-forge (see $cache/install.log)."
  echo "$folder/lib"
}

# Call it after building.
assemble_kit() {
  local module=$root/hadoop-fs-gds compile=(cc -shared -fPIC -O1 -Wall -Werror)
  rm -rf "$kit"
  mkdir -p "$kit"/{lib,cufile,stand-ins/{cuda,old-cufile,new-cufile}}
  cp "$root/bin/lib/gpu-kit/run" "$root/LICENSE" "$kit"
  cp "$gds_jar" "$root/cli/target/sluice-cli.jar" "$module"/target/lib/*.jar "$kit/lib"
  cp -r "$module/target/test-classes" "$kit/lib/tests"
  cp "$cufile/lib/libcufile.so.0" "$kit/cufile"
  "${compile[@]}" -o "$kit/proc-modules.so" "$module/src/test/c/proc-modules.c" -Wl,--no-as-needed -ldl
  "${compile[@]}" -o "$kit/stand-ins/cuda/libcuda.so.1" "$module/src/test/c/cuda-stand-in.c" -Wl,--no-as-needed -ldl
  "${compile[@]}" -o "$kit/stand-ins/old-cufile/libcufile.so.1" "$module/src/test/c/cufile-stand-in.c"
  "${compile[@]}" -o "$kit/stand-ins/new-cufile/libcufile.so.0" -DWITH_ALL "$module/src/test/c/cufile-stand-in.c"
  touch "$kit/stand-ins/old-cufile/libcufile.so.0" # Hides one that the host may have.
}

build_kit() {
  set_up_build
  set_up_compiler
  set_up_cufile
  say "Building"
  maven --quiet --projects cli --also-make -DskipTests package
  assemble_kit
}

pack() {
  local archive=${1-$kit.tar.xz} jar
  (($# <= 1)) || usage_error "pack takes one file name at most"
  [[ -d $(dirname "$archive") && ! -d $archive ]] || die "cannot write $archive: name a file in a directory that exists."
  has xz || require_packages xz-utils xz
  build_kit
  say "Packing"
  rm -r "$kit/stand-ins"
  "$JAVA_HOME/bin/jlink" --output "$kit/java" --strip-java-debug-attributes --no-header-files --no-man-pages \
    --add-modules java.logging,java.management,java.naming,java.security.jgss,java.security.sasl,java.xml \
    --add-modules jdk.security.auth,jdk.unsupported
  # xz makes far less of classes than of jars.
  for jar in "$kit"/lib/*.jar; do
    mkdir "${jar%.jar}"
    (cd "${jar%.jar}" && "$JAVA_HOME/bin/jar" xf "$jar")
    rm "$jar"
  done
  tar -C "$(dirname "$kit")" --sort=name -c "$(basename "$kit")" | xz -T0 >"$archive"
  say "Wrote $archive, $(($(stat -c %s "$archive") >> 20)) MiB. On the GPU host, unpack it and start sluice-gpu/run."
}
