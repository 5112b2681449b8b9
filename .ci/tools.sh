# shellcheck shell=bash
# Installs what the checks need, each thing once, outside the checkout.

TOOLS="${XDG_CACHE_HOME:-$HOME/.cache}/explorandum-ci"
mkdir -p "$TOOLS/bin"
export PATH="$TOOLS/python/bin:$TOOLS/cargo/bin:$TOOLS/bin:$PATH"

# Prints each argument as a line, and ends the run.
stop() {
  printf '%s\n' "$@" >&2
  exit 1
}

need_rust() {
  command -v cargo >/dev/null || stop "Cargo is not on PATH. Install Rust from https://rustup.rs"
  { cargo clippy --version && cargo fmt --version; } &>/dev/null ||
    stop "Clippy or rustfmt is missing. Run: rustup component add clippy rustfmt"
}

need_micromamba() {
  command -v micromamba >/dev/null && return
  local work
  work=$(mktemp -d -p "$TOOLS")
  curl -fsSL -o "$work/archive" "https://micro.mamba.pm/api/micromamba/linux-${HOSTTYPE/x86_64/64}/latest" &&
    tar -xf "$work/archive" -C "$work" bin/micromamba && mv "$work/bin/micromamba" "$TOOLS/bin"
  rm -r "$work"
  command -v micromamba >/dev/null ||
    stop "micromamba is missing, and could not be downloaded. Put it on PATH, and then try again:" \
      "  https://mamba.readthedocs.io/en/stable/installation/micromamba-installation.html"
}

need_python_tools() {
  [ -x "$TOOLS/python/bin/pip" ] || python3 -m venv "$TOOLS/python"
  "$TOOLS/python/bin/pip" install --quiet --disable-pip-version-check ruff==0.17.8 mypy==2.5.0 \
    build==1.6.1 types-setuptools==84.2.0.20261204
}

# The tests look for this Python, to run the manual's recipe for tuning.
need_optuna() {
  [ -x "$TOOLS/optuna/bin/pip" ] || python3 -m venv "$TOOLS/optuna"
  "$TOOLS/optuna/bin/pip" install --quiet --disable-pip-version-check optuna==5.0.0
  export OPTUNA_PYTHON="$TOOLS/optuna/bin/python"
}

# These tools do little work themselves, so they are built without optimisation.
need_cargo_tool() {
  command -v "$1" >/dev/null ||
    CARGO_PROFILE_RELEASE_OPT_LEVEL=0 cargo install --locked --root "$TOOLS/cargo" "$@"
}

# With an example, this is the build that the tests have made.
debug_binaries() {
  cargo build --locked --workspace --bins --example puppet
}

# Runs clippy inside a build, since `cargo clippy` would compile every dependency again.
with_clippy() {
  RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings "$@"
}

# Makes an environment in $TOOLS/NAME from conda-forge.
need_conda() {
  local place="$TOOLS/$1"
  shift
  [ -f "$place/complete" ] && return
  micromamba create -y -q -p "$place" -c conda-forge "$@"
  touch "$place/complete"
}

# Runs a command in which cargo can build for another target. Where rustup has not added the target,
# its standard library, or the part that BUILD_STD names, is built from source.
with_target() {
  local target=$1 version source library=${BUILD_STD:-std,panic_abort,test}
  shift
  if [ -d "$(rustc --print sysroot)/lib/rustlib/$target" ]; then
    "$@"
    return
  fi
  version=$(rustc --version | cut -d ' ' -f 2)
  source="$TOOLS/rust-src-$version"
  need_conda "rust-src-$version" --no-deps "rust-src=$version"
  [[ $target != *-none* ]] || library=core
  RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=$library \
    __CARGO_TESTS_ONLY_SRC_ROOT="$source/lib/rustlib/src/rust/library" "$@"
}

# Usage: cross COMMAND TARGET [OPTION...]. In the host's folder, its build scripts and the host's own
# would keep making each other stale.
CROSS="$PWD/target/cross"
cross() {
  CARGO_TARGET_DIR="$CROSS" with_target "$2" cargo "$1" --target "$2" "${@:3}"
}
