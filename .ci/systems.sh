# shellcheck shell=bash
# The checks for Windows, macOS and Arm. Source it after tools.sh.

WINDOWS=x86_64-pc-windows-gnu
ARM=aarch64-unknown-linux-gnu
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc

need_wine() {
  export WINEPREFIX="$TOOLS/wine" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml=" LC_ALL=C.UTF-8
  export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
  # With random addresses, a new process's heap now and then lies on a page that Wine needs.
  mkdir -p "$TOOLS/wine-launcher"
  printf '#!/bin/sh\nexec setarch --addr-no-randomize /usr/bin/wine "$@"\n' >"$TOOLS/wine-launcher/wine"
  chmod +x "$TOOLS/wine-launcher/wine"
  export PATH="$TOOLS/wine-launcher:$PATH"
  local random="$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
  if [ ! -f "$random" ]; then
    wineboot --init
    wine winecfg -v win10
    x86_64-w64-mingw32-gcc -shared -Wall -Werror -o "$random" .ci/random_for_wine.c
  fi
  need_conda windows --platform win-64 python=3.11 nodejs=20 openjdk=17 m2w64-gcc
  local root="Z:$TOOLS/windows"
  export WINEPATH="$root;$root/Library/bin;$root/Library/mingw-w64/bin;$root/Library/lib/jvm/bin"
}

# As `cross`. Emulators are slow at calls, so the standard library and the dependencies are optimised.
for_emulator() {
  CARGO_PROFILE_DEV_OPT_LEVEL=1 cross "$1" "$2" --config profile.dev.package.explorandum.opt-level=0 "${@:3}"
}

# Clippy runs inside the build, which saves checking every dependency a second time.
for_windows() {
  RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings for_emulator "$1" "$WINDOWS" --locked "${@:2}"
}

build_for_windows() {
  for_windows build -p explorandum --bins --examples
  for_windows test -p explorandum --lib --test e2e --no-run
}

# Tests that run on Linux, and start a build for another system.
emulated() {
  cargo test --workspace --test e2e -- --ignored "emulated::$1"
}

windows() (
  need_wine
  # Wine's services start here, or they would keep the pipes of whichever test started them.
  trap 'wineserver --kill' EXIT
  wineserver --kill || true
  wineserver --wait
  wineserver --persistent &>/dev/null
  wine cmd /c exit &>/dev/null
  build_for_windows
  # Wine holds no limit on memory and has no Cargo, and the largest samples of maps are slow in it.
  for_windows test -p explorandum --lib --test e2e -- --include-ignored \
    --skip memory_is_limited --skip the_rust_starter_plays --skip course --skip all_play_every
  EXPLORANDUM_FOR_WINDOWS="$CROSS/$WINDOWS/debug/explorandum.exe" emulated windows
)

macos() {
  cross clippy aarch64-apple-darwin --locked --workspace --all-targets -- -D warnings
}

# All but e2e, which would start Arm programs, and that needs the kernel's help.
ARM_TESTS=(--locked --workspace --lib --test '[!e]*' --test engine)

build_for_arm() {
  for_emulator test "$ARM" "${ARM_TESTS[@]}" --no-run
  # With an example, the dependencies are those that the tests have built.
  for_emulator build "$ARM" --locked --workspace --bin explorandum --example puppet
}

arm() (
  export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64
  export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
  build_for_arm
  # QEMU's floating point takes many minutes over the simulations of the statistics.
  for_emulator test "$ARM" "${ARM_TESTS[@]}" -- --skip sequential::tests --skip report::
  EXPLORANDUM_FOR_ARM="$CROSS/$ARM/debug/explorandum" emulated arm
)
