# shellcheck shell=bash
# Lints the firmware, and runs it under QEMU.

# The packages are unpacked, since installing them can remove a newer qemu-utils.
need_qemu() {
  command -v qemu-system-arm >/dev/null && command -v qemu-system-riscv32 >/dev/null && return
  local root="$TOOLS/qemu"
  [ -d "$root" ] || unpack_debian "$root" qemu-system-arm qemu-system-misc
  export PATH="$root/usr/bin:$PATH"
  export LD_LIBRARY_PATH="$root/usr/lib/$HOSTTYPE-linux-gnu:$root/lib/$HOSTTYPE-linux-gnu"
}

need_emulators() {
  [ -d firmware/emulators/node_modules ] && return
  npm install --prefix firmware/emulators --ignore-scripts --no-audit --no-fund --loglevel=error
}

need_board_starter_tools() {
  need_emulators
  need_conda micropython micropython
  ln -sf "$TOOLS/micropython/bin/micropython" "$TOOLS/bin"
}

firmware() (
  need_qemu
  need_python_tools
  need_node
  need_emulators
  shellcheck firmware/emulate
  ruff check --no-cache --config .ci/ruff.toml firmware/check
  ruff format --no-cache --config .ci/ruff.toml --check firmware/check
  (cd firmware && mypy --strict --cache-dir=/dev/null check)
  check_types_for_node firmware/emulators/*.mjs
  cargo fmt --manifest-path firmware/Cargo.toml --check -p explorandum-firmware -p no-panic
  debug_binaries
  EXPLORANDUM="$PWD/target/debug/explorandum" EXPLORANDUM_IMAGE="$PWD/target/debug/explorandum-image" \
    with_target thumbv6m-none-eabi firmware/check
  # The programs are the same on every board, so they are linted on one that has room for them all.
  lint_firmware thumbv7em-none-eabi --workspace
  lint_firmware thumbv7em-none-eabi --lib --features microbit-v2
  lint_firmware thumbv6m-none-eabi --lib --features microbit
  lint_firmware thumbv6m-none-eabi --lib --features pico
  lint_firmware riscv32imc-unknown-none-elf --lib
)

# Apart from the check, since clippy's code takes more stack. The programs include the files that
# `firmware/check` has recorded.
lint_firmware() (
  cd firmware || exit
  export EXPLORANDUM_MAP=target/check/atoll.bin EXPLORANDUM_REPLAY=target/check/game.replay
  with_clippy with_target "$1" cargo build --release --locked --target "$@"
)
