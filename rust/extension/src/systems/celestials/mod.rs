//! The celestial bodies of a world: keeps their nodes and the simulation's [`Ephemeris`] in step.

mod edits;
mod n_body;
mod pins;
mod registry;
mod running_state;
mod show;
mod warnings;

use cozy_physics_core::Limits;
use cozy_physics_core::frame::Frame;
use cozy_physics_core::gravity::{Law, Snapshot, System};
use cozy_physics_core::n_body::Checkpoint;
use cozy_physics_sim::Ephemeris;
pub use edits::LastLayout;
use glam::DMat3;
use godot::prelude::*;
use n_body::{LONGEST_JUMP, NBodyMotion};
pub use registry::CelestialRegistry;
pub use running_state::CelestialState;
use show::ShowWhich;

use crate::engine::fast_calls::FastCalls;
use crate::engine::{Dimension, scene, threads};

pub struct CelestialSystem<D: Dimension> {
    registry: CelestialRegistry<D>,
    ephemeris: Ephemeris<InstanceId>,
    law: Law,
    /// None while the bodies are on their rails.
    n_body: Option<NBodyMotion>,
    /// Whether the game has ticked or loaded a state.
    has_run: bool,
    /// The bodies with no parent.
    suns: Vec<usize>,
    /// Whether the registry or the law has changed since the ephemeris was given its system.
    is_stale: bool,
    are_warnings_checked: bool,
    /// The state before any body was removed in this tick. A level leaves the tree node by node.
    before_removals: Option<CelestialState>,
}

impl<D: Dimension> CelestialSystem<D> {
    pub fn new() -> Self {
        Self {
            registry: CelestialRegistry::new(),
            ephemeris: Ephemeris::new(D::PLANE),
            law: Law::default(),
            n_body: None,
            has_run: false,
            suns: Vec::new(),
            is_stale: false,
            are_warnings_checked: true,
            before_removals: None,
        }
    }

    pub fn registry(&self) -> &CelestialRegistry<D> {
        &self.registry
    }

    /// The ephemeris, up to date with every edit.
    ///
    /// Whoever changes its time or its anchor then calls [`Self::show_moving`] or [`Self::show_new_frame`].
    pub fn ephemeris(&mut self) -> &mut Ephemeris<InstanceId> {
        self.rebuild_if_stale();
        // A node above a sun may have carried it, of which we are not told in time.
        let calls = FastCalls::<D>::get();
        let count = if threads::is_main() { self.suns.len() } else { 0 };
        (0..count).for_each(|sun| _ = self.follow_sun(&calls, self.suns[sun]));
        self.last_ephemeris()
    }

    /// As [`Self::ephemeris`], without looking whether a sun has been carried. For inner loops.
    #[inline]
    pub fn last_ephemeris(&mut self) -> &mut Ephemeris<InstanceId> {
        self.rebuild_if_stale();
        &mut self.ephemeris
    }

    /// The ephemeris as it was when it was last asked for, without any later edit.
    pub fn known_ephemeris(&self) -> &Ephemeris<InstanceId> {
        &self.ephemeris
    }

    /// The system as the nodes show it.
    pub fn present(&mut self) -> &Snapshot {
        self.ephemeris().snapshot()
    }

    /// The shown frame: its inner coordinates are Godot's global ones, and its outer ones true.
    pub fn frame(&mut self) -> Frame {
        self.last_ephemeris().frame()
    }

    /// The shown frame at any `time`.
    pub fn frame_at(&mut self, time: f64) -> Frame {
        let ephemeris = self.last_ephemeris();
        ephemeris.anchor().frame_at(ephemeris.system(), time)
    }

    /// See [`Ephemeris::jumps`].
    pub fn jumps(&self) -> u64 {
        self.ephemeris.jumps()
    }

    pub fn set_law(&mut self, law: Law) {
        self.is_stale |= std::mem::replace(&mut self.law, law) != law;
    }

    /// Has the bodies attract each other with steps of this length, or puts them on their rails.
    pub fn set_n_body_step(&mut self, step: Option<f64>) {
        match (&mut self.n_body, step) {
            (n_body, step) if n_body.as_ref().map(|it| it.step) == step => return,
            (Some(n_body), Some(step)) => n_body.set_step(step),
            _ => self.n_body = step.map(NBodyMotion::new),
        }
        self.show_rebuilt();
    }

