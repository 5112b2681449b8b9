# shellcheck shell=bash
# The wheel: its command, its module, and the example that trains with it.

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

# Usage: check_wheel SCRATCH
check_wheel() {
  need_python_tools
  cargo fmt --manifest-path bindings/python/Cargo.toml --check
  cargo clippy --locked --manifest-path bindings/python/Cargo.toml -- -D warnings
  pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir "$1/dist" ./bindings/python
  play_from_pip "$1/from-wheel" "$1"/dist/*.whl
  test_the_module "$1"/dist/*.whl "$1/learning"
  python3 .github/archive.py "$1/dist" linux
  tar -xzf "$1"/dist/*.tar.gz -C "$1/dist" --strip-components=1
  "$1/dist/explorandum" play | grep "available cells were claimed"
}
