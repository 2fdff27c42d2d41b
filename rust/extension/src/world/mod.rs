//! One physics world: it owns the systems, runs them in order, and answers the nodes' questions.
//!
//! Nodes hand it copies of their settings, and it never borrows a node's Rust side. It holds ids and
//! never a `Gd`, so any node may be freed at any time. [`schedule`] is the order of a frame.

mod admission;
mod autopilots;
mod fields;
mod flight_data;
mod fluids;
mod hooks;
mod launches;
mod levels;
mod membership;
mod network;
mod origin;
mod particles;
mod paths;
mod pause_listener;
mod propulsion;
mod ragdolls;
mod saving;
mod schedule;
mod shared;
mod shown_fluids;
mod states;
mod surfaces;
mod swap;
mod terrain;
mod warp;

use std::sync::Arc;

use cozy_physics_sim::{
    Bodies, Clock, Context, Flight, FloatingOrigin, Gravity, Rails, Resting, StepPhase,
};
pub use fields::{FieldSettings, LiveField};
pub use flight_data::FlightData;
use godot::prelude::*;
pub use levels::RunningState;
pub use membership::Membership;
pub use network::{Link, Outgoing, SyncSettings, SyncedWorld, WarpMode, owner_of};
pub use particles::ParticleReference;
pub use pause_listener::CozyPauseListener;
use shared::SharedWorld;
pub use shown_fluids::ShownAir;
pub use terrain::GlobePlace;

use crate::engine::{Dimension, GodotEngine, scene, settings, threads};
use crate::systems::aero::{AeroBodies, AeroForce, Fluids};
use crate::systems::celestials::{CelestialRegistry, CelestialSystem};
use crate::systems::colliders::Colliders;
use crate::systems::lands::Lands;
use crate::systems::level_bodies::LevelBodies;
use crate::systems::nested_ships::NestedShips;
use crate::systems::propulsion::{Propulsion, PropulsionForce};
use crate::systems::ragdolls::Ragdolls;
use crate::systems::surfaces::Surfaces;
use crate::systems::unpulled::UnpulledBodies;
use crate::systems::vehicles::Vehicles;
use crate::systems::walkers::{WalkerContext, Walkers};

/// The table of rigid bodies, and the engine-free systems that move them.
struct Simulation<D: Dimension> {
    bodies: Bodies<GodotEngine<D>>,
    rails: Rails,
    origin: FloatingOrigin,
    resting: Resting<GodotEngine<D>>,
    flight: Flight<GodotEngine<D>>,
}

impl<D: Dimension> Simulation<D> {
    fn new() -> Self {
        let (bodies, rails, origin, resting) = Default::default();
        Self { bodies, rails, origin, resting, flight: Flight::new(settings::use_helper_thread) }
    }
}

pub struct World<D: Dimension> {
    space: Rid,
    engine: GodotEngine<D>,
    fields: fields::Fields,
    clock: Clock,
    celestials: CelestialSystem<D>,
    gravity: Gravity<GodotEngine<D>>,
    sim: Simulation<D>,
    colliders: Colliders<D>,
    lands: Lands<D>,
    terrain_records: terrain::TerrainRecords,
    level_bodies: LevelBodies,
    nested_ships: NestedShips<D>,
    ragdolls: Ragdolls,
    unpulled: UnpulledBodies,
    vehicles: Vehicles<D>,
    walkers: Walkers<D>,
    fluids: Fluids<D>,
    aero_bodies: AeroBodies<D>,
    fluid_clock: fluids::FluidClock,
    propulsion: Propulsion<D>,
    ground_levels: flight_data::GroundLevels,
    surfaces: Surfaces,
    origin: origin::OriginNodes,
    levels: levels::Levels,
    old_level: Option<swap::OldLevel<D>>,
    network: network::Network,
    schedule: schedule::Schedule,
}

impl<D: Dimension> World<D> {
    fn new(space: Rid) -> Self {
        let (fields, clock, gravity, colliders, nested_ships, vehicles, walkers) =
            Default::default();
        let (fluid_clock, origin, levels, schedule, level_bodies, ragdolls, unpulled) =
            Default::default();
        Self {
            space,
            engine: GodotEngine::new(space, None),
            fields,
            clock,
            celestials: CelestialSystem::new(),
            gravity,
            sim: Simulation::new(),
            colliders,
            lands: Lands::default(),
            terrain_records: Default::default(),
            level_bodies,
            nested_ships,
            ragdolls,
            unpulled,
            vehicles,
            walkers,
            fluids: Fluids::new(),
            aero_bodies: AeroBodies::new(space, hooks::aero_callables::<D>()),
            fluid_clock,
            propulsion: Propulsion::default(),
            ground_levels: Default::default(),
            surfaces: Surfaces::new(space, hooks::after_scripts::<D>),
            origin,
            levels,
            old_level: None,
            network: Default::default(),
            schedule,
        }
    }

