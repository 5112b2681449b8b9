//! Threads that share a batch's work with the caller.

use std::{io, mem, process};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

pub struct WorkerPool {
    /// The number of threads, including the caller's.
    pub threads: usize,
    /// The pool and the ID of the process that owns it, since threads do not survive a fork.
    workers: Option<(ThreadPool, u32)>,
}

impl WorkerPool {
    pub fn new(threads: usize) -> Self {
        Self { threads, workers: None }
    }

    pub fn run<T: Send>(
        &mut self,
        mut parts: impl Iterator<Item = T>,
        work: impl Fn(T) + Sync,
    ) -> io::Result<()> {
        if self.threads == 1 {
            parts.for_each(work);
            return Ok(());
        }
        self.forget_if_forked();
        let (workers, _) = match &self.workers {
            Some(workers) => workers,
            None => {
                let pool = ThreadPoolBuilder::new().num_threads(self.threads - 1).build();
                self.workers.insert((pool.map_err(io::Error::other)?, process::id()))
            }
        };
        let (own, work) = (parts.next(), &work);
        workers.in_place_scope(|scope| {
            parts.for_each(|part| scope.spawn(move |_| work(part)));
            own.into_iter().for_each(work);
        });
        Ok(())
    }

    fn forget_if_forked(&mut self) {
        mem::forget(self.workers.take_if(|(_, owner)| *owner != process::id()));
    }
}

impl Drop for WorkerPool {
    fn drop(&mut self) {
        self.forget_if_forked();
    }
}
