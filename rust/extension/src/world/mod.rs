//! The state of one physics world, and the order of its tick.
//!
//! Nodes push copies of their settings in here, and the world never borrows a node's Rust side.
//! It holds plain data only, so it cannot outlive or keep alive anything of Godot's.

mod clock;
mod fields;
mod flow;
pub mod hooks;
mod lookout;
mod membership;
mod registry;

use std::collections::VecDeque;

pub use clock::{Clock, Phase};
pub use fields::FieldSettings;
use godot::prelude::*;
pub use lookout::CozyLookout;
pub use membership::Membership;
use registry::SharedWorld;

use crate::aero::{Fluids, Hangar};
use crate::engine::{Dimension, scene};
use crate::gravity::{CatchUps, Colliders, Fleet, HandOver, Pull, Sky, Stop, Warp};

pub struct World<D: Dimension> {
    space: Rid,
    pub clock: Clock,
    pub sky: Sky<D>,
    pub fleet: Fleet<D>,
    pub catch_ups: CatchUps<D>,
    pub fluids: Fluids<D>,
    pub hangar: Hangar<D>,
    flow: flow::FlowClock,
    pub colliders: Colliders<D>,
    pub warp: Warp<D>,
    /// The field whose warp has just stopped, and why.
    warp_stop: Option<(InstanceId, Stop)>,
    fields: fields::Fields,
    /// Ships that were added or launched after this frame's tick.
    latecomers: Vec<InstanceId>,
    hand_overs: VecDeque<HandOver>,
    settle_is_deferred: bool,
    /// After a pause, nodes can be a step behind the engine.
    was_halted: bool,
}

impl<D: Dimension> World<D> {
    fn new(space: Rid) -> Self {
        Self {
            space,
            clock: Clock::default(),
            sky: Sky::new(),
            fleet: Fleet::new(space),
            catch_ups: CatchUps::default(),
            fluids: Fluids::new(),
            hangar: Hangar::new(space),
            flow: flow::FlowClock::default(),
            colliders: Colliders::default(),
            warp: Warp::default(),
            warp_stop: None,
            fields: fields::Fields::default(),
            latecomers: Vec::new(),
            hand_overs: VecDeque::new(),
            settle_is_deferred: false,
            was_halted: false,
        }
    }

    pub fn space(&self) -> Rid {
        self.space
    }

    /// One physics frame. The hook that calls it emits the signals afterwards.
    fn tick(&mut self) {
        let (Some(frame), Some(field)) = (self.clock.frame_due(), self.fields.running()) else {
            return;
        };
        self.fields.report_spares();
        let step = field.get_physics_process_delta_time();
        self.clock.tick(frame, if step.is_finite() { step.max(0.0) } else { 0.0 });

        self.fleet.detach_from_planets();
        self.sky.advance(self.clock.time);
        self.colliders.drive(&mut self.sky, self.clock.lead());
        self.catch_ups.apply();
        self.fleet.survey();
        self.warp_time();
        let nodes_are_stale = std::mem::take(&mut self.was_halted);
        self.pull(Pull::Everyone { nodes_are_stale });
    }

    /// Makes good what happened since the tick, before the engine steps.
    fn settle(&mut self) {
        self.settle_is_deferred = false;
        self.tick();
        let latecomers = std::mem::take(&mut self.latecomers);
        if self.clock.phase() == Phase::Queued {
            self.after_scripts();
            self.pull(Pull::Only(&latecomers));
        }
    }

    /// Runs after every `_physics_process`, any of which may have moved a collider.
    fn after_scripts(&mut self) {
        if self.clock.phase() == Phase::Queued {
            self.colliders.drive_moved(&mut self.sky, self.clock.lead());
        }
    }

    fn pull(&mut self, whom: Pull) {
        let Some((field, settings)) = self.fields.active() else { return };
        let hand_overs = &mut self.hand_overs;
        let mut hand_over =
            |ship, from, to| hand_overs.push_back(HandOver { field, ship, from, to });
        self.fleet.pull(whom, &mut self.sky, settings.collision_mask, &self.clock, &mut hand_over);
    }

    /// Has a ship's force worked out again, if this frame's tick has already queued it.
    pub fn pull_again(&mut self, ship: InstanceId) {
        if self.clock.phase() == Phase::Queued {
            self.latecomers.push(ship);
            self.request_settle();
        }
    }

    /// Has [`Self::settle`] run before the step of the physics frame that is under way, if any is.
    pub fn request_settle(&mut self) {
        if scene::physics_frame().is_some()
            && !std::mem::replace(&mut self.settle_is_deferred, true)
        {
            hooks::defer_settle::<D>(self.space);
        }
    }

    /// Follows a pause, a resume, or a change of the field's process mode.
    pub fn note_run_state(&mut self) {
        if !self.fields.is_halted() {
            return self.request_settle();
        }
        if self.clock.phase() == Phase::Queued {
            // The engine would keep these forces, and add them to those of the next tick.
            self.clock.cancel_step();
            self.pull(Pull::Withdraw);
        }
        self.colliders.halt();
        self.was_halted = true;
    }

    /// Takes in a node that is in the tree, if it is a ship or a planet's collider in this world.
    fn admit(&mut self, id: InstanceId) {
        let in_this_world =
            |node: &Gd<D::Spatial>| D::world_of(node).is_some_and(|(_, space)| space == self.space);
        let Ok(node) = Gd::<D::Spatial>::try_from_instance_id(id) else { return };
        if let Ok(ship) = node.clone().try_cast::<D::RigidBody>() {
            if in_this_world(&node) {
                self.fleet.enrol(&ship, &self.sky);
                self.pull_again(id);
                self.warp.regroup();
            }
        } else if D::is_joint(&node) {
            self.warp.add_joint(id);
        } else if let Ok(collider) = node.try_cast::<D::StaticBody>()
            && self.colliders.adopt(&collider, &self.sky)
        {
            self.request_settle();
        }
    }

    fn forget(&mut self, id: InstanceId) {
        if self.fleet.contains(id) {
            self.warp.regroup();
        }
        self.warp.forget(id);
        self.fleet.remove(id);
        self.catch_ups.cancel(id);
        self.colliders.release(id);
    }
}
