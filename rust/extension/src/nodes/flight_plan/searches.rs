//! The searches that go on after their call: a little on each frame, or on a thread.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{Builder, JoinHandle};
use std::time::{Duration, Instant};

use cozy_physics_core::internal::usable_threads;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use parking_lot::Mutex;

use super::requests::{Answer, PlanSearch};
use crate::engine::{callbacks, scene, settings, threads};

/// What all searches together may spend in a frame, before the slice that is under way ends.
const BUDGET: Duration = Duration::from_micros(700);

static RUNNING: Mutex<VecDeque<Running>> = Mutex::new(VecDeque::new());

/// Whether [`advance_all`] is to be called on the next frame.
static IS_DUE: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, PartialEq)]
pub enum SearchMode {
    AtOnce,
    OverFrames,
    OnThread,
}

impl SearchMode {
    pub const ALL: [(Self, &str); 3] = [
        (Self::AtOnce, "SEARCH_AT_ONCE"),
        (Self::OverFrames, "SEARCH_OVER_FRAMES"),
        (Self::OnThread, "SEARCH_ON_THREAD"),
    ];
}

type Outcome = Result<Answer, String>;

/// Has a plan take an outcome, and describes that.
type Finish = Box<dyn FnOnce(Outcome) -> VarDictionary + Send + Sync>;

struct Running {
    plan: InstanceId,
    work: Work,
    finish: Finish,
}

enum Work {
    Here(PlanSearch),
    OnThread(SearchThread),
    Refused,
}

/// It is stopped and waited for when it is dropped, since it must not outlive the library.
struct SearchThread {
    is_cancelled: Arc<AtomicBool>,
    thread: Option<JoinHandle<Option<Outcome>>>,
}

impl SearchThread {
    fn spawn(mut search: PlanSearch) -> Option<Self> {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let seen = Arc::clone(&is_cancelled);
        let work = move || {
            std::iter::repeat_with(|| search.advance())
                .take_while(|_| !seen.load(Relaxed))
                .flatten()
                .next()
        };
        Some(Self {
            is_cancelled,
            thread: Some(Builder::new().name("cozy physics search".into()).spawn(work).ok()?),
        })
    }
}

impl Drop for SearchThread {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

impl Work {
    /// Gives the outcome, if it has come by the `deadline`.
    fn advance(&mut self, deadline: Instant) -> Option<Outcome> {
        match self {
            Self::Here(search) => std::iter::repeat(())
                .take_while(|()| Instant::now() < deadline)
                .find_map(|()| search.advance()),
            Self::OnThread(it) => it
                .thread
                .take_if(|it| it.is_finished())
                .map(|it| it.join().ok().flatten().unwrap_or(Err("refused".into()))),
            Self::Refused => Some(Err("refused".into())),
        }
    }
}

/// Starts the `search` of `plan`, in place of any that it has. With none, the signal tells of a refusal.
pub fn start(plan: InstanceId, search: Option<PlanSearch>, mode: SearchMode, finish: Finish) {
    let mut running = RUNNING.lock();
    running.retain(|it| it.plan != plan);
    let busy = running.iter().filter(|it| matches!(it.work, Work::OnThread(_))).count();
    let work = search.and_then(|search| {
        match mode == SearchMode::OnThread
            && busy + 1 < usable_threads()
            && settings::use_helper_thread()
        {
            true => SearchThread::spawn(search).map(Work::OnThread),
            false => Some(Work::Here(search)),
        }
    });
    running.push_back(Running { plan, work: work.unwrap_or(Work::Refused), finish });
    if !IS_DUE.swap(true, Relaxed) {
        threads::defer(call_on_next_frame);
    }
}

pub fn is_running(plan: InstanceId) -> bool {
    RUNNING.lock().iter().any(|it| it.plan == plan)
}

/// For when the library is unloaded.
pub fn cancel_all_searches() {
    *RUNNING.lock() = VecDeque::new();
}

fn call_on_next_frame() {
    let callable = threads::once(advance_all);
    scene::tree()
        .map(|mut tree| tree.connect_flags("process_frame", &callable, ConnectFlags::ONE_SHOT));
}

fn advance_all() {
    let (_scope, deadline) = (callbacks::Scope::open(), Instant::now() + BUDGET);
    let mut running = RUNNING.lock();
    for _ in 0..running.len() {
        let Some(mut search) = running.pop_front().filter(|it| it.plan.lookup_validity()) else {
            continue;
        };
        let Some(outcome) = search.work.advance(deadline) else {
            running.push_back(search);
            continue;
        };
        let (plan, finish) = (search.plan, search.finish);
        callbacks::queue(move || {
            let result = finish(outcome).to_variant();
            Gd::<RefCounted>::try_from_instance_id(plan).into_iter().for_each(|mut it| {
                _ = it.emit_signal("search_finished", std::slice::from_ref(&result))
            });
        });
    }
    // A long search must not keep the others waiting for good.
    let turn = usize::from(running.len() > 1);
    running.rotate_left(turn);
    IS_DUE.store(!running.is_empty(), Relaxed);
    if !running.is_empty() {
        call_on_next_frame();
    }
}
