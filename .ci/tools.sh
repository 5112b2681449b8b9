# shellcheck shell=bash
# Installs what the checks need, each thing once, outside the checkout.

TOOLS="${XDG_CACHE_HOME:-$HOME/.cache}/explorandum-ci"
mkdir -p "$TOOLS"
export PATH="$TOOLS/python/bin:$TOOLS/cargo/bin:$PATH"

need_debian() {
  dpkg-query --status "$@" >/dev/null 2>&1 && return
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

need_python_tools() {
  [ -x "$TOOLS/python/bin/pip" ] || python3 -m venv "$TOOLS/python"
  "$TOOLS/python/bin/pip" install --quiet --disable-pip-version-check ruff==0.17.8 mypy==2.5.0 \
    types-setuptools==84.2.0.20261204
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
