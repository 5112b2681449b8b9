//! Tells language runtimes the memory limit, since they would size themselves by the whole machine.

use std::env;

use crate::util::processors;

/// The rest of the limit is for a runtime's own code, classes and threads.
const HEAP_PERCENT: u32 = 60;
/// Java's crash report goes here, instead of into the bot's folder.
const NULL_DEVICE: &str = if cfg!(windows) { "NUL" } else { "/dev/null" };
/// Each numpy thread takes about 80 MB, so this leaves most of the limit to the bot.
const MB_PER_MATH_THREAD: u32 = 512;
const MATH_THREADS: [&str; 3] = ["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"];

/// Returns the environment variables for a bot. If it `inherits` the user's, those take precedence.
pub(super) fn environment(memory_mb: u32, inherits: bool) -> Vec<(&'static str, String)> {
    if memory_mb == 0 {
        return Vec::new();
    }
    let own = |name| env::var(name).ok().filter(|_| inherits);
    let java = format!(
        "-XX:+IgnoreUnrecognizedVMOptions -XX:MaxRAM={memory_mb}m -XX:MaxRAMPercentage={HEAP_PERCENT} \
         -XX:ErrorFile={NULL_DEVICE} -XX:-DumpReplayDataOnError {}",
        own("JAVA_TOOL_OPTIONS").unwrap_or_default()
    );
    let mut variables = vec![("JAVA_TOOL_OPTIONS", java)];
    // Without these, .NET and Go let garbage pile up past the limit.
    let heap_bytes = (u64::from(memory_mb) << 20) * u64::from(HEAP_PERCENT) / 100;
    let heaps = [
        ("DOTNET_GCHeapHardLimit", format!("{heap_bytes:x}")),
        ("GOMEMLIMIT", heap_bytes.to_string()),
    ];
    variables.extend(heaps.into_iter().filter(|(name, _)| own(name).is_none()));
    if MATH_THREADS.into_iter().all(|name| own(name).is_none()) {
        let threads = (memory_mb / MB_PER_MATH_THREAD).clamp(1, processors().get() as u32);
        variables.extend(MATH_THREADS.map(|name| (name, threads.to_string())));
    }
    variables
}
