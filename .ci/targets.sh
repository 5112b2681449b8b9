# shellcheck shell=bash
# Plays the host's games through the library for C, on WebAssembly and on a big-endian machine. Source
# it after c.sh.

WASM=wasm32-unknown-unknown
BIG_ENDIAN=powerpc-unknown-linux-gnu

# Each is a map, a range, players, starts, hours and a seed. The ranges take one-byte and two-byte claims,
# and from one tile of sight to many.
TARGET_GAMES=(
  "atoll 3 6 dealt 300 1"
  "haven 2.5 4 shared 100 2"
  "tiny 5 8 dealt 60 3"
  "passes 10 3 shared 150 18446744073709551615"
  "maze 16.5 4 dealt 150 5"
  "lakes 30 2 dealt 80 6"
)

targets() (
  need_node
  need_explorandum
  local work game
  cd "$C_LIBRARY" || exit
  check_types_for_node tests/games.mjs
  # One build for both keeps two cores busy.
  with_core_for "$WASM" with_core_for "$BIG_ENDIAN" \
    cargo build --release --locked --target "$WASM" --target "$BIG_ENDIAN"
  with_core_for "$WASM" run_manual wasm
  check_16_bits_are_refused

  work=$(mktemp -d)
  trap 'rm -r "$work"' EXIT
  cd "$work" || exit
  cp "$C_LIBRARY/target/$WASM/release/explorandum.wasm" .
  wc --bytes explorandum.wasm
  explorandum map embed tiny foreign.h --range 3
  powerpc-linux-gnu-gcc "${C_WARNINGS[@]}" -I. -O1 -static "$C_LIBRARY/tests/games.c" \
    "$C_LIBRARY/target/$BIG_ENDIAN/release/libexplorandum.a" -o games
  manual_block verifier >verify.mjs
  for game in "${TARGET_GAMES[@]}"; do
    # shellcheck disable=SC2086
    compare_game $game
  done
)

# As with_target, for code that needs no more of the standard library than core.
with_core_for() {
  BUILD_STD=core with_target "$@"
}

# This poses as a 16-bit target, which saves building the standard library for a real one.
check_16_bits_are_refused() {
  { with_core_for "$WASM" cargo rustc --release --locked --target "$WASM" -p explorandum-core -- \
    --cfg 'target_pointer_width="16"' -A explicit_builtin_cfgs_in_flags 2>&1 || true; } |
    awk '/^error/ && !errors++' | grep "needs a 32-bit or 64-bit target"
}

compare_game() {
  local map=$1 range=$2 players=$3 starts=$4 hours=$5 seed=$6 arguments=()
  while [ ${#arguments[@]} -lt "$players" ]; do arguments+=("$C_LIBRARY/tests/twin.py"); done
  [ "$starts" = dealt ] || arguments+=(--shared-start)
  explorandum map convert "$map" map.bin
  # Twins who land together stay together, so every claim is a tie, and each must win some.
  explorandum play "${arguments[@]}" --map "$map" --range "$range" --hours "$hours" \
    --seed "$seed" --turn-ms 0 --json | python3 -c '
import json, sys
game = json.load(sys.stdin)
assert sys.argv[1] != "shared" or all(player["cells"] for player in game["players"])
print(game["digest"])
' "$starts" | tee expected
  qemu-ppc ./games map.bin "${@:2}" game.replay | diff expected -
  node "$C_LIBRARY/tests/games.mjs" explorandum.wasm map.bin "${@:2}" wasm.replay | diff expected -
  cmp game.replay wasm.replay
  explorandum replay verify game.replay
  node verify.mjs | diff expected -
}
