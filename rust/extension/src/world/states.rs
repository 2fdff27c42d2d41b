//! Reading and setting true states, for whoever moves the node: the table, a surface or a walker.

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::gravity::Zones;
use cozy_physics_core::orbit::Conic;
use cozy_physics_sim::{Engine, LaunchError, LaunchTarget, Regime, Sample, TrueState};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::World;
use crate::engine::{Dimension, GodotEngine, report, scene};

impl<D: Dimension> World<D> {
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

    /// The state of a ship, or of a character that a walker moves.
    pub fn true_state(&mut self, node: InstanceId) -> Option<TrueState> {
        let of_ship = self.sample(node).map(|sample| sample.state);
        of_ship.or_else(|| self.with_walkers(|walkers, cx| walkers.true_state(node, cx)))
    }

    /// The true position of any `node`, and its true velocity if it or a node above it has one.
    pub fn locate(&mut self, node: &Gd<D::Spatial>) -> (DVec3, Option<DVec3>) {
        self.resume_returning();
        let above = std::iter::once_with(|| scene::carriers::<D>(node)).flatten();
        for (carrier, pose) in std::iter::once((node.clone(), DAffine3::IDENTITY)).chain(above) {
            if let Some(state) = self.state_if_moved_by_us(carrier.instance_id()) {
                let position = state.pose.transform_point3(pose.translation);
                return (
                    position,
                    Some(state.velocity + state.spin.cross(position - state.centre())),
                );
            }
        }
        (self.celestials.frame().point_out(D::global_pose(node).translation), None)
    }

    fn state_if_moved_by_us(&mut self, node: InstanceId) -> Option<RigidState> {
        if let Some(body) = self.celestials.registry().index_of(node) {
            let ephemeris = self.celestials.ephemeris();
            let own = RigidState::at_rest(DAffine3::from_mat3(ephemeris.basis_of(body)));
            return Some(ephemeris.true_ground(body).state_out(&own, 0.0));
        }
        match self.sim.bodies.regime(node) {
            Some(Regime::Simulated | Regime::Resting | Regime::OnRails) => {
                let is_moved = self.simulate(|sim, cx| {
                    sim.bodies.handle(node).is_some_and(|it| cx.engine.is_enabled(it))
                        && !sim.bodies.is_unlaunched(node, cx)
                });
                let sample = is_moved.then(|| self.sample_in_placed_zones(node))??;
                (!sample.is_frozen).then(|| sample.unrounded().0)
            }
            Some(Regime::OnSurface) | None => self.state_on_surface(node).or_else(|| {
                let is_walker = self.walkers.moves(node);
                is_walker
                    .then(|| self.with_walkers(|walkers, cx| walkers.true_state(node, cx)))?
                    .map(|it| it.0)
            }),
        }
    }

    /// The offset and the velocity of a ship from `body`, or from the dominant body, in shown axes.
    pub fn relative_motion(&mut self, ship: InstanceId, body: Option<usize>) -> [DVec3; 2] {
        let sample = self.sample(ship);
        sample
            .map(|sample| self.simulate(|_, cx| sample.relative_motion(body, cx)))
            .unwrap_or_default()
    }

    /// The conic that a ship is on round `body`, or round the dominant body, and that body.
    pub fn conic_of(&mut self, ship: InstanceId, body: Option<usize>) -> Option<(Conic, usize)> {
        let sample = self.sample(ship)?;
        self.simulate(|_, cx| sample.conic(body, cx))
    }

    /// A ship's dominant celestial body, as last signalled.
    pub fn dominant_of(&self, ship: InstanceId) -> Option<InstanceId> {
        self.surfaces.planet_of(ship).or(self.sim.bodies.dominant_of(ship))
    }

    /// The celestial body on which a ship has settled.
    pub fn ground_of(&mut self, ship: InstanceId) -> Option<InstanceId> {
        self.resume_returning();
        self.sim.bodies.ground_of(ship).or(self.surfaces.ground_of(ship))
    }

    pub fn is_far(&mut self, ship: InstanceId) -> bool {
        self.resume_returning();
        self.sim.bodies.regime(ship) == Some(Regime::OnRails)
    }

    /// The field's pull on a ship, in shown axes.
    pub fn weight_of(&self, ship: InstanceId) -> DVec3 {
        self.sim.bodies.weight_of(ship)
    }

    /// Puts a ship on the path `target` relative to `body`, or to the dominant body.
    pub fn launch(
        &mut self,
        ship: InstanceId,
        body: Option<usize>,
        target: LaunchTarget,
    ) -> Result<(), String> {
        let Some(sample) = self.sample(ship) else { return Ok(()) };
        let planned = self
            .simulate(|_, cx| target.plan(&sample, body, cx))
            .map_err(|it| refusal(ship, it))?;
        if self.surfaces.holds(ship) {
            return self.with_surfaces(|surfaces, around| {
                surfaces.launch(ship, &planned.state, planned.moves, around)
            });
        }
        self.simulate(|sim, cx| sim.bodies.launch(&sample, planned, cx))
            .map_err(|it| refusal(ship, it))?;
        self.pull_again(ship);
        Ok(())
    }

