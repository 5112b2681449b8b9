//! Runs numbered jobs on several threads.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::{Context, Result};

struct Shared<I, F> {
    /// The remaining jobs, or `None` once the run is to stop.
    pending: Option<I>,
    collect: F,
    outcome: Result<()>,
}

/// Runs `work` on each of `pending`, with one `worker` state for each thread, and hands each result
/// to `collect` as soon as it is there. After a break or an error, nothing more is collected.
pub(crate) fn run<W, T>(
    threads: NonZeroUsize,
    pending: impl Iterator<Item = u64> + Send,
    worker: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, u64) -> Result<T> + Sync,
    collect: impl FnMut(u64, T) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    let shared = Mutex::new(Shared { pending: Some(pending), collect, outcome: Ok(()) });
    let next = || lock(&shared).pending.as_mut()?.next();
    let serve = || {
        let mut worker = worker();
        while let Some(job) = next() {
            let result = work(&mut worker, job);
            let mut shared = lock(&shared);
            if shared.pending.is_some() {
                let flow = result.and_then(|result| (shared.collect)(job, result));
                if !matches!(flow, Ok(ControlFlow::Continue(()))) {
                    (shared.pending, shared.outcome) = (None, flow.map(drop));
                }
            }
        }
    };
    thread::scope(|scope| {
        let started = (0..threads.get())
            .try_for_each(|_| thread::Builder::new().spawn_scoped(scope, serve).map(drop));
        started
            .inspect_err(|_| lock(&shared).pending = None)
            .context("cannot start a thread; give a lower --jobs")
    })?;
    shared.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
}

/// Applies `work` to each item on up to `threads` threads, and returns the results in order.
pub(crate) fn map<I: Sync, T: Send>(
    threads: NonZeroUsize,
    items: &[I],
    work: impl Fn(&I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let mut results = BTreeMap::new();
    let collect = |index, result| {
        results.insert(index, result);
        Ok(ControlFlow::Continue(()))
    };
    run(threads, 0..items.len() as u64, || (), |(), index| work(&items[index as usize]), collect)?;
    Ok(results.into_values().collect())
}

/// Locks a mutex, even if it is poisoned.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
