//! A second thread, which works out one block of bodies while the main thread reads and applies the others.
//!
//! Only the main thread may call the engine, so the laws are all that a second thread can take over.
//! The results are the same bits whichever thread gets a job.

use std::sync::{Arc, Barrier};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use cozy_physics_core::relativity::BodyBatch;
use crossbeam_channel::{Receiver, Sender, TryRecvError, TrySendError, bounded};

/// How long the thread spins for its next job: longer than the gap between the blocks of one tick,
/// and much shorter than that between ticks.
const SPIN_TIME: Duration = Duration::from_micros(150);

/// A job that needs nothing of the engine.
pub trait Job: Send + 'static {
    /// Does the work. It does nothing the second time.
    fn run(self) -> Self;
}

impl Job for BodyBatch {
    fn run(mut self) -> Self {
        self.step();
        self
    }
}

/// Takes one job at a time: each [`Self::start`] is followed by a [`Self::finish`].
pub struct Worker<J> {
    /// Started when first worth it; holds none if this machine or game has no thread to spare.
    thread: Option<Option<WorkerThread<J>>>,
    may_use_thread: fn() -> bool,
    /// The job, if the main thread is to do it.
    kept: Option<J>,
}

impl<J: Job> Worker<J> {
    /// `may_use_thread` is asked once, when a thread is first wanted.
    pub fn new(may_use_thread: fn() -> bool) -> Self {
        Self { thread: None, may_use_thread, kept: None }
    }

    /// Hands `job` to the thread if `on_a_thread` and there is one, and otherwise keeps it.
    pub fn start(&mut self, job: J, on_a_thread: bool) {
        let spawn = || (self.may_use_thread)().then(WorkerThread::spawn).flatten();
        self.kept = match on_a_thread.then(|| self.thread.get_or_insert_with(spawn)) {
            Some(Some(thread)) => thread.offer(job),
            _ => Some(job),
        };
    }

    /// Whether the thread has yet to finish the job.
    pub fn is_busy(&self) -> bool {
        let thread = self.thread.as_ref().and_then(Option::as_ref);
        self.kept.is_none() && thread.is_some_and(|it| it.results.is_empty())
    }

    /// Gives the job back, done.
    pub fn finish(&mut self) -> J {
        let job = self.kept.take().or_else(|| self.thread.as_ref()?.as_ref()?.collect());
        job.expect("a job was started, and the laws do not panic").run()
    }
}

/// The channels are never waited on, since that would allocate at some unforeseen tick.
struct WorkerThread<J> {
    jobs: Option<Sender<J>>,
    unclaimed: Receiver<J>,
    results: Receiver<J>,
    thread: Option<JoinHandle<()>>,
}

impl<J: Job> WorkerThread<J> {
    fn spawn() -> Option<Self> {
        (cozy_physics_core::internal::usable_threads() > 1).then_some(())?;
        let ((jobs, unclaimed), (done, results)) = (bounded::<J>(1), bounded(1));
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

    /// Gives the job back if the thread cannot take it.
    fn offer(&self, job: J) -> Option<J> {
        let Some(jobs) = &self.jobs else { return Some(job) };
        let refused = jobs.try_send(job).err().map(TrySendError::into_inner);
        self.wake();
        refused
    }

    /// On a busy machine the thread may not have begun, and then the job comes back undone: the
    /// frame must not wait for it.
    fn collect(&self) -> Option<J> {
        loop {
            match self.results.try_recv().or_else(|error| self.unclaimed.try_recv().or(Err(error)))
            {
                Err(TryRecvError::Empty) => thread::yield_now(),
                outcome => return outcome.ok(),
            }
        }
    }
}

impl<J> WorkerThread<J> {
    fn wake(&self) {
        self.thread.iter().for_each(|handle| handle.thread().unpark());
    }
}

impl<J> Drop for WorkerThread<J> {
    /// Waits for the thread, which must not outlive the library.
    fn drop(&mut self) {
        self.jobs = None;
        self.wake();
        self.thread.take().map(JoinHandle::join);
    }
}

/// Spins for a moment before it sleeps, since being woken takes longer than a job does.
fn next_job<J>(inbox: &Receiver<J>) -> Option<J> {
    let mut since = Instant::now();
    loop {
        match inbox.try_recv() {
            Err(TryRecvError::Empty) if since.elapsed() < SPIN_TIME => std::hint::spin_loop(),
            Err(TryRecvError::Empty) => {
                thread::park();
                since = Instant::now();
            }
            outcome => return outcome.ok(),
        }
    }
}
