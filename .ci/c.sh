# shellcheck shell=bash
# The library for C: its header, its contract, and the manual's project on the host and under QEMU.

C_LIBRARY="$PWD/bindings/c"
C_MANUAL="$PWD/docs/c.md"
C_WARNINGS=(-std=c99 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror "-I$C_LIBRARY/include")

# Usage: manual_block NAME. Prints the code block that follows `<!-- test:NAME -->` in the manual.
manual_block() {
  sed -n "/^<!-- test:$1 -->\$/,/^\`\`\`\$/p" "$C_MANUAL" | sed '1,2d;$d' | grep '' ||
    { echo "$C_MANUAL has no code block named $1" >&2 && return 1; }
}

# Usage: run_manual NAME. Runs the manual's block of commands with that name.
run_manual() {
  local commands
  commands=$(manual_block "$1") || return
  timeout 900 bash -ec "$commands" </dev/null
}

# Puts the debug build of the command on the path.
need_explorandum() {
  debug_binaries
  export PATH="$PWD/target/debug:$PATH"
}

need_cbindgen() {
  need_cargo_tool cbindgen --version 0.29.4
}

c_library() (
  need_qemu
  need_cbindgen
  need_explorandum
  local checkout=$PWD project
  cd "$C_LIBRARY" || exit
  cargo fmt --check
  cbindgen --quiet | diff include/explorandum.h -
  c++ -Wall -Wextra -Werror -fsyntax-only -x c++ include/explorandum.h
  cppcheck --quiet --std=c99 --enable=warning,portability --error-exitcode=1 -Iinclude example tests

  project=$(mktemp -d)
  trap 'rm -r "$project"' EXIT
  cd "$project" || exit
  ln -s "$checkout" explorandum
  # The build without CMake then has nothing to compile again.
  export CARGO_TARGET_DIR="$C_LIBRARY/target"
  check_manuals_project
  (cd "$C_LIBRARY" && with_target thumbv7em-none-eabi run_manual without-cmake)
  check_rust_targets
  check_contract
  check_example
  check_displaces_nothing
)

check_manuals_project() {
  manual_block project >CMakeLists.txt
  manual_block toolchain >cortex-m4.cmake
  manual_block referee >main.c
  with_clippy run_manual host
  cc "${C_WARNINGS[@]}" -fsyntax-only main.c
  mv game.replay host.replay
  with_target thumbv7em-none-eabi run_manual chip
  cmp host.replay game.replay
  arm-none-eabi-nm chip/referee | grep ' r island_sight$'
}

# Usage: configure_for FLAGS [OPTION...]. Prints what CMake says of an Arm compiler with these flags.
configure_for() {
  rm -rf other
  cmake -B other -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_C_COMPILER=arm-none-eabi-gcc \
    -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DCMAKE_C_FLAGS="$1" "${@:2}" 2>&1 || true
}

check_rust_targets() {
  configure_for -mcpu=cortex-m0plus | grep 'target: thumbv6m-none-eabi$'
  configure_for '-mcpu=cortex-m33 -mfloat-abi=hard' | grep 'target: thumbv8m.main-none-eabihf$'
  configure_for -Os | grep 'cannot tell which Rust target'
  configure_for -mcpu=cortex-r5 -DEXPLORANDUM_RUST_TARGET=armv7r-none-eabi | grep 'target: armv7r-none-eabi$'
}

# Usage: build_sanitized FILE.c PROGRAM
build_sanitized() {
  cc "${C_WARNINGS[@]}" -I. -g -fsanitize=address,undefined -fno-sanitize-recover=all "$C_LIBRARY/$1" \
    host/explorandum/bindings/c/libexplorandum.a -o "$2"
}

# Usage: build_for_chip FILE.c PROGRAM
build_for_chip() {
  arm-none-eabi-gcc "${C_WARNINGS[@]}" -I. -Os -mcpu=cortex-m4 --specs=rdimon.specs \
    -Wl,--section-start=.vectors=0,-z,noexecstack "$C_LIBRARY"/{"$1",example/vectors.c} \
    "$C_LIBRARY/target/explorandum.o" -o "$2"
}

on_chip() {
  timeout 60 explorandum/firmware/emulate cortex-m4 "$@" </dev/null
}

check_contract() {
  explorandum map convert tiny tiny.bin
  explorandum map embed tiny near.h --range 2
  explorandum map embed tiny far.h --range 12
  build_sanitized tests/contract.c contract
  build_sanitized tests/embedded.c embedded
  setarch -R ./contract tiny.bin explorandum/tests/fixtures/{v1,from-the-future}.replay
  setarch -R ./embedded
  build_for_chip tests/embedded.c embedded.elf
  on_chip embedded.elf
}

check_example() {
  build_sanitized example/play.c play
  build_for_chip example/play.c play.elf
  explorandum map convert atoll atoll.bin
  explorandum play "$C_LIBRARY"/tests/twin.py{,,,} --map atoll --range 3 --hours 500 --seed 1 \
    --turn-ms 0 --replay twins.replay --json | python3 -c '
import json, sys
game = json.load(sys.stdin)
cells = ",".join(str(player["cells"]) for player in game["players"])
for title in ["game", "fork", "replay"]:
    print(title, "digest=" + game["digest"], "cells=" + cells, "available=" + str(game["available"]))
' | tee expected
  setarch -R ./play atoll.bin twins.replay | diff expected -
  on_chip play.elf -append "atoll.bin twins.replay" | diff expected -
}

# Prints the names that a file offers to the linker. nm would skip the members that also hold bitcode.
defined_names() {
  readelf --syms --wide "$1" | awk '$5 ~ /GLOBAL|WEAK/ && $7 != "UND" { print $8 }'
}

# A file that defines only the header's functions cannot supply memcpy or sqrtf, in any order of linking.
check_displaces_nothing() {
  local engine
  for engine in {host,chip}/explorandum/bindings/c/libexplorandum.a "$C_LIBRARY/target/explorandum.o"; do
    diff <(grep -o 'explorandum_[a-z_]*(' "$C_LIBRARY/include/explorandum.h" | tr -d '(' | sort) \
      <(defined_names "$engine" | sort)
  done
  # Cargo's whole archive would fail that.
  defined_names "$C_LIBRARY/target/thumbv7em-none-eabi/release/libexplorandum.a" | grep -x __aeabi_fmul
}
