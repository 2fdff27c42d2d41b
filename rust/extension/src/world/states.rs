//! Reading true states, for whoever moves the node: the table, a surface or a walker.

use cozy_physics_core::frame::RigidState;
use cozy_physics_core::gravity::Zones;
use cozy_physics_core::orbit::Conic;
use cozy_physics_sim::{Engine, Regime, Sample, TrueState, velocity_at};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::World;
use crate::engine::{Dimension, GodotEngine, callbacks, scene, threads};
use crate::systems::walkers::frame_of_state;

impl<D: Dimension> World<D> {
    /// Whether the state of `node` is known without a look at any node, as another thread needs.
    pub fn has_record_of(&self, node: InstanceId) -> bool {
        self.sim.bodies.has_record(node)
            || self.walkers.has_record_of(node)
            || self.surfaces.holds(node)
            || self.celestials.registry().contains(node)
    }

    /// Refuses a `node` that this thread cannot be told about.
    pub fn check_is_known(&self, node: InstanceId) -> Result<(), String> {
        let is_known = threads::is_main() || self.has_record_of(node);
        is_known.then_some(()).ok_or_else(|| threads::not_recorded(node))
    }

    /// Any rigid body that is in the tree, as it is at the moment of the call.
    pub(super) fn sample(&mut self, ship: InstanceId) -> Option<Sample<GodotEngine<D>>> {
        self.resume_returning();
        self.place_zones();
        self.sample_in_placed_zones(ship)
    }

    fn sample_in_placed_zones(&mut self, ship: InstanceId) -> Option<Sample<GodotEngine<D>>> {
        let on_surface = self
            .state_on_surface(ship)
            .map(|state| (TrueState(state), self.lead_of_surface_bodies()));
        self.simulate(|sim, cx| sim.bodies.sample(ship, on_surface, cx))
    }

    /// A rigid body or a character.
    pub(super) fn sample_any(&mut self, node: InstanceId) -> Option<Sample<GodotEngine<D>>> {
        self.sample(node).or_else(|| {
            let state = self.state_of_character(node)?;
            Some(self.simulate(|_, cx| Sample::of_point(node, state, cx)))
        })
    }

    /// The whole assembly of a rigid body, or a character.
    pub(super) fn sample_whole(&mut self, node: InstanceId) -> Option<Sample<GodotEngine<D>>> {
        self.resume_returning();
        if !self.sim.bodies.is_in_world_space(node) {
            return self.sample_any(node);
        }
        self.place_zones();
        self.simulate(|sim, cx| sim.bodies.sample_assembly(node, cx))
    }

    /// The state of a ship, or of a character that a walker moves.
    pub fn true_state(&mut self, node: InstanceId) -> Option<TrueState> {
        self.sample(node).map(|sample| sample.state).or_else(|| self.state_of_walker(node))
    }

    fn state_of_walker(&mut self, character: InstanceId) -> Option<TrueState> {
        self.walkers.moves(character).then_some(())?;
        let Some((ship, own)) = self.state_on_ship(character) else {
            return self.with_walkers(|walkers, cx| walkers.true_state(character, cx));
        };
        let deck = frame_of_state(&self.sample_in_placed_zones(ship)?.unrounded())?;
        Some(TrueState(deck.state_out(&own, 0.0)))
    }

    /// The ship of the table that carries a walker's `character`, and its state in that ship's frame.
    pub(super) fn state_on_ship(
        &mut self,
        character: InstanceId,
    ) -> Option<(InstanceId, RigidState)> {
        self.walkers.moves(character).then_some(())?;
        let found = self.with_walkers(|walkers, cx| walkers.state_on_ship(character, cx));
        found.filter(|&(ship, _)| self.sim.bodies.is_in_world_space(ship))
    }

    /// Any character: one that a walker moves, one in a seat, or one that the game moves itself.
    fn state_of_character(&mut self, id: InstanceId) -> Option<TrueState> {
        let character = callbacks::in_tree_as::<D::CharacterBody>(id)?;
        self.state_on_surface(id).map(TrueState).or_else(|| self.state_of_walker(id)).or_else(
            || {
                let (node, frame) = (character.clone().upcast(), self.celestials.frame());
                let velocity = D::character_velocity(&character);
                let mut state = frame.state_out(
                    &RigidState { velocity, ..RigidState::at_rest(D::global_pose(&node)) },
                    0.0,
                );
                if let (position, Some(velocity)) = self.locate(&node) {
                    (state.pose.translation, state.velocity) = (position, velocity);
                }
                state.fits_f32().then_some(TrueState(state))
            },
        )
    }

