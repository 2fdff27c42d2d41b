//! Spreading jobs over the cores.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// Does `work` for each job, starting them in order, on one thread for each core or on `threads`.
pub fn run<T: Sync>(jobs: &[T], threads: Option<NonZero<usize>>, work: impl Fn(&T) + Sync) {
    let threads = threads.or(thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        for _ in 0..threads.min(jobs.len()) {
            scope.spawn(|| {
                while let Some(job) = jobs.get(next.fetch_add(1, Ordering::Relaxed)) {
                    work(job);
                }
            });
        }
    });
}

/// The same for work that can fail. It gives the results in the order of the jobs.
pub fn map<T: Sync, R: Send + Sync>(
    jobs: &[T],
    work: impl Fn(&T) -> anyhow::Result<R> + Sync,
) -> anyhow::Result<Vec<R>> {
    let slots: Vec<_> = jobs.iter().map(|job| (job, std::sync::OnceLock::new())).collect();
    run(&slots, None, |(job, slot)| {
        slot.get_or_init(|| work(job));
    });
    slots.into_iter().filter_map(|(_, slot)| slot.into_inner()).collect()
}