    pub fn celestials(&mut self) -> &mut CelestialSystem<D> {
        &mut self.celestials
    }

    pub fn registry(&self) -> &CelestialRegistry<D> {
        self.celestials.registry()
    }

    pub fn walkers(&mut self) -> &mut Walkers<D> {
        &mut self.walkers
    }

    pub fn fluids(&self) -> &Fluids<D> {
        &self.fluids
    }

    pub fn fluids_mut(&mut self) -> &mut Fluids<D> {
        &mut self.fluids
    }

    pub fn aero_bodies(&self) -> &AeroBodies<D> {
        &self.aero_bodies
    }

    pub fn aero_bodies_mut(&mut self) -> &mut AeroBodies<D> {
        &mut self.aero_bodies
    }

    pub fn propulsion(&mut self) -> &mut Propulsion<D> {
        &mut self.propulsion
    }

    pub fn surfaces(&mut self) -> &mut Surfaces {
        &mut self.surfaces
    }

    fn phase(&self) -> StepPhase {
        self.clock.phase(scene::physics_frame())
    }

    /// Runs `work` on the simulation. This is the one list of the forces besides gravity.
    fn simulate<R>(
        &mut self,
        work: impl FnOnce(&mut Simulation<D>, &mut Context<GodotEngine<D>>) -> R,
    ) -> R {
        let (field, time) = (self.field_rules(), self.fluid_time());
        let fluids = (!self.propulsion.is_empty()).then(|| Arc::clone(self.fluids.environment()));
        let mut engines = PropulsionForce { propulsion: &mut self.propulsion, fluids, time };
        let mut aero = AeroForce {
            fluids: &mut self.fluids,
            bodies: &mut self.aero_bodies,
            time,
            has_field: field.is_some(),
        };
        let mut context = Context {
            engine: &self.engine,
            physics_frame: scene::physics_frame(),
            field,
            clock: &mut self.clock,
            ephemeris: self.celestials.ephemeris(),
            gravity: &mut self.gravity,
            forces: &mut [&mut self.lands, &mut aero, &mut self.surfaces, &mut engines],
        };
        work(&mut self.sim, &mut context)
    }

    /// Moves the walker `node` by one `step`, and says whether it has just landed. No walker moves
    /// while its planet may be set aside with its level.
    pub fn step_walker(&mut self, node: InstanceId, step: f64) -> bool {
        // A walker in a process group of another thread steps late.
        self.request_after_scripts();
        !self.is_level_aside() && self.with_walkers(|walkers, cx| walkers.step(node, step, cx))
    }

    /// Runs `work` on the walkers, with what they need to know of the rest of the world.
    pub fn with_walkers<R>(
        &mut self,
        work: impl FnOnce(&mut Walkers<D>, &mut WalkerContext<D>) -> R,
    ) -> R {
        self.resume_returning();
        if self.gravity.is_edited() {
            self.place_zones();
        }
        if threads::is_main() {
            self.sim.bodies.measure_new_bodies(&self.engine);
        }
        let (field, is_framed) = (self.field_rules(), self.celestials.ephemeris().is_framed());
        let mut context = WalkerContext {
            engine: &self.engine,
            aero_bodies: &self.aero_bodies,
            fluids: &mut self.fluids,
            celestials: &mut self.celestials,
            gravity: &mut self.gravity,
            clock: &mut self.clock,
            bodies: &self.sim.bodies,
            colliders: &self.colliders,
            surfaces: &self.surfaces,
            has_field: field.is_some(),
            reach: field.and_then(|it| {
                it.reach(is_framed, cozy_physics_sim::Engine::max_speed(&self.engine))
            }),
            gravity_space: field.is_none_or(|it| !it.replace_default_gravity).then_some(self.space),
            is_resuming: self.schedule.is_resuming,
        };
        work(&mut self.walkers, &mut context)
    }
}
