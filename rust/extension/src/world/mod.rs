//! The state of one physics world, and the order of its tick.
//!
//! Nodes push copies of their settings in here, and the world never borrows a node's Rust side.
//! It holds plain data only, so it cannot outlive or keep alive anything of Godot's.

mod admission;
mod clock;
mod fields;
mod flow;
pub mod hooks;
mod lookout;
mod membership;
mod registry;
mod surfaces;

use std::collections::VecDeque;

pub use clock::{Clock, Phase};
use cozy_physics_core::gravity::Batch;
pub use fields::FieldSettings;
use godot::prelude::*;
pub use lookout::CozyLookout;
pub use membership::Membership;
pub use registry::SharedWorld;

use crate::engine::{Dimension, Handle, scene};
use crate::gravity::{
    CatchUps, CelestialSystem, Colliders, Conditions, Far, Fleet, HandOver, Helm, Parking, Pull,
    Stop, Vehicles, Warp, ZoneBook,
};
use crate::systems::aero::{AeroBodies, Fluids};
use crate::systems::surfaces::Surfaces;
use crate::walker::Walkers;

pub struct World<D: Dimension> {
    space: Rid,
    pub clock: Clock,
    pub celestials: CelestialSystem<D>,
    pub fleet: Fleet<D>,
    pub catch_ups: CatchUps<D>,
    pub fluids: Fluids<D>,
    pub aero_bodies: AeroBodies<D>,
    flow: flow::FlowClock,
    pub colliders: Colliders<D>,
    pub warp: Warp<D>,
    pub helm: Helm<D>,
    pub far: Far<D>,
    pub parking: Parking<D>,
    pub vehicles: Vehicles<D>,
    pub zones: ZoneBook<D>,
    pub walkers: Walkers<D>,
    pub surfaces: Surfaces,
    /// Working memory for the gravity at single points.
    pub batch: Batch,
    /// The field whose warp has just stopped, and why.
    warp_stop: Option<(InstanceId, Stop)>,
    fields: fields::Fields,
    /// Ships that were added or launched after this frame's tick.
    latecomers: Vec<InstanceId>,
    hand_overs: VecDeque<HandOver>,
    settle_is_deferred: bool,
    /// After a pause, nodes can be a step behind the engine.
    pub was_halted: bool,
    /// Whether this is the first tick since.
    pub nodes_are_stale: bool,
}

impl<D: Dimension> World<D> {
    fn new(space: Rid) -> Self {
        Self {
            space,
            clock: Clock::default(),
            celestials: CelestialSystem::new(),
            fleet: Fleet::new(space),
            catch_ups: CatchUps::default(),
            fluids: Fluids::new(),
            aero_bodies: AeroBodies::new(space, hooks::aero_callables::<D>()),
            flow: flow::FlowClock::default(),
            colliders: Colliders::default(),
            warp: Warp::default(),
            helm: Helm::default(),
            far: Far::default(),
            parking: Parking::default(),
            vehicles: Vehicles::default(),
            zones: ZoneBook::default(),
            surfaces: Surfaces::new(space, hooks::finish_surface_tick::<D>),
            walkers: Walkers::default(),
            batch: Batch::default(),
            warp_stop: None,
            fields: fields::Fields::default(),
            latecomers: Vec::new(),
            hand_overs: VecDeque::new(),
            settle_is_deferred: false,
            was_halted: false,
            nodes_are_stale: false,
        }
    }

    pub fn space(&self) -> Rid {
        self.space
    }

    /// One physics frame. The hook that calls it emits the signals afterwards.
    pub fn tick(&mut self) {
        let (Some(frame), Some(field)) = (self.clock.frame_due(), self.fields.running()) else {
            return;
        };
        self.fields.report_spares();
        self.vehicles.give_back();
        self.fleet.detach_from_planets();
        self.note_edits();
        let step = field.get_physics_process_delta_time();
        self.clock.tick(frame, if step.is_finite() { step.max(0.0) } else { 0.0 });

        self.colliders.unmute();
        self.celestials.advance(self.clock.time);
        self.colliders.drive(&mut self.celestials, self.clock.lead());
        self.catch_ups.apply();
        self.fleet.survey().into_iter().for_each(|ship| self.forget(ship));
        self.travel(self.clock.step_taken());

        let nodes_are_stale = std::mem::take(&mut self.was_halted);
        self.nodes_are_stale = nodes_are_stale;
        self.warp_time();
        let is_new_frame =
            if nodes_are_stale && self.helm.transit.is_empty() { false } else { self.steer(true) };
        self.colliders.drive_if_jumped(&mut self.celestials, self.clock.lead());
        self.show_far();
        self.carry_walkers_after(self.clock.step_taken());

        self.place_zones();
        if !nodes_are_stale && self.park(is_new_frame) {
            self.relocate_far_ships();
        }
        self.pull(Pull::Everyone { nodes_are_stale });
    }

    /// Takes up what scripts have done to the nodes whose true state is kept here.
    pub fn note_edits(&mut self) {
        self.note_far_edits();
        self.note_walker_edits();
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
            self.colliders.drive_moved(&mut self.celestials, self.clock.lead());
            self.send_walkers_ahead();
        }
    }

    fn pull(&mut self, whom: Pull) {
        let Some((field, settings)) = self.fields.active() else { return };
        let (reach, view, lag) = (self.reach(), *self.celestials.view(), self.lag());
        let conditions = (reach.is_some() || !self.zones.is_empty()).then_some(Conditions {
            frame: view.frame,
            reach,
            zones: &self.zones,
            lag,
        });
        let hand_overs = &mut self.hand_overs;
        let mut hand_over =
            |ship, from, to| hand_overs.push_back(HandOver { field, ship, from, to });
        self.fleet.pull(
            whom,
            &mut self.celestials,
            (settings.collision_mask, conditions),
            &self.clock,
            &mut hand_over,
        );
        while let Some(recoil) = self.fleet.recoils.pop() {
            let is_pulled =
                |ship| matches!(whom, Pull::Everyone { .. }) && self.fleet.is_flying(ship);
            self.zones.recoil(recoil, is_pulled);
        }
    }

    /// Stowed ships are not pulled, and still pass from one body to another.
    fn relocate_far_ships(&mut self) {
        let Some((field, _)) = self.fields.active() else { return };
        let (snapshot, registry) = self.celestials.now_with_registry();
        for ship in self.far.ships().map(Handle::id) {
            let position = self.far.state_of(ship).unwrap_or_default().centre();
            let change = self.fleet.relocate(ship, position, (snapshot, registry, &mut self.batch));
            self.hand_overs.extend(change.map(|[from, to]| HandOver { field, ship, from, to }));
        }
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
        self.vehicles.give_back();
        self.colliders.halt();
        (self.was_halted, self.nodes_are_stale) = (true, false);
    }
}
