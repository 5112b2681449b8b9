# shellcheck shell=bash
# The crates as a registry would get them.

PUBLISHED=(core protocol bots maps engine harness)

# Cargo builds each crate from its archive alone. In a folder that it has used before, it would take
# the crates that it built then for the same version.
crates() (
  local folder name file
  work=$(mktemp -d)
  trap 'rm -r "$work"' EXIT
  cargo package --locked --workspace --allow-dirty --target-dir "$work"
  for folder in "${PUBLISHED[@]}"; do
    name=$(sed -n '2s/^name = "\(.*\)"$/\1/p' "$folder/Cargo.toml")
    for file in LICENSE-APACHE LICENSE-MIT "$folder/README.md"; do
      tar -xzOf "$work/package/$name"-[0-9]*.crate --wildcards --no-wildcards-match-slash "*/${file#*/}" |
        cmp "$file" -
    done
  done
  # The README's `cargo run` needs exactly one default among the workspace's programs.
  cargo metadata --no-deps --format-version 1 | grep -o '"default_run":"[^"]*"' |
    diff - <(echo '"default_run":"explorandum"')
  cd "$work" || exit
  debug/explorandum play | grep "available cells were claimed"
)
