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
    JAVA_HAS_NO_MEMORY.iter().any(|message| line.contains(message))
}

/// The messages, in lower case, of a program that ran out of memory.
const OUT_OF_MEMORY: [&str; 13] = [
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
];

/// Returns the known crashes in order of precedence: their messages in lower case, and their fixes.
fn known_crashes(memory_mb: u32, is_sandboxed: bool) -> [(&'static [&'static str], String); 20] {
    let fix =
        |inside: &str, outside: &str| String::from(if is_sandboxed { inside } else { outside });
    let use_tmpdir = "in the sandbox it has only its own files; write to the folder in $TMPDIR, or print to stderr";
    let install_module = "install the missing module for the whole machine, or put it in the bot's folder; the sandbox hides your home folder";
    [
        (
            &["python was not found", "no developer tools were found", "unable to locate a java runtime"],
            "the system has only a placeholder for its language; install the language itself".into(),
        ),
        (
            &["reserveshadowmemoryrange", "addresssanitizer failed to allocate"],
            "a sanitizer reserves more memory than any limit allows; give --memory-mb 0".into(),
        ),
        (
            &OUT_OF_MEMORY,
            match memory_mb {
                0 => "it ran out of memory; use less".into(),
                _ => format!("it ran out of memory; use less than {memory_mb} MB, or raise --memory-mb"),
            },
        ),
        (
            &["read-only file system", "readonly database", "unable to open database file"],
            fix(use_tmpdir, "it writes to a read-only place; write to a temporary folder, or print to stderr"),
        ),
        (
            &["no space left on device", "file too large"],
            fix("in the sandbox it may write 64 MiB a game; write less", "the disk is full; write less, or free some space"),
        ),
        (
            &["permission denied", "accessdeniedexception"],
            fix(use_tmpdir, "it may not open or run a file; check that file's permissions"),
        ),
        (
            &["network is unreachable", "failure in name resolution", "eai_again", "enetunreach", "unknownhostexception"],
            fix("the sandbox has no network", "it cannot reach the network") + "; keep what it needs in its own folder",
        ),
        (
            &["require is not defined", "cannot use import statement"],
            "end the file's name in .mjs to use `import`, or in .cjs to use `require`".into(),
        ),
        (
            &["could not find or load main class", "main method not found", "can't find main(", "no main manifest", "corrupt jarfile"],
            "give its .java file, or compile it and name the class that has `main`, as in \"java -cp out Bob\"".into(),
        ),
        (
            &["cannot find module '/", "cannot find module '.", "attempted relative import", "cannot import name"],
            "an import was not found; check its spelling, and write `import helper` in Python, or the file's path and extension in JavaScript".into(),
        ),
        (
            &["no module named"],
            fix(install_module, &format!("install the missing module for the interpreter that runs it, or give one that has it, as in \"{VENV_PYTHON} bot.py\"")),
        ),
        (
            &["cannot find module", "cannot find package", "cannot load such file", "can't locate "],
            fix(install_module, "install the missing package in the bot's folder, as with `npm install`"),
        ),
        (
            &["noclassdeffounderror", "error: package "],
            format!("install the missing library, and give the class path, as in \"java -cp 'out{LIST_SEPARATOR}lib/*' Bob\""),
        ),
        (
            &["command not found", ": not found", "is not recognized as", "can't recognize"],
            "install the program that it or its `#!` line names".into(),
        ),
        (
            &["unsupportedclassversionerror", "version `glibc"],
            "it was built for a newer system than this; build it again on this machine".into(),
        ),
        (
            &["error while loading shared libraries", "cannot open shared object", "dll load failed", "library not loaded"],
            "install the missing library, or build it again on this machine".into(),
        ),
        (
            &["syntaxerror", "syntax error", "indentationerror", "taberror", ": error: ", "compilation failed"],
            "it does not compile; fix the syntax error or other mistake at the line shown".into(),
        ),
        (
            &["recursionerror", "stackoverflowerror", "maximum call stack", "overflowed its stack", "stack overflow"],
            "it recursed too deeply; search with a loop and a list of cells to visit".into(),
        ),
        (
            &["no such file or directory", "nosuchfileexception", "cannot find the file", "cannot find the path", "could not find file"],
            fix(
                "a file is missing; open it by a path relative to the bot's source file, and keep it in the bot's folder: the sandbox hides other files and the targets of links, unless the roster lists them in `reads`",
                "a file is missing; open it by a path relative to the bot's source file, since the working directory may differ",
            ),
        ),
        (
            &["eoferror: eof when reading", "no line found"],
            "it read past its input; read one line for each answer, through one reader, and stop when the input ends".into(),
        ),
    ]
}

/// Only this many last lines, not counting stack frames, are searched. Earlier ones are debug output.
const MESSAGE_LINES: usize = 40;

/// Returns the index of the line that names a known crash, and the fix.
pub(super) fn recognise(
    stderr: &[String],
    memory_mb: u32,
    is_sandboxed: bool,
) -> Option<(usize, String)> {
    // Go follows its message with the stacks of all its threads.
    let is_go_stack = |line: &String| line == "runtime stack:" || line.starts_with("goroutine ");
    let stderr = &stderr[..stderr.iter().position(is_go_stack).unwrap_or(stderr.len())];
    // Python may have printed errors that it caught. Bad JSON is a `SyntaxError` to JavaScript.
    let last_error = stderr.iter().rposition(|line| line.starts_with("Traceback (")).unwrap_or(0);
    let is_message = |line: &str| !line.trim_start().starts_with("at ") && !line.contains(" JSON");
    let lines =
        stderr.iter().enumerate().skip(last_error).rev().filter(|(_, line)| is_message(line));
    let lines = lines.take(MESSAGE_LINES).map(|(at, line)| (at, line.to_lowercase()));
    known_crashes(memory_mb, is_sandboxed).into_iter().find_map(|(messages, fix)| {
        let (at, _) =
            lines.clone().find(|(_, line)| messages.iter().any(|it| line.contains(it)))?;
        Some((at, fix))
    })
}
