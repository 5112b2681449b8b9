//! Recognises common crashes in each language from a bot's stderr.

use crate::os::shell::{LIST_SEPARATOR, VENV_PYTHON};

/// The fix for a crash of unknown cause. It may be published, so it has no seed or path.
pub(super) const DEBUG: &str =
    "to repeat the crash for a debugger, begin with `explorandum check .` in the bot's folder";

/// The messages, in lower case, that the JVM prints to stdout when it cannot allocate its own memory.
const JAVA_HAS_NO_MEMORY: [&str; 7] = [
    "insufficient memory for the java runtime",
    "could not reserve enough space",
    "too small maximum heap",
    "too small initial heap",
    "initial heap size set to a larger value",
    "java.lang.outofmemoryerror",
    "pthread_create failed",
];

pub(super) fn java_has_no_memory(line: &str) -> bool {
    let line = line.to_lowercase();
    JAVA_HAS_NO_MEMORY.iter().any(|sign| line.contains(sign))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CrashKind {
    Stub,
    Sanitizer,
    Memory,
    ReadOnly,
    Denied,
    ScratchFull,
    Network,
    ModuleSystem,
    OwnModule,
    PythonModule,
    Package,
    ClassPath,
    Program,
    MainClass,
    NewerRuntime,
    Library,
    Syntax,
    Recursion,
    File,
    EndOfInput,
}

/// In lower case. An earlier cause goes before a later one.
const SIGNS: [(CrashKind, &[&str]); 20] = [
    (
        CrashKind::Stub,
        &[
            "python was not found",
            "no developer tools were found",
            "unable to locate a java runtime",
        ],
    ),
    (CrashKind::Sanitizer, &["reserveshadowmemoryrange", "addresssanitizer failed to allocate"]),
    (
        CrashKind::Memory,
        &[
            "memoryerror",
            "out of memory",
            "bad_alloc",
            "allocation failed",
            "memory allocation",
            "cannot allocate",
            "memory exhausted",
            "insufficient memory",
            "paging file is too small",
            "outofmemoryexception",
            "cannot map zero-fill pages",
            "hresult: 0x80070008",
            "hresult: 0x8007000e",
        ],
    ),
    (
        CrashKind::ReadOnly,
        &["read-only file system", "readonly database", "unable to open database file"],
    ),
    (CrashKind::ScratchFull, &["no space left on device", "file too large"]),
    (CrashKind::Denied, &["permission denied", "accessdeniedexception"]),
    (
        CrashKind::Network,
        &[
            "network is unreachable",
            "failure in name resolution",
            "eai_again",
            "enetunreach",
            "unknownhostexception",
        ],
    ),
    (CrashKind::ModuleSystem, &["require is not defined", "cannot use import statement"]),
    (
        CrashKind::MainClass,
        &[
            "could not find or load main class",
            "main method not found",
            "can't find main(",
            "no main manifest",
            "corrupt jarfile",
        ],
    ),
    (
        CrashKind::OwnModule,
        &[
            "cannot find module '/",
            "cannot find module '.",
            "attempted relative import",
            "cannot import name",
        ],
    ),
    (CrashKind::PythonModule, &["no module named"]),
    (
        CrashKind::Package,
        &["cannot find module", "cannot find package", "cannot load such file", "can't locate "],
    ),
    (CrashKind::ClassPath, &["noclassdeffounderror", "error: package "]),
    (
        CrashKind::Program,
        &["command not found", ": not found", "is not recognized as", "can't recognize"],
    ),
    (CrashKind::NewerRuntime, &["unsupportedclassversionerror", "version `glibc"]),
    (
        CrashKind::Library,
        &[
            "error while loading shared libraries",
            "cannot open shared object",
            "dll load failed",
            "library not loaded",
        ],
    ),
    (
        CrashKind::Syntax,
        &[
            "syntaxerror",
            "syntax error",
            "indentationerror",
            "taberror",
            ": error: ",
            "compilation failed",
        ],
    ),
    (
        CrashKind::Recursion,
        &[
            "recursionerror",
            "stackoverflowerror",
            "maximum call stack",
            "overflowed its stack",
            "stack overflow",
        ],
    ),
    (
        CrashKind::File,
        &[
            "no such file or directory",
            "nosuchfileexception",
            "cannot find the file",
            "cannot find the path",
            "could not find file",
        ],
    ),
    (CrashKind::EndOfInput, &["eoferror: eof when reading", "no line found"]),
];

/// Only this many last lines, not counting stack frames, are searched. Earlier ones are debug output.
const MESSAGE_LINES: usize = 40;

/// Returns the index of the line that names a known kind of crash, and that kind.
pub(super) fn recognise(stderr: &[String]) -> Option<(usize, CrashKind)> {
    // Go follows its message with the stacks of all its threads.
    let is_go_stack = |line: &String| line == "runtime stack:" || line.starts_with("goroutine ");
    let stderr = &stderr[..stderr.iter().position(is_go_stack).unwrap_or(stderr.len())];
    // Python may have printed errors that it caught. Bad JSON is a `SyntaxError` to JavaScript.
    let last_error = stderr.iter().rposition(|line| line.starts_with("Traceback (")).unwrap_or(0);
    let is_message = |line: &str| !line.trim_start().starts_with("at ") && !line.contains(" JSON");
    let lines =
        stderr.iter().enumerate().skip(last_error).rev().filter(|(_, line)| is_message(line));
    let lines = lines.take(MESSAGE_LINES).map(|(at, line)| (at, line.to_lowercase()));
    SIGNS.into_iter().find_map(|(cause, signs)| {
        let mut lines = lines.clone();
        lines
            .find(|(_, line)| signs.iter().any(|sign| line.contains(sign)))
            .map(|(at, _)| (at, cause))
    })
}

impl CrashKind {
    pub(super) fn fix(self, memory_mb: u32, is_sandboxed: bool) -> String {
        let fix = match (self, is_sandboxed) {
            (Self::Memory, _) if memory_mb > 0 => {
                return format!(
                    "it ran out of memory; use less than {memory_mb} MB, or raise --memory-mb"
                );
            }
            (Self::Memory, _) => "it ran out of memory; use less",
            (Self::ReadOnly | Self::Denied, true) => {
                "in the sandbox it has only its own files; write to the folder in $TMPDIR, or print to stderr"
            }
            (Self::Denied, false) => "it may not open or run a file; check that file's permissions",
            (Self::ReadOnly, false) => {
                "it writes where nothing can be written; write to a temporary folder, or print to stderr"
            }
            (Self::ScratchFull, true) => "in the sandbox it may write 64 MiB a game; write less",
            (Self::ScratchFull, false) => "the disk is full; write less, or make room",
            (Self::Network, true) => {
                "the sandbox has no network; keep what it needs in its own folder"
            }
            (Self::Network, false) => {
                "it cannot reach the network; keep what it needs in its own folder"
            }
            (Self::ModuleSystem, _) => {
                "end the file's name in .mjs to use `import`, or in .cjs to use `require`"
            }
            (Self::MainClass, _) => {
                "give its .java file, or compile it and name the class that has `main`, as in \"java -cp out Bob\""
            }
            (Self::PythonModule | Self::Package, true) => {
                "install the missing module for the whole machine, or put it in the bot's folder; the sandbox hides your home folder"
            }
            (Self::PythonModule, false) => &format!(
                "install the missing module for the interpreter that runs it, or give one that has it, as in \"{VENV_PYTHON} bot.py\""
            ),
            (Self::Package, false) => {
                "install the missing package in the bot's folder, as with `npm install`"
            }
            (Self::ClassPath, _) => &format!(
                "install the missing library, and give the class path, as in \"java -cp 'out{LIST_SEPARATOR}lib/*' Bob\""
            ),
            (Self::OwnModule, _) => {
                "an import names what is not there; check its spelling, and write `import helper` in Python, or the file's path and ending in JavaScript"
            }
            (Self::Program, _) => "install the program that it or its `#!` line names",
            (Self::Stub, _) => {
                "the system has only a placeholder for its language; install the language itself"
            }
            (Self::Sanitizer, _) => {
                "a sanitizer reserves more memory than any limit allows; give --memory-mb 0"
            }
            (Self::NewerRuntime, _) => {
                "it was built for a newer system than this; build it again on this machine"
            }
            (Self::Library, _) => "install the missing library, or build it again on this machine",
            (Self::Syntax, _) => {
                "it does not compile; mend the syntax error, or the other mistake, at the line that is named"
            }
            (Self::Recursion, _) => {
                "it recursed too deeply; search with a loop and a list of cells to visit"
            }
            (Self::File, true) => {
                "a file is missing; open it by a path from the bot's own source file, and keep it in the bot's folder, since the sandbox hides the rest, and what links there lead to, unless the roster has it in `reads`"
            }
            (Self::File, false) => {
                "a file is missing; open it by a path from the bot's own source file, since the working folder may be another"
            }
            (Self::EndOfInput, _) => {
                "it read past its input; read one line for each answer, through one reader, and stop when the input ends"
            }
        };
        fix.into()
    }
}