    /// About the distance from the middle of the assembly of `ship` that holds all of it.
    pub fn size_of(&mut self, ship: InstanceId) -> f64 {
        if threads::is_main() {
            self.sim.bodies.measure_new_bodies(&self.engine);
        }
        let parts = self.assembly_of(ship).into_iter();
        parts.filter_map(|it| self.sim.bodies.bounds_of(it)).map(|it| it.radius()).sum()
    }

    /// The parts of the assembly of `node`, itself first.
    pub fn assembly_of(&mut self, node: InstanceId) -> Vec<InstanceId> {
        self.resume_returning();
        let parts = self.sim.bodies.assembly(node, &self.engine);
        parts.into_iter().filter(|&it| it == node || self.sim.bodies.regime(it).is_some()).collect()
    }

    /// The ship that carries `node`: a rigid body, a character, or any node under one of those.
    pub fn carrier_of(&mut self, node: &Gd<D::Spatial>) -> Option<InstanceId> {
        self.resume_returning();
        self.place_zones();
        let id = node.instance_id();
        let on_ship = self.with_walkers(|walkers, cx| walkers.ship_of_body(id, cx));
        if on_ship.is_some() || self.walkers.moves(id) {
            return on_ship;
        }
        let moves = |it: &_| !self.engine.is_frozen(it);
        if self.sim.bodies.handle(id).is_some_and(moves) {
            return self.simulate(|sim, cx| sim.bodies.find_carrier(id, cx));
        }
        threads::is_main().then_some(())?;
        let (above, _) = scene::carriers::<D>(node).find(|(it, _)| D::is_free_body(it))?;
        match above.clone().try_cast::<D::RigidBody>() {
            Ok(ship) => Some(ship.instance_id()),
            Err(_) => self.carrier_of(&above),
        }
    }

    /// The ship that a character is on or is seated in.
    fn ship_of_character(&mut self, node: InstanceId) -> Option<InstanceId> {
        self.carrier_of(&Gd::<D::CharacterBody>::try_from_instance_id(node).ok()?.upcast())
    }

    /// The true position of any `node`, and its true velocity if it or a node above it has one.
    pub fn locate(&mut self, node: &Gd<D::Spatial>) -> (DVec3, Option<DVec3>) {
        self.resume_returning();
        let above = std::iter::once_with(|| scene::carriers::<D>(node)).flatten();
        for (carrier, pose) in std::iter::once((node.clone(), DAffine3::IDENTITY)).chain(above) {
            if let Some(state) = self.state_if_moved_by_us(carrier.instance_id()) {
                let position = state.pose.transform_point3(pose.translation);
                return (position, Some(velocity_at(&state, position)));
            }
        }
        (self.celestials.frame().point_out(D::global_pose(node).translation), None)
    }

    pub(super) fn state_if_moved_by_us(&mut self, node: InstanceId) -> Option<RigidState> {
        if let Some(body) = self.celestials.registry().index_of(node) {
            let ephemeris = self.celestials.ephemeris();
            let own = RigidState::at_rest(DAffine3::from_mat3(ephemeris.basis_of(body)));
            return Some(ephemeris.true_ground(body).state_out(&own, 0.0));
        }
        match self.sim.bodies.regime(node) {
            Some(Regime::Simulated | Regime::Resting | Regime::Aboard | Regime::OnRails) => {
                let is_moved = self.simulate(|sim, cx| {
                    sim.bodies.handle(node).is_some_and(|it| cx.engine.is_enabled(it))
                        && !sim.bodies.is_unlaunched(node, cx)
                });
                let sample = is_moved.then(|| self.sample_in_placed_zones(node))??;
                (!sample.is_frozen).then(|| sample.unrounded().0)
            }
            Some(Regime::OnSurface) | None => {
                self.state_on_surface(node).or_else(|| Some(self.state_of_walker(node)?.0))
            }
        }
    }

