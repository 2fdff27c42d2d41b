//! Reading a body relative to a reference, and choosing that reference.
//!
//! A state here has its origin at the centre of mass, and no scale. One in orbit is in true coordinates.

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::orbit::Motion;
use cozy_physics_sim::network::{AccelerationMeter, Reference};
use cozy_physics_sim::{Engine, Floor, Regime, ground};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::World;
use crate::engine::{Dimension, callbacks, physics_thread, scene};
use crate::systems::walkers::frame_of_state;

/// In m/s². A smaller acceleration than this that no known force explains is rounding.
const NOISE: f64 = 0.02;

pub(super) type LocalReference = Reference<InstanceId>;

#[derive(Clone, Copy)]
pub(super) struct Observation {
    pub reference: LocalReference,
    pub state: RigidState,
    pub acceleration: DVec3,
}

/// A meter, and the reference that it has measured in.
pub(super) type Meter = Option<(LocalReference, AccelerationMeter)>;

/// The same motion with its origin at its centre of mass, and with no scale.
pub(super) fn centred(state: &RigidState) -> Option<RigidState> {
    let pose =
        DAffine3::from_mat3_translation(scene::rotation_of(state.pose.matrix3)?, state.centre());
    Some(RigidState { pose, mass_centre: DVec3::ZERO, ..*state }).filter(RigidState::fits_f32)
}

impl<D: Dimension> World<D> {
    /// A `body` relative to what suits it best. A `meter`, with the seconds that the engine has stepped since its
    /// last use, finds what contacts and scripts do to it. Failing that, it does not accelerate while it has a floor.
    pub(super) fn observe(
        &mut self,
        body: InstanceId,
        meter: Option<(&mut Meter, f64)>,
    ) -> Option<Observation> {
        let reference = self.nearest_reference(body, meter.is_none())?;
        let state = self.state_in(body, reference)?;
        let (frame, is_settled) = (self.frame_of(reference)?, self.is_settled(body));
        // A walker starts and stops within a few ticks.
        let is_steady = is_settled || self.walkers.floor_of_body(body).is_some();
        let known = match reference {
            Reference::Ground(_) | Reference::Orbit(_) if !is_steady => frame.apparent(
                state.centre(),
                state.velocity,
                self.sample_any(body)?.acceleration(),
            ),
            _ => DVec3::ZERO,
        };
        let measured = meter.and_then(|(meter, elapsed)| {
            meter.take_if(|it| it.0 != reference || is_steady);
            let meter = &mut meter.get_or_insert((reference, AccelerationMeter::default())).1;
            meter.measure(
                self.fluid_time(),
                elapsed,
                state.velocity,
                known,
                NOISE * D::units_per_meter(),
            )
        });
        let acceleration = measured.unwrap_or_else(|| {
            known * f64::from(is_steady || !self.has_floor(body, frame.vector_out(known)))
        });
        let seen = Observation { reference, state, acceleration };
        Some(self.in_orbit_if_falling(seen, &frame).filter(|_| !is_steady).unwrap_or(seen))
    }

    /// For what is high up, or fast and borne by nothing.
    fn in_orbit_if_falling(&mut self, seen: Observation, ground: &Frame) -> Option<Observation> {
        let Reference::Ground(planet) = seen.reference else { return None };
        let (ephemeris, state) = (self.celestials.ephemeris(), ground.state_out(&seen.state, 0.0));
        let (body, distance) = (ephemeris.index_of(planet)?, seen.state.centre().length());
        let (system, is_under_way) =
            (ephemeris.system(), ground::is_under_way(&state, ephemeris.snapshot())?);
        let is_borne = seen.acceleration.length() < system.well(body).pull(distance).abs() / 2.0;
        (ground::is_high(distance, system.body(body).radius) || is_under_way && !is_borne)
            .then_some(())?;
        let own = Motion {
            position: seen.state.centre(),
            velocity: seen.state.velocity,
            acceleration: seen.acceleration,
        };
        Some(Observation {
            reference: Reference::Orbit(Some(planet)),
            state,
            acceleration: ground.motion_out(own).acceleration,
        })
    }

    /// Its surface, its carrier, or the ground of its planet.
    fn nearest_reference(&mut self, body: InstanceId, searches: bool) -> Option<LocalReference> {
        if let Some(surface) = self.surfaces.surface_of(body) {
            return Some(Reference::Surface(surface));
        }
        let carrier = match self.is_free_ship(body) && !searches {
            true => self.sim.bodies.known_carrier(body),
            false => self.carrier_of(&callbacks::in_tree_as(body)?),
        };
        // With no field, the other machine can find only a carrier that is shared itself.
        if let Some(carrier) =
            carrier.filter(|it| self.has_field() || self.network.by_body.contains_key(it))
        {
            return Some(Reference::Carrier(carrier));
        }
        if !self.has_field() {
            return Some(Reference::World);
        }
        let (centre, ephemeris) =
            (self.exact_state_of(body)?.centre(), self.celestials.ephemeris());
        Some(
            ephemeris
                .snapshot()
                .dominant_at(centre)
                .map_or(Reference::Orbit(None), |it| Reference::Ground(ephemeris.id_of(it))),
        )
    }

