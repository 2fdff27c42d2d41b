//! The celestial bodies of a world in motion: keeps their nodes and the core's snapshot in step.

mod edits;
mod flaws;
mod freedom;
mod show;
mod view;

use std::sync::Arc;

use cozy_physics_core::Limits;
use cozy_physics_core::gravity::{Law, Snapshot, System};
use cozy_physics_core::n_body::Checkpoint;
pub use edits::Parting;
use freedom::{Freedom, LONGEST_WAIT};
use show::{Showing, show};
use view::View;

use super::registry::CelestialRegistry;
use crate::engine::Dimension;
use crate::engine::fast_calls::FastCalls;

pub struct CelestialSystem<D: Dimension> {
    registry: CelestialRegistry<D>,
    law: Law,
    /// None while the bodies are on their rails.
    freedom: Option<Freedom>,
    /// Whether the game has ticked or loaded a state.
    has_run: bool,
    /// The moment that the nodes show.
    time: f64,
    now: Arc<Snapshot>,
    /// A step ahead, for colliders. It becomes `now` at the next tick, so nothing is done twice.
    ahead: Arc<Snapshot>,
    view: View,
    /// The bodies with no parent.
    suns: Vec<usize>,
    /// Whether the roster or the law has changed since the snapshots were made.
    stale: bool,
    flaws_are_checked: bool,
    /// Counts the times that bodies were put somewhere, and did not travel there.
    jumps: u64,
    /// Counts the times that indices changed.
    removals: u64,
}

impl<D: Dimension> CelestialSystem<D> {
    pub fn new() -> Self {
        let empty = Arc::new(Snapshot::new(System::empty(D::PLANE), 0.0));
        Self {
            registry: CelestialRegistry::new(),
            law: Law::default(),
            freedom: None,
            has_run: false,
            time: 0.0,
            now: empty.clone(),
            ahead: empty,
            view: View::default(),
            suns: Vec::new(),
            stale: false,
            flaws_are_checked: true,
            jumps: 0,
            removals: 0,
        }
    }

    pub fn registry(&self) -> &CelestialRegistry<D> {
        &self.registry
    }

    pub fn jumps(&self) -> u64 {
        self.jumps
    }

    pub fn removals(&self) -> u64 {
        self.removals
    }

    pub fn set_law(&mut self, law: Law) {
        self.stale |= law != self.law;
        self.law = law;
    }

    /// Has the bodies attract each other with steps of this length, or puts them on their rails.
    pub fn set_n_body_step(&mut self, step: Option<f64>) {
        if step == self.freedom.as_ref().map(|freedom| freedom.step) {
            return;
        }
        match (&mut self.freedom, step) {
            (Some(freedom), Some(step)) => freedom.set_step(step),
            _ => self.freedom = step.map(Freedom::new),
        }
        (self.stale, self.jumps) = (true, self.jumps + 1);
        self.show_all();
    }

    /// Frees the bodies as they were at `time`, when `checkpoint` was taken.
    pub fn resume(&mut self, checkpoint: &Checkpoint, step: f64, time: f64) {
        let (everyone, nodes): (Vec<_>, Vec<_>) = self.registry.nodes().enumerate().unzip();
        let on_rails = self.system_of(&everyone);
        self.freedom.insert(Freedom::new(step)).resume(on_rails, &nodes, checkpoint);
        self.view.mooring = self.view.mooring.delayed(time - self.time);
        (self.time, self.has_run, self.stale, self.jumps) = (time, true, true, self.jumps + 1);
        self.show_all();
    }

    /// Refuses a `time` that would take too long to work out.
    pub fn check_reach(&mut self, time: f64) -> Result<(), String> {
        match self.present().system().history() {
            Some(history) if history.cost_of(time) > LONGEST_WAIT => Err(format!(
                "time cannot be {time:e}: the bodies would take too long to get there. Go in stages, or raise n_body_step."
            )),
            _ => Ok(()),
        }
    }

