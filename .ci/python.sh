# shellcheck shell=bash
# The source distribution, and the wheel from it: its command, its module, and the example that trains.

DIST="$PWD/target/dist"

# Installs a package into a new environment, and plays with nothing else on the path.
play_from_pip() (
  python3 -m venv "$1"
  cd "$1" || exit
  bin/pip install --quiet --disable-pip-version-check "$2"
  local version
  version=$(bin/pip show explorandum | sed -n 's/^Version: //p')
  [ "$(env -i bin/python -m explorandum --version)" = "explorandum $version" ]
  env -i PATH="$PWD/bin" explorandum new --lang python b
  env -i PATH="$PWD/bin" explorandum play b/bot.py random --json | grep -c '"name":"bot"[^}]*"status":"ok"'
  env -i bin/python -c 'import explorandum; assert explorandum.Game(players=["coast"]).is_over'
)

# Takes the wheel, and an empty folder to work in. PyPI's torch would bring CUDA along.
test_the_module() (
  local source="$PWD/bindings/python"
  need_conda learning python=3.11 pytorch-cpu=2.13 pip
  "$TOOLS/learning/bin/python" -m venv --system-site-packages "$2"
  cd "$2" || exit
  PATH="$PWD/bin:$PATH"
  pip install --quiet --disable-pip-version-check "$1[pettingzoo]" gymnasium==1.4.0 pettingzoo==1.28.0 \
    supersuit==3.11.0 pytest==9.2.0 mypy==2.5.0
  pytest --quiet -p no:cacheprovider "$source/tests"
  python -m mypy.stubtest --concise explorandum._native
  mypy --strict --config-file "$source/pyproject.toml" "$source"/{explorandum,example,benches}
  cp "$source"/example/*.py .
  python train.py 20
  explorandum play bot.py random --hours 50 --ready-ms 120000 --turn-ms 20000 --json |
    grep -c '"name":"bot"[^}]*"blocked":0,"status":"ok"'
)

# The wheel is built from the source distribution, in a temporary folder that is gone before it plays.
# Usage: build_wheel SCRATCH
build_wheel() {
  need_python_tools
  # Setuptools would pack every file that its earlier list names.
  rm -rf "$DIST" bindings/python/*.egg-info
  CARGO_TARGET_DIR="$1/wheel-target" pyproject-build --outdir "$DIST" >"$1/wheel.log" 2>&1 ||
    { cat "$1/wheel.log"; return 1; }
}

# Leaves the wheel's program in $DIST. Usage: check_wheel SCRATCH
check_wheel() {
  local file source
  play_from_pip "$1/from-wheel" "$DIST"/*.whl
  for file in LICENSE-APACHE LICENSE-MIT; do
    cmp "$file" "$1"/from-wheel/lib/*/site-packages/explorandum-*.dist-info/licenses/"$file"
  done
  # These lead to the same build, so it is enough that pip finds the package.
  for source in "git+file://$PWD" ./bindings/python; do
    pip install --disable-pip-version-check --dry-run --no-deps "$source" | grep "Would install explorandum-"
  done
  python3 .github/archive.py "$DIST" linux
  tar -xzf "$DIST"/*-linux.tar.gz -C "$DIST" --strip-components=1
  "$DIST/explorandum" play | grep "available cells were claimed"
  test_the_module "$DIST"/*.whl "$1/learning"
}