    /// Starts n-body motion as it was at `time`, when `checkpoint` was taken.
    pub fn resume_n_body(&mut self, checkpoint: &Checkpoint, step: f64, time: f64) {
        let (everyone, nodes): (Vec<_>, Vec<_>) = self.registry.nodes().enumerate().unzip();
        let on_rails = self.system_of(&everyone);
        self.n_body.insert(NBodyMotion::new(step)).resume(on_rails, &nodes, checkpoint);
        self.ephemeris.restart_at(time);
        self.has_run = true;
        self.show_rebuilt();
    }

    /// Refuses a `time` that would take too long to work out.
    pub fn check_reach(&mut self, time: f64) -> Result<(), String> {
        match self.present().system().history() {
            Some(history) if history.cost_of(time) > LONGEST_JUMP => Err(format!(
                "time cannot be {time:e}: the bodies would take too long to get there. Go in stages, or raise n_body_step."
            )),
            _ => Ok(()),
        }
    }

    /// Moves every body on to `time`.
    pub fn advance(&mut self, time: f64) {
        self.ephemeris().advance(time);
        (self.has_run, self.before_removals) = (true, None);
        self.show_moving();
        if self.ephemeris.is_framed() && self.update_top_levels() {
            self.show(ShowWhich::All);
        }
        self.report_new_warnings();
    }

    /// Puts every body where it is at `time`.
    pub fn jump_to(&mut self, time: f64) {
        if time != self.ephemeris.time() {
            self.ephemeris().jump_to(time);
            self.show_moving();
        }
    }

    fn show_rebuilt(&mut self) {
        self.is_stale = true;
        self.ephemeris.note_jump();
        self.show(ShowWhich::All);
    }

    #[inline]
    fn rebuild_if_stale(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            self.rebuild();
        }
    }

    fn rebuild(&mut self) {
        let (everyone, nodes): (Vec<_>, Vec<_>) = self.registry.nodes().enumerate().unzip();
        let mut system = self.system_of(&everyone);
        if let Some(n_body) = &mut self.n_body {
            system = n_body.apply_to(system, &nodes, self.ephemeris.time(), self.has_run);
        }
        let bases = everyone.iter().map(|&body| self.registry[body].layout.basis);
        self.ephemeris.set_system(system, nodes.into_iter().zip(bases));
        self.suns =
            everyone.into_iter().filter(|&body| self.registry[body].parent.is_none()).collect();
        self.are_warnings_checked = false;
    }

    fn system_of(&self, bodies: &[usize]) -> System {
        System::new(D::PLANE, self.law, &self.registry.members(bodies))
            .expect("settings, layouts and the count are checked before they enter the registry")
    }

    /// Under n-body motion, has a body start afresh from its rail or its position.
    fn restart(&mut self, body: usize) {
        self.n_body.iter_mut().for_each(|n_body| n_body.restart(self.registry.id_of(body)));
    }

    /// Takes up the move of a sun that a node above it has carried, and says whether there was one.
    fn follow_sun(&mut self, calls: &FastCalls<D>, sun: usize) -> bool {
        let entry = &mut self.registry[sun];
        let shown =
            calls.global_pose(entry.node.handle()).map_or(entry.last_shown, |it| it.translation);
        if shown == entry.last_shown {
            return false;
        }
        // Under n-body motion, a sun has left the position where it was put.
        let from = if self.n_body.is_some() && self.has_run {
            entry.last_shown
        } else {
            entry.layout.position
        };
        let position = from + self.ephemeris.frame().vector_out(shown - entry.last_shown);
        let is_valid = Limits::COORDINATE.check_each("position", position).is_ok();
        if is_valid {
            (entry.layout.position, entry.last_shown, self.is_stale) = (position, shown, true);
            self.restart(sun);
            self.ephemeris.note_jump();
        }
        is_valid
    }
}

/// The rotation from a planet's own axes to those of its ground.
pub fn axes_of(ephemeris: &Ephemeris<InstanceId>, body: usize) -> DMat3 {
    scene::rotation_of(ephemeris.basis_of(body)).unwrap_or_default()
}
