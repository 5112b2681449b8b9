# shellcheck shell=bash
# The Debian packages of each step. They alone need root, so they are installed before any work.

# Usage: unless_found COMMAND PACKAGE... Prints the packages if the command is missing.
unless_found() {
  command -v "$1" >/dev/null || echo "${@:2}"
}

packages_of_every_step() {
  unless_found git git
  unless_found cc gcc libc6-dev
  unless_found c++ g++
  unless_found micromamba curl ca-certificates bzip2
  python3 -c 'import ensurepip' 2>/dev/null || echo python3-venv
}

packages_of_starters() {
  unless_found go golang-go
  unless_found javac default-jdk-headless
  unless_found make make
}

packages_of() {
  case $1 in
    lint) packages_of_starters && echo shellcheck cppcheck checkstyle ;;
    tests) packages_of_starters && echo bubblewrap arduino-builder arduino-core-avr gcc-avr avr-libc ;;
    pages) echo chromium fonts-dejavu-core ;;
    firmware) echo shellcheck ;;
    c_library) echo gcc-arm-none-eabi libnewlib-arm-none-eabi cppcheck cmake make ;;
    targets) echo qemu-user gcc-powerpc-linux-gnu libc6-dev-powerpc-cross ;;
    cases) packages_of_starters && echo bubblewrap ;;
    windows) echo gcc-mingw-w64-x86-64-win32 wine wine64 ;;
    arm) echo gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user ;;
  esac
}

# Usage: need_packages_of STEP...
need_packages_of() {
  local step packages
  mapfile -t packages < <({ packages_of_every_step; for step; do packages_of "$step"; done; } | xargs -r -n1 | sort -u)
  need_debian "${packages[@]}"
}

need_debian() {
  command -v dpkg-query >/dev/null ||
    stop "These checks need Debian. On another system, run: cargo test --workspace"
  local package missing=() install
  for package; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  install="apt-get update -qq && apt-get install -y -qq --no-install-recommends ${missing[*]}"
  if [ "$EUID" = 0 ]; then
    DEBIAN_FRONTEND=noninteractive sh -c "$install"
  elif can_sudo; then
    sudo env DEBIAN_FRONTEND=noninteractive sh -c "$install"
  else
    stop "Some packages are missing. Ask an administrator to run this as root, and then try again:" \
      "  $install"
  fi
}

# It asks for a password only on a terminal.
can_sudo() {
  command -v sudo >/dev/null && { sudo -n true 2>/dev/null || { [ -t 0 ] && sudo -v; }; }
}

# Unpacks packages, and those of their dependencies that the machine lacks, into a new folder. With
# package lists of its own, it needs no root.
unpack_debian() {
  local root=$1 work package apt
  shift
  work=$(mktemp -d -p "$TOOLS")
  mkdir -p "$work/lists/partial"
  apt=(apt-get -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update -qq
  "${apt[@]}" install --simulate --no-install-recommends "$@" | awk '$1 == "Inst" { print $2 }' |
    (cd "$work" && xargs "${apt[@]}" download -qq)
  for package in "$work"/*.deb; do
    dpkg --extract "$package" "$work/root"
  done
  mv "$work/root" "$root"
  rm -r "$work"
}
