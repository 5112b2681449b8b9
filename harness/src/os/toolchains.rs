//! The programs that build or run other programs.

use std::path::Path;

const INTERPRETERS: [&str; 15] = [
    "bash", "bun", "deno", "dotnet", "java", "julia", "lua", "node", "perl", "php", "py", "pypy",
    "python", "ruby", "sh",
];
const BUILD_TOOLS: [&str; 18] = [
    "c++", "cargo", "cc", "clang", "clang++", "cmake", "g++", "gcc", "ghc", "go", "gradle",
    "javac", "kotlinc", "ld", "make", "mvn", "rustc", "zig",
];
/// These run a program too, but a machine is not expected to have them.
const WRAPPERS: [&str; 5] = ["cmd", "env", "powershell", "pwsh", "uv"];

/// Returns the usual name of every toolchain program.
pub(crate) fn all() -> impl Iterator<Item = &'static str> {
    INTERPRETERS.into_iter().chain(BUILD_TOOLS).chain(["python3"])
}

/// Returns arguments with which a toolchain does nothing, and succeeds if it works.
pub(crate) fn smoke_test_arguments(name: &str) -> &'static [&'static str] {
    match name {
        "sh" => &["-c", ":"],
        "go" | "zig" => &["version"],
        "java" | "javac" | "kotlinc" => &["-version"],
        "dotnet" => &["--list-runtimes"],
        _ if name.starts_with("lua") => &["-v"],
        _ => &["--version"],
    }
}

/// Returns whether `program` is a toolchain, ignoring any version in its name.
pub(crate) fn includes(program: &Path) -> bool {
    is_among(program, all())
}

/// Returns whether `program` runs a file that it is given. A bot's own file never shadows it.
pub(crate) fn is_launcher(program: &Path) -> bool {
    is_among(program, INTERPRETERS.into_iter().chain(WRAPPERS))
}

fn is_among(program: &Path, mut names: impl Iterator<Item = &'static str>) -> bool {
    let name = program.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_version = |ch: char| ch.is_ascii_digit() || ".-".contains(ch);
    let plain = name.trim_end_matches(".exe").trim_end_matches(is_version);
    names.any(|known| known == plain)
}