    /// None for a body that is on a surface while the `reference` is none, or the other way round.
    pub(super) fn state_in(
        &mut self,
        body: InstanceId,
        reference: LocalReference,
    ) -> Option<RigidState> {
        let surface = self.surfaces.surface_of(body);
        if let Reference::Surface(wanted) = reference {
            let (node, mut state) =
                (Gd::try_from_instance_id(body).ok()?, self.node_state_of(body)?);
            state.pose.translation = self
                .surfaces
                .point_of_node(surface.filter(|&it| it == wanted)?, &node)?
                .extend(0.0);
            return centred(&state);
        }
        let state = self.exact_state_of(body).filter(|_| surface.is_none())?;
        let mut state = centred(&self.frame_of(reference)?.state_in(&state, 0.0))?;
        let is_still = match reference {
            Reference::Ground(planet) => {
                self.is_settled(body) && self.sim.bodies.ground_of(body) == Some(planet)
            }
            Reference::Carrier(_) => self.sim.bodies.regime(body) == Some(Regime::Aboard),
            _ => false,
        };
        // What rounding has left of its velocity would have it sent again and again.
        if is_still || self.walkers.moves(body) {
            state.spin = DVec3::ZERO;
            state.velocity *=
                f64::from(!is_still && state.velocity.length() > 1e-4 * D::units_per_meter());
        }
        Some(state)
    }

    /// The coordinates of a `reference` in true ones. A surface's and a world's are their own.
    pub(super) fn frame_of(&mut self, reference: LocalReference) -> Option<Frame> {
        match reference {
            Reference::Ground(planet) => {
                let ephemeris = self.celestials.ephemeris();
                Some(ephemeris.true_ground(ephemeris.index_of(planet)?))
            }
            Reference::Carrier(ship) => frame_of_state(&self.exact_state_of(ship)?),
            Reference::World | Reference::Orbit(_) | Reference::Surface(_) => Some(Frame::IDENTITY),
        }
    }

    /// The true state of a ship or a character at the clock's time.
    pub(super) fn exact_state_of(&mut self, body: InstanceId) -> Option<RigidState> {
        if !self.has_field() && !self.walkers.moves(body) {
            self.node_state_of(body)
        } else if self.sim.bodies.is_in_world_space(body) {
            Some(self.simulate(|sim, cx| sim.bodies.exact_state(body, cx))?.0.0)
        } else {
            Some(self.sample_any(body)?.state.0)
        }
    }

    /// As its node shows it.
    pub(super) fn node_state_of(&self, body: InstanceId) -> Option<RigidState> {
        let of_character = || {
            let character = callbacks::in_tree_as::<D::CharacterBody>(body)?;
            Some(RigidState {
                velocity: D::character_velocity(&character),
                ..RigidState::at_rest(D::global_pose(&character.upcast()))
            })
        };
        self.engine.body(body).map_or_else(of_character, |it| Some(self.engine.node_state(&it)?.0))
    }

    /// A `body` and all that is jointed to it, except what the game has frozen.
    pub(super) fn parts_of(&mut self, body: InstanceId) -> Vec<InstanceId> {
        if !self.sim.bodies.is_jointed(body) || !self.is_moved_by_forces(body) {
            return vec![body];
        }
        let parts = self.sim.bodies.assembly(body, &self.engine);
        parts.into_iter().filter(|&it| self.is_moved_by_forces(it)).collect()
    }

    pub(super) fn is_moved_by_forces(&self, body: InstanceId) -> bool {
        self.sim
            .bodies
            .handle(body)
            .cloned()
            .or_else(|| self.engine.body(body))
            .is_some_and(|it| !self.engine.is_frozen(&it))
    }

    /// Whether it is a rigid body that the field moves.
    pub(super) fn is_free_ship(&self, body: InstanceId) -> bool {
        self.sim.bodies.is_in_world_space(body) && self.is_moved_by_forces(body)
    }

    fn is_settled(&mut self, body: InstanceId) -> bool {
        let is_far = self.sim.bodies.regime(body) == Some(Regime::OnRails);
        self.sim.bodies.ground_of(body).is_some()
            && (is_far || self.simulate(|sim, cx| sim.bodies.settled_state(body, cx)).is_some())
    }

    fn has_floor(&mut self, body: InstanceId, fall: DVec3) -> bool {
        let drop = ground::short_fall(self.celestials.frame().vector_in(fall));
        let is_other = |floor: Floor<_>| {
            floor
                .body
                .is_none_or(|it| !self.sim.bodies.with_passengers(body, &self.engine).contains(&it))
        };
        let is_held = |it: &_| {
            self.engine.is_frozen(it)
                || self.engine.is_vehicle(it)
                || self.engine.floor_under(it, drop).is_some_and(is_other)
        };
        let is_near = self.sim.bodies.regime(body).is_some_and(Regime::is_in_engine)
            && physics_thread::is_waiting::<D>();
        is_near && self.sim.bodies.handle(body).is_some_and(is_held)
    }
}