    /// Gives a ship, or a character that a walker moves, this `state`.
    pub fn place(&mut self, node: InstanceId, state: TrueState) -> Result<(), String> {
        if self.walkers.moves(node) {
            self.with_walkers(|walkers, cx| walkers.place(node, &state, cx));
            return Ok(());
        }
        self.leave_surface(node)?;
        self.simulate(|sim, cx| sim.bodies.place(node, state, cx))
            .map_err(|it| refusal(node, it))?;
        self.pull_again(node);
        Ok(())
    }

    /// As [`Self::place`], for a ship that is to rest on `planet`.
    pub(super) fn place_on_ground(
        &mut self,
        ship: InstanceId,
        planet: usize,
        state: TrueState,
    ) -> Result<(), String> {
        let pose = self.celestials.ephemeris().true_ground(planet).pose_in(state.pose);
        self.simulate(|sim, cx| sim.bodies.place_on_ground(ship, planet, pose, cx))
            .map_err(|it| refusal(ship, it))?;
        self.pull_again(ship);
        Ok(())
    }

    /// Makes a `change` that puts celestial bodies somewhere else, and takes walkers and ships along
    /// with them. `is_kept` is told whether a ship rests on its ground.
    pub(super) fn keep_with_planets(
        &mut self,
        is_kept: fn(bool) -> bool,
        change: impl FnOnce(&mut Self),
    ) {
        self.nested_ships.detach();
        self.take_up_edits();
        self.place_zones();
        let frame_of = |ground: Frame, is_resting| {
            if is_resting { ground } else { Frame::translating(ground.origin) }
        };
        let mut kept = self.simulate(|sim, cx| {
            let is_candidate = |&(id, regime): &(InstanceId, Regime)| {
                regime != Regime::OnSurface
                    && sim.bodies.has_flown(id)
                    && is_kept(sim.bodies.ground_of(id).is_some())
            };
            let ships: Vec<_> = sim.bodies.iter().filter(is_candidate).collect();
            let relative = |(id, _)| {
                let (state, ground) =
                    sim.bodies.exact_state(id, cx).filter(|(_, it)| is_kept(it.is_some()))?;
                let planet = ground.and_then(|it| cx.ephemeris.index_of(it));
                let planet =
                    planet.or_else(|| cx.ephemeris.snapshot().dominant_at(state.centre()))?;
                let own = frame_of(cx.ephemeris.true_ground(planet), ground.is_some())
                    .state_in(&state, 0.0);
                Some((id, planet, ground.is_some(), own))
            };
            ships.into_iter().filter_map(relative).collect::<Vec<_>>()
        });
        let unlaunched = if is_kept(false) { self.offsets_of_unlaunched() } else { Vec::new() };
        change(self);
        for (ship, planet, offset) in unlaunched {
            let centre =
                self.celestials.ephemeris().shown_ground(Some(planet), 0.0).origin.position;
            if let Some((handle, pose)) =
                self.sim.bodies.handle(ship).zip(self.engine.global_pose(ship))
            {
                self.engine.set_pose(handle, DAffine3 { translation: centre + offset, ..pose });
            }
        }
        self.sim.bodies.sort_parents_first(&mut kept, &self.engine, |&(id, ..)| id);
        for (ship, planet, is_resting, own) in kept {
            let ground = self.celestials.ephemeris().true_ground(planet);
            let state = TrueState(frame_of(ground, is_resting).state_out(&own, 0.0));
            let placed = if is_resting {
                self.place_on_ground(ship, planet, state)
            } else {
                self.place(ship, state)
            };
            report::or_error(ship, placed);
        }
        self.carry_walkers(0.0);
    }

    /// Each ship that has only been put in the scene, its dominant body, and its shown offset from that.
    fn offsets_of_unlaunched(&mut self) -> Vec<(InstanceId, usize, DVec3)> {
        let (bodies, ephemeris) = (&self.sim.bodies, self.celestials.ephemeris());
        let offset_of = |(ship, _)| {
            let shown =
                self.engine.position_of(bodies.handle(ship).filter(|_| !bodies.has_flown(ship))?);
            let planet = ephemeris.snapshot().dominant_at(ephemeris.frame().point_out(shown))?;
            Some((ship, planet, shown - ephemeris.shown_ground(Some(planet), 0.0).origin.position))
        };
        let mut offsets: Vec<_> = bodies.iter().filter_map(offset_of).collect();
        bodies.sort_parents_first(&mut offsets, &self.engine, |&(ship, ..)| ship);
        offsets
    }

    /// The true acceleration at a true `point`.
    pub fn gravity_at(&mut self, point: DVec3) -> DVec3 {
        self.place_zones();
        self.gravity.acceleration_at(self.celestials.present(), point, None)
    }

    /// The true pull that someone who stands at a true `point` feels.
    pub fn felt_gravity_at(&mut self, point: DVec3) -> DVec3 {
        self.place_zones();
        self.gravity.felt_at(self.celestials.present(), point).0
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

fn refusal(ship: InstanceId, error: LaunchError) -> String {
    match error {
        LaunchError::OutOfRange(error) => error.into(),
        _ => format!("{} {error}", report::name_of(ship)),
    }
}
