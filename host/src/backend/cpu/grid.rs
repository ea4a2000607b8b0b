//! Spreads the blocks of a launch over the cores.

use std::panic::resume_unwind;
use std::sync::LazyLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::{process, thread};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::block::{Job, Runner};
use crate::Result;

/// A pool of our own, since all workers of the program's may be waiting for this launch. Without
/// one, blocks run on the calling thread. It belongs to the process of that id: a child of `fork` has
/// none of its threads.
static POOL: LazyLock<Option<(ThreadPool, u32)>> =
    LazyLock::new(|| Some((ThreadPoolBuilder::new().build().ok()?, process::id())));

/// How many cores a launch may use.
#[derive(Clone, Copy, PartialEq)]
pub enum Cores {
    All,
    One,
}

/// Runs every block, or stops soon after one fails.
pub fn run(job: &Job, cores: Cores) -> Result<()> {
    let pool = (cores == Cores::All).then(|| POOL.as_ref()).flatten();
    let blocks: usize = job.plan.grid.iter().map(|&along| along as usize).product();
    let workers = blocks.min(pool.map_or(1, |(pool, _)| pool.current_num_threads()));
    // Batches are small enough to even out the load, and keep the cores off the counter.
    let batch = (blocks / (16 * workers)).clamp(1, 256);
    let next = AtomicUsize::new(0);
    let run_batches = |runner: &mut Runner<'_>| {
        loop {
            let first = next.fetch_add(batch, Relaxed);
            if first >= blocks {
                return Ok(());
            }
            runner
                .run(first..blocks.min(first + batch))
                .inspect_err(|_| next.store(blocks, Relaxed))?;
        }
    };
    let work = |_| Runner::with(job, run_batches);
    let Some((pool, _)) = pool.filter(|(_, owner)| workers > 1 && *owner == process::id()) else {
        // On a thread that unwinds, a runner could not tell whether a kernel does.
        return match thread::panicking() {
            true => elsewhere(|| work(0)),
            false => work(0),
        };
    };
    let spread = || pool.install(|| (0..workers).into_par_iter().try_for_each(work));
    // A worker of the program's pool would run other tasks while it waits, and one of those
    // may want the queue's lock, which this thread holds.
    match rayon::current_thread_index() {
        Some(_) => elsewhere(spread),
        None => spread(),
    }
}

/// Has a new system thread do the work.
fn elsewhere(work: impl FnOnce() -> Result<()> + Send) -> Result<()> {
    thread::scope(|scope| scope.spawn(work).join()).unwrap_or_else(|panic| resume_unwind(panic))
}
