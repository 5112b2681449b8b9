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

# Unpacks packages, and those of their dependencies that the machine lacks, into a new folder.
unpack_debian() {
  local root=$1 work package
  shift
  work=$(mktemp -d -p "$TOOLS")
  apt-get update -qq
  apt-get install --simulate --no-install-recommends "$@" | awk '$1 == "Inst" { print $2 }' |
    (cd "$work" && xargs apt-get download -qq -o APT::Sandbox::User="$(id -un)")
  for package in "$work"/*.deb; do
    dpkg --extract "$package" "$work/root"
  done
  mv "$work/root" "$root"
  rm -r "$work"
}

firmware() (
  need_qemu
  need_debian shellcheck
  need_python_tools
  shellcheck firmware/emulate
  ruff check --no-cache --config .ci/ruff.toml firmware/check
  ruff format --no-cache --config .ci/ruff.toml --check firmware/check
  mypy --strict --cache-dir=/dev/null firmware/check
  cargo fmt --manifest-path firmware/Cargo.toml --check -p explorandum-firmware -p no-panic
  # With an example, this is the build that the tests have made.
  cargo build --locked --workspace --bin explorandum --example puppet
  EXPLORANDUM="$PWD/target/debug/explorandum" with_target thumbv6m-none-eabi firmware/check
  # The programs are the same on every board, and only this one has room for them all.
  lint_firmware thumbv7em-none-eabi --workspace
  lint_firmware thumbv6m-none-eabi --lib
  lint_firmware riscv32imc-unknown-none-elf --lib
)

# Runs clippy inside a build, since `cargo clippy` would compile `core` and every dependency again
# for each target. The programs include the files that `firmware/check` has recorded.
lint_firmware() (
  cd firmware || exit
  export EXPLORANDUM_MAP=target/check/atoll.bin EXPLORANDUM_REPLAY=target/check/game.replay
  RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings \
    with_target "$1" cargo build --release --locked --target "$@"
)
