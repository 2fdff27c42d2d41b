//! What bodies and blocks have alike: a motion and a clock.

use cozy_physics_core::relativity::{InertialFrame, Leg, Light, Mover, Spacetime};
use cozy_physics_core::{Limits, OutOfRange};
use glam::{DQuat, DVec3};
use godot::prelude::*;

use crate::engine::{Handle, inspector, report, scene};
use crate::nodes::class::{Locked, NodeEvent};
use crate::systems::relativity::{Relativistic, SharedSpacetime, SpacetimeSystem, is_rigid};

/// A node's motion. Its spacetime keeps that while it has one.
pub struct NodeMotion<D: Relativistic> {
    node: Handle<D::Spatial>,
    spacetime: Locked<Option<(SharedSpacetime<D>, Mover)>>,
    stored: Locked<StoredMotion>,
}

/// The motion of a node that is in no spacetime.
#[derive(Clone, Copy)]
struct StoredMotion {
    leg: Leg,
    /// A `velocity` that was set, which needs a speed of light to become a proper velocity.
    asked_velocity: Option<DVec3>,
    /// The speed of light in its last spacetime.
    light: Light,
}

impl<D: Relativistic> NodeMotion<D> {
    pub fn new(node: &Gd<D::Spatial>) -> Self {
        let light = SpacetimeSystem::<D>::default_light();
        let stored = Locked::new(StoredMotion { leg: Leg::default(), asked_velocity: None, light });
        Self { node: Handle::of(node), spacetime: Locked::default(), stored }
    }

    /// If the node joins a spacetime, `add` puts its counterpart into the core.
    pub fn on_event(
        &self,
        event: NodeEvent,
        add: impl FnOnce(&mut Spacetime, Leg) -> Result<Mover, OutOfRange>,
    ) {
        match event {
            NodeEvent::EnteredTree | NodeEvent::Toggled => {
                self.join(event == NodeEvent::EnteredTree, add)
            }
            NodeEvent::LeavingTree => self.leave(),
            NodeEvent::Moved | NodeEvent::MovedGlobally => {
                _ = self.with(SpacetimeSystem::follow_move)
            }
            _ => {}
        }
    }

    /// Runs `work` if it is in a spacetime.
    pub fn with<R>(&self, work: impl FnOnce(&mut SpacetimeSystem<D>, Mover) -> R) -> Option<R> {
        let (system, mover) = self.spacetime.get()?;
        system.with(|system| work(system, mover))
    }

    /// Answers a call of `method`, or reports why there is no answer.
    pub fn ask<R: Default>(
        &self,
        method: &str,
        work: impl FnOnce(&mut SpacetimeSystem<D>, Mover) -> Result<R, String>,
    ) -> R {
        let answer = self.with(work).unwrap_or_else(|| {
            Err(format!(
                "This node is in no running Spacetime{}D. Add it under one first.",
                D::AXES
            ))
        });
        let answer = answer.map_err(|reason| format!("{method}: {reason}"));
        report::or_error(self.node.id(), answer).unwrap_or_default()
    }

    pub fn leg(&self) -> Leg {
        self.with(|system, mover| system.core.leg(mover)).unwrap_or_else(|| self.stored.get().leg)
    }

    pub fn frame(&self) -> InertialFrame {
        self.light().frame(self.leg().motion.proper_velocity)
    }

    pub fn light(&self) -> Light {
        self.with(|system, _| system.core.light()).unwrap_or_else(|| self.stored.get().light)
    }

    /// Applies `change` if the result is valid, and otherwise reports it and keeps what was.
    fn edit(&self, change: impl FnOnce(&mut Leg)) {
        let (before, mut leg) = (self.leg(), self.leg());
        change(&mut leg);
        if report::or_error(self.node.id(), leg.validate()).is_none() {
            return;
        }
        let has_new_speed = leg.motion.proper_velocity != before.motion.proper_velocity;
        self.stored.with(|stored| {
            stored.leg = leg;
            stored.asked_velocity.take_if(|_| has_new_speed);
        });
        self.with(|system, mover| {
            _ = system.core.edit(mover, |it| *it = leg);
            if let Some(entry) = system.mover_node(mover).filter(|_| has_new_speed) {
                entry.asked_velocity = None;
            }
            if leg.motion != before.motion {
                system.queue_pose(mover);
            }
        });
    }

    pub fn get_velocity(&self) -> D::Vector {
        D::narrow(self.asked_velocity().unwrap_or_else(|| self.frame().velocity()))
    }

