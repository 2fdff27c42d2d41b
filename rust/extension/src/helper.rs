//! Works out one block of bodies while the main thread reads and applies the others.
//!
//! Only the main thread may call the engine, so the laws are all that a second thread can take over.
//! The results are the same bits whichever thread gets a job.

use std::sync::{Arc, Barrier};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, TryRecvError, TrySendError, bounded};

use crate::engine::settings;

/// Longer than the gap between the blocks of one tick, and much shorter than that between ticks.
const PATIENCE: Duration = Duration::from_micros(150);

/// A job that needs nothing of the engine.
pub trait Work: Send + 'static {
    /// Does nothing the second time.
    fn run(self) -> Self;
}

/// Takes one job at a time: each [`Self::start`] is followed by a [`Self::finish`].
pub struct Evaluator<Job> {
    /// Started when first worth it; holds none if this machine or game has no thread to spare.
    helper: Option<Option<Helper<Job>>>,
    kept: Option<Job>,
}

impl<Job> Default for Evaluator<Job> {
    fn default() -> Self {
        Self { helper: None, kept: None }
    }
}

impl<Job: Work> Evaluator<Job> {
    pub fn start(&mut self, job: Job, on_a_thread: bool) {
        self.kept = match on_a_thread.then(|| self.helper.get_or_insert_with(Helper::spawn)) {
            Some(Some(helper)) => helper.offer(job),
            _ => Some(job),
        };
    }

    pub fn finish(&mut self) -> Job {
        let job = self.kept.take().or_else(|| self.helper.as_ref()?.as_ref()?.collect());
        job.expect("a job was started, and the laws do not panic").run()
    }
}

/// The channels are never waited on, since that would allocate at some unforeseen tick.
struct Helper<Job> {
    jobs: Option<Sender<Job>>,
    unclaimed: Receiver<Job>,
    results: Receiver<Job>,
    thread: Option<JoinHandle<()>>,
}

impl<Job: Work> Helper<Job> {
    fn spawn() -> Option<Self> {
        thread::available_parallelism().ok().filter(|cores| cores.get() > 1)?;
        settings::use_helper_thread().then_some(())?;
        let ((jobs, unclaimed), (done, results)) = (bounded::<Job>(1), bounded(1));
        let (inbox, started) = (unclaimed.clone(), Arc::new(Barrier::new(2)));
        let has_started = Arc::clone(&started);
        let work = move || {
            has_started.wait();
            while next_job(&inbox).is_some_and(|job| done.try_send(job.run()).is_ok()) {}
        };
        let thread = thread::Builder::new().name("cozy physics".into()).spawn(work).ok()?;
        started.wait();
        Some(Self { jobs: Some(jobs), unclaimed, results, thread: Some(thread) })
    }

    /// Gives the job back if the helper cannot take it.
    fn offer(&self, job: Job) -> Option<Job> {
        let Some(jobs) = &self.jobs else { return Some(job) };
        let refused = jobs.try_send(job).err().map(TrySendError::into_inner);
        self.wake();
        refused
    }

    /// On a busy machine the helper may not have begun, and then the job comes back undone: the
    /// frame must not wait for it.
    fn collect(&self) -> Option<Job> {
        loop {
            match self.results.try_recv().or_else(|error| self.unclaimed.try_recv().or(Err(error)))
            {
                Err(TryRecvError::Empty) => thread::yield_now(),
                outcome => return outcome.ok(),
            }
        }
    }
}

impl<Job> Helper<Job> {
    fn wake(&self) {
        self.thread.iter().for_each(|handle| handle.thread().unpark());
    }
}

impl<Job> Drop for Helper<Job> {
    /// Waits for the thread, which must not outlive the library.
    fn drop(&mut self) {
        self.jobs = None;
        self.wake();
        self.thread.take().map(JoinHandle::join);
    }
}

/// Spins for a moment before it sleeps, since being woken takes longer than a job does.
fn next_job<Job>(inbox: &Receiver<Job>) -> Option<Job> {
    let mut since = Instant::now();
    loop {
        match inbox.try_recv() {
            Err(TryRecvError::Empty) if since.elapsed() < PATIENCE => std::hint::spin_loop(),
            Err(TryRecvError::Empty) => {
                thread::park();
                since = Instant::now();
            }
            outcome => return outcome.ok(),
        }
    }
}
