# shellcheck shell=bash
# The tools and linters for the starters in C, C++, C#, Go, JavaScript and Java. Source it after tools.sh.

NODE_TOOLS="$TOOLS/node"
NODE_PACKAGES=(
  eslint@9.39.1 @eslint/js@9.39.1 globals@16.5.0 typescript@5.9.3 @types/node@20.19.25
  playwright-core@1.64.1
)

need_starter_tools() {
  command -v dotnet >/dev/null || need_dotnet
  need_node
}

# The oldest SDK that the starter allows.
need_dotnet() {
  need_conda dotnet dotnet-sdk=8
  export PATH="$PATH:$TOOLS/dotnet/lib/dotnet" DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
}

# Playwright needs Node.js 20, and Debian 12 has 18.
need_node() {
  if ! command -v npm >/dev/null || ! node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; then
    need_conda nodejs nodejs=20
    export PATH="$TOOLS/nodejs/bin:$PATH"
  fi
  local installed="$NODE_TOOLS/installed"
  [ -f "$installed" ] && [ "$(cat "$installed")" = "${NODE_PACKAGES[*]}" ] && return
  mkdir -p "$NODE_TOOLS"
  npm install --prefix "$NODE_TOOLS" --save-exact --ignore-scripts --no-audit --no-fund \
    --loglevel=error "${NODE_PACKAGES[@]}"
  echo "${NODE_PACKAGES[*]}" >"$installed"
}

lint_starters() {
  lint_c harness/starters/c/bot.c
  cppcheck --quiet --language=c++ --enable=warning,portability --error-exitcode=1 \
    harness/starters/arduino/bot.ino
  lint_cpp harness/starters/cpp/bot.cpp
  lint_csharp harness/starters/csharp
  lint_go harness/starters/go
  lint_javascript harness/starters/javascript/bot.mjs
  lint_java harness/starters/java/Bot.java
}

lint_c() {
  cc -std=c99 -O2 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -S -o /dev/null "$1"
  cppcheck --quiet --std=c99 --enable=warning,style,performance,portability --error-exitcode=1 "$1"
}

lint_cpp() {
  c++ -std=c++20 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -fsyntax-only "$1"
  cppcheck --quiet --std=c++20 --enable=warning,style,performance,portability --error-exitcode=1 "$1"
}

# The SDK's analyzers run as part of a build.
lint_csharp() {
  dotnet build "$1" --artifacts-path "$TOOLS/csharp" --disable-build-servers --verbosity quiet \
    -p:OutDir="$TOOLS/csharp/out/" -warnaserror -p:AnalysisMode=Recommended
  dotnet format whitespace "$1" --folder --verify-no-changes
}

lint_go() {
  (cd "$1" && go vet . && gofmt -d . | diff /dev/null -)
}

# ESLint reads every tracked script, and not only the starter.
lint_javascript() {
  local modules="$NODE_TOOLS/node_modules"
  git ls-files -z '*.js' '*.mjs' '*.cjs' | NODE_PATH="$modules" \
    xargs -0 "$modules/.bin/eslint" --config .ci/eslint.config.cjs --max-warnings 0
  check_types_for_node "$1"
}

check_types_for_node() {
  local modules="$NODE_TOOLS/node_modules"
  "$modules/.bin/tsc" --noEmit --allowJs --checkJs --strict --skipLibCheck --target es2022 \
    --module nodenext --typeRoots "$modules/@types" --types node "$@"
}

lint_java() {
  javac --release 17 -Xlint:all -Werror -d "$TOOLS/classes" "$1"
  checkstyle -c .ci/checkstyle.xml "$1"
}