    pub fn set_velocity(&self, velocity: D::Vector) {
        let velocity = D::widen(velocity);
        let checked = Limits::COORDINATE.check_each("velocity", velocity);
        if report::or_error(self.node.id(), checked).is_none() {
            return;
        }
        match self.light().frame_at(velocity) {
            Ok(frame) => self.edit(|leg| leg.motion.proper_velocity = frame.proper_velocity()),
            Err(_) if self.spacetime.get().is_none() => {}
            Err(refusal) => return report::error(self.node.id(), format!("velocity {refusal}")),
        }
        self.stored.with(|stored| stored.asked_velocity = Some(velocity));
        self.with(|system, mover| {
            if let Some(entry) = system.mover_node(mover).filter(|it| it.is_new) {
                entry.asked_velocity = Some(velocity);
            }
        });
        inspector::refresh_warnings(self.node.id());
    }

    pub fn get_proper_velocity(&self) -> D::Vector {
        D::narrow(self.leg().motion.proper_velocity)
    }

    pub fn set_proper_velocity(&self, velocity: D::Vector) {
        self.edit(|leg| leg.motion.proper_velocity = D::widen(velocity));
    }

    pub fn get_thrust(&self) -> D::Vector {
        D::narrow(self.leg().thrust)
    }

    pub fn set_thrust(&self, thrust: D::Vector) {
        self.edit(|leg| leg.thrust = D::widen(thrust));
    }

    pub fn get_proper_time(&self) -> f64 {
        self.leg().motion.proper_time
    }

    pub fn set_proper_time(&self, time: f64) {
        self.edit(|leg| leg.motion.proper_time = time);
    }

    pub fn set_rest_rotation(&self, rotation: DQuat) {
        if self.ask("set_rest_rotation", |_, _| Ok(true)) {
            self.edit(|leg| leg.motion.rotation = rotation.normalize());
        }
    }

    pub fn boost(&self, velocity: DVec3) {
        let kick = self.ask("boost", |system, _| {
            let kick = system.core.light().frame_at(velocity);
            kick.map(Some).map_err(|refusal| format!("velocity {refusal}"))
        });
        if let Some(kick) = kick {
            self.edit(|leg| leg.motion = leg.motion.boosted(&kick));
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        let Some(node) = self.node.get() else { return Vec::new() };
        if SharedSpacetime::<D>::above(node.upcast_ref()).is_none() {
            return vec![SharedSpacetime::<D>::missing_message()];
        }
        let too_fast = self.asked_velocity().and_then(|it| self.light().frame_at(it).err());
        let is_scaled = scene::in_editor() && !is_rigid(D::global_pose(&node).matrix3);
        let scaled =
            is_scaled.then(|| "Its scale is reset in the game. Scale its children instead.".into());
        too_fast.map(|refusal| format!("velocity {refusal}")).into_iter().chain(scaled).collect()
    }

    fn asked_velocity(&self) -> Option<DVec3> {
        self.with(|system, mover| system.mover_node(mover)?.asked_velocity)
            .unwrap_or_else(|| self.stored.get().asked_velocity)
    }

    /// A disabled node leaves its spacetime, unless that is disabled too and so stands still anyway.
    fn join(
        &self,
        has_just_entered: bool,
        add: impl FnOnce(&mut Spacetime, Leg) -> Result<Mover, OutOfRange>,
    ) {
        let Some(mut node) = self.node.get() else { return };
        let Some(shared) = SharedSpacetime::<D>::above(node.upcast_ref()) else {
            if has_just_entered && !scene::in_editor() {
                report::warning(self.node.id(), SharedSpacetime::<D>::missing_message());
            }
            return;
        };
        let root = shared.with(|system| system.node.get()).flatten();
        let is_running = root.is_some_and(|root| !scene::is_disabled(root.upcast_ref()));
        if is_running && scene::is_disabled(node.upcast_ref()) {
            return self.leave();
        }
        if self.spacetime.get().is_some() || !node.upcast_ref::<Node>().is_inside_tree() {
            return;
        }
        let mover = shared.with(|system| {
            let StoredMotion { mut leg, asked_velocity, .. } = self.stored.get();
            if let Some(asked) = asked_velocity {
                let frame = system.core.light().frame_at(asked);
                leg.motion.proper_velocity = frame.map_or(DVec3::ZERO, |it| it.proper_velocity());
            }
            let mover = system.add(&node, leg, add)?;
            asked_velocity.inspect(|&asked| system.start_at(mover, asked));
            Some(mover)
        });
        self.spacetime.replace(mover.flatten().map(|mover| (shared, mover)));
        D::notify_local_moves(&mut node, true);
    }

    fn leave(&self) {
        let (leg, light, asked_velocity) = (self.leg(), self.light(), self.asked_velocity());
        self.stored.replace(StoredMotion { leg, asked_velocity, light });
        self.with(SpacetimeSystem::remove);
        self.spacetime.replace(None);
    }
}