    /// The offset and the velocity of a ship from `body`, or from the dominant body, in shown axes.
    pub fn relative_motion(&mut self, ship: InstanceId, body: Option<usize>) -> [DVec3; 2] {
        let sample = self.sample_any(ship);
        sample
            .map(|sample| self.simulate(|_, cx| sample.relative_motion(body, cx)))
            .unwrap_or_default()
    }

    /// The conic that an assembly is on round `body`, or round the dominant body, and that body.
    pub fn conic_of(&mut self, ship: InstanceId, body: Option<usize>) -> Option<(Conic, usize)> {
        let sample = self.sample_whole(ship)?;
        self.simulate(|_, cx| sample.conic(body, cx))
    }

    /// The planet of the surface that a ship is on, or else its dominant body as last signalled.
    pub(super) fn known_dominant_of(&self, ship: InstanceId) -> Option<InstanceId> {
        self.surfaces.planet_of(ship).or(self.sim.bodies.dominant_of(ship))
    }

    /// Whether celestial bodies pull `node`: it is on a planet's surface, or in a field and on no
    /// surface.
    pub(super) fn feels_planets(&self, node: InstanceId) -> bool {
        self.surfaces.planet_of(node).is_some() || self.has_field() && !self.surfaces.holds(node)
    }

    /// A ship's dominant celestial body as last signalled, or a character's where it is.
    pub fn dominant_of(&mut self, node: InstanceId) -> Option<InstanceId> {
        self.known_dominant_of(node).or_else(|| {
            let position = self.state_of_character(node).filter(|_| self.has_field())?.centre();
            self.celestials.ephemeris().dominant_at(position)
        })
    }

    /// The celestial body on which a ship has settled, or on which a character or its ship stands.
    pub fn ground_of(&mut self, node: InstanceId) -> Option<InstanceId> {
        self.resume_returning();
        let node = self.ship_of_character(node).unwrap_or(node);
        let is_planet =
            |&it: &_| self.walkers.moves(node) && self.celestials.registry().contains(it);
        let of_walker = self.walkers.floor_of_body(node).filter(is_planet);
        self.sim.bodies.ground_of(node).or(self.surfaces.ground_of(node)).or(of_walker)
    }

    /// Whether a ship is on rails, or a character is beyond the engine's reach or on such a ship.
    pub fn is_far(&mut self, node: InstanceId) -> bool {
        self.resume_returning();
        let node = self.ship_of_character(node).unwrap_or(node);
        match self.sim.bodies.regime(node) {
            Some(regime) => regime == Regime::OnRails,
            None => self.state_of_walker(node).is_some_and(|state| {
                self.simulate(|_, cx| {
                    let shown = cx.ephemeris.frame().point_in(state.centre());
                    cx.reach().is_some_and(|it| !it.covers(shown, DVec3::ZERO, 1.0))
                })
            }),
        }
    }

    /// The field's pull on a ship, in shown axes.
    pub fn weight_of(&self, ship: InstanceId) -> DVec3 {
        self.sim.bodies.weight_of(ship)
    }

    /// The true acceleration at a true `point`.
    pub fn gravity_at(&mut self, point: DVec3) -> DVec3 {
        self.place_zones();
        self.gravity.acceleration_at(self.celestials.present(), point, |_| false)
    }

    /// The true pull that someone who stands at a true `point` feels.
    pub fn felt_gravity_at(&mut self, point: DVec3) -> DVec3 {
        self.place_zones();
        self.gravity.felt_at(self.celestials.present(), point)
    }

    /// The gravity zones where they are now, and the celestial bodies.
    pub fn zones_and_ephemeris(&mut self) -> (&Zones, &cozy_physics_sim::Ephemeris<InstanceId>) {
        self.place_zones();
        (self.gravity.zones(), self.celestials.ephemeris())
    }

    /// How much of a shown `point` one zone has, from 0 to 1.
    pub fn zone_share(&mut self, zone: InstanceId, point: DVec3) -> f64 {
        self.place_zones();
        self.gravity.share_at(zone, self.celestials.frame().point_out(point))
    }
}