    /// Moves every body on to `time`.
    pub fn advance(&mut self, time: f64) {
        self.follow_suns();
        self.has_run = true;
        self.show_all_at(time);
        if self.view.is_framed && self.lift() {
            self.show_all();
        }
        self.report_new_flaws();
    }

    /// Puts every body where it is at `time`.
    pub fn jump_to(&mut self, time: f64) {
        if time != self.time {
            self.follow_suns();
            self.view.mooring = self.view.mooring.delayed(time - self.time);
            self.show_all_at(time);
            self.jumps += 1;
        }
    }

    /// The system as the nodes show it, for a query that may follow any edit.
    pub fn present(&mut self) -> &Snapshot {
        self.follow_suns();
        self.now()
    }

    /// The system at the clock's time, and the roster that its indices refer to.
    pub fn now_with_registry(&mut self) -> (&Arc<Snapshot>, &CelestialRegistry<D>) {
        self.now();
        (&self.now, &self.registry)
    }

    /// As [`Self::present`], but `lead` seconds later.
    pub fn present_after(&mut self, lead: f64) -> &Snapshot {
        self.follow_suns();
        self.after(lead)
    }

    fn after(&mut self, lead: f64) -> &Snapshot {
        self.now();
        if lead > 0.0 {
            Arc::make_mut(&mut self.ahead).seek(self.time + lead);
            return &self.ahead;
        }
        &self.now
    }

    fn now(&mut self) -> &Snapshot {
        if std::mem::take(&mut self.stale) {
            let everyone: Vec<_> = (0..self.registry.len()).collect();
            let mut system = self.system_of(&everyone);
            if let Some(freedom) = &mut self.freedom {
                let nodes: Vec<_> = self.registry.nodes().collect();
                system = freedom.release(system, &nodes, self.time, self.has_run);
            }
            self.now = Arc::new(Snapshot::new(system, self.time));
            self.ahead = Arc::new(Snapshot::clone(&self.now));
            self.suns =
                everyone.into_iter().filter(|&body| self.registry[body].parent.is_none()).collect();
            self.flaws_are_checked = false;
            self.refresh_view();
        }
        &self.now
    }

    fn system_of(&self, bodies: &[usize]) -> System {
        System::new(D::PLANE, self.law, &self.registry.members(bodies))
            .expect("settings, places and the count are checked before they enter the roster")
    }

    fn show_all(&mut self) {
        self.now();
        show(&mut self.registry, &self.now, &self.view, |body| body, Showing::All);
    }

    /// Has a free body start afresh from its rail or its place.
    fn replace(&mut self, body: usize) {
        self.freedom.iter_mut().for_each(|freedom| freedom.replace(self.registry.node(body).id()));
    }

    fn show_all_at(&mut self, time: f64) {
        self.now();
        self.time = time;
        if self.ahead.time() == time {
            std::mem::swap(&mut self.now, &mut self.ahead);
        }
        Arc::make_mut(&mut self.now).seek(time);
        self.refresh_view();
        show(&mut self.registry, &self.now, &self.view, |body| body, Showing::Movers);
    }

    /// Takes up the moves of suns that were carried by a node above them, of which we are not told
    /// in time.
    fn follow_suns(&mut self) {
        self.now();
        let calls = FastCalls::<D>::get();
        (0..self.suns.len()).for_each(|sun| self.follow_sun(&calls, self.suns[sun]));
    }

    fn follow_sun(&mut self, calls: &FastCalls<D>, sun: usize) {
        let Some(pose) = calls.global_pose(self.registry.node(sun)) else { return };
        let perch = &mut self.registry[sun].perch;
        // A free sun has left its place.
        let from = if self.freedom.is_some() && self.has_run { perch.seen_at } else { perch.place };
        let place = from + self.view.frame.vector_out(pose.translation - perch.seen_at);
        if pose.translation != perch.seen_at
            && Limits::COORDINATE.check_each("position", place).is_ok()
        {
            (perch.place, perch.seen_at) = (place, pose.translation);
            self.replace(sun);
            (self.stale, self.jumps) = (true, self.jumps + 1);
        }
    }
}
