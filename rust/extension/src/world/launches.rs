//! Setting true states, for whoever moves the node: the table, a surface or a walker.

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_sim::ground::is_under_way;
use cozy_physics_sim::{Engine, LaunchError, LaunchTarget, Regime, TrueState};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::World;
use crate::engine::{Dimension, callbacks, quiet, report, scene};
use crate::systems::walkers::Destination;

/// A ship that is to go along with a celestial body.
struct KeptShip {
    id: InstanceId,
    planet: usize,
    is_resting: bool,
    /// Whether it turns with the ground too, as what is low and slow does.
    turns: bool,
    /// Its state relative to `planet`.
    own: RigidState,
}

impl<D: Dimension> World<D> {
    /// Puts a ship or a character on the path `target` relative to `body`, or to the dominant body.
    /// A ship takes its other parts and its passengers along.
    pub fn launch(
        &mut self,
        node: InstanceId,
        body: Option<usize>,
        target: LaunchTarget,
    ) -> Result<(), String> {
        self.network.note_placed(node);
        self.resume_returning();
        if self.sim.bodies.is_in_world_space(node) {
            let has_jumped = matches!(target, LaunchTarget::Ellipse { .. });
            return self.move_group(node, has_jumped, |world| {
                world.simulate(|sim, cx| sim.bodies.launch_group(node, target, body, cx))
            });
        }
        let Some(sample) = self.sample_any(node) else { return Ok(()) };
        let planned = self
            .simulate(|_, cx| target.plan(&sample, body, cx))
            .map_err(|it| refusal(node, it))?;
        let character = Gd::<D::CharacterBody>::try_from_instance_id(node);
        if self.surfaces.holds(node) {
            self.with_surfaces(|surfaces, around| {
                surfaces.launch(node, &planned.state, planned.moves, around)
            })?;
        } else if self.walkers.moves(node) {
            let destination = Destination::Launched(planned.state);
            self.with_walkers(|walkers, cx| walkers.place(node, destination, cx));
        } else if let Ok(mut character) = character {
            let shown = self.celestials.frame().state_in(&planned.state, 0.0);
            if shown.fits_f32() {
                D::set_character_velocity(&mut character, shown.velocity);
                planned
                    .moves
                    .then(|| quiet::set_global_pose::<D>(&mut character.upcast(), shown.pose));
            }
        } else {
            self.simulate(|sim, cx| sim.bodies.launch(&sample, planned, cx))
                .map_err(|it| refusal(node, it))?;
        }
        Ok(())
    }

    /// As [`Self::place`], and a ship takes its other parts and its passengers along.
    pub fn place_with_group(&mut self, node: InstanceId, state: TrueState) -> Result<(), String> {
        self.network.note_placed(node);
        self.move_with_group(node, state)
    }

    /// As [`Self::place_with_group`], for a move of our own, which other machines need not take as
    /// the game's.
    pub(super) fn move_with_group(
        &mut self,
        node: InstanceId,
        state: TrueState,
    ) -> Result<(), String> {
        self.leave_surface(node)?;
        if self.sim.bodies.regime(node).is_none() || self.walkers.moves(node) {
            return self.place(node, state);
        }
        self.move_group(node, true, |world| {
            world.simulate(|sim, cx| sim.bodies.place_group(node, state, cx))
        })
    }

    /// Makes a `change` that gives new states to `ship` and to others, and says to which.
    fn move_group(
        &mut self,
        ship: InstanceId,
        has_jumped: bool,
        change: impl FnOnce(&mut Self) -> Result<Vec<InstanceId>, LaunchError>,
    ) -> Result<(), String> {
        self.place_zones();
        if !self.walkers.is_empty() {
            let group = self.simulate(|sim, cx| sim.bodies.find_group(ship, cx));
            self.with_walkers(|walkers, cx| walkers.board(&group, cx));
        }
        let moved = change(self).map_err(|it| refusal(ship, it))?;
        moved.iter().for_each(|&body| self.follow_placing(body));
        if moved.iter().any(|&body| self.gravity.is_bearer(body)) {
            self.place_zones();
        }
        if !self.walkers.is_empty() {
            self.with_walkers(|walkers, cx| walkers.follow(&moved, has_jumped, cx));
        }
        Ok(())
    }

    /// Follows a new state that a `body` has been given.
    fn follow_placing(&mut self, body: InstanceId) {
        self.pull_again(body);

        // After a frame has been drawn, Godot would write the last step over the node before it told the server.
        if let Some(mut node) =
            scene::physics_frame().is_none().then(|| callbacks::in_tree_as(body)).flatten()
        {
            quiet::flush_pose::<D>(&mut node);
        }
    }

    /// Gives each ship that has just been laid out at rest under a celestial body its ground's velocity.
    pub(super) fn start_laid_out_ships(&mut self) {
        for ship in self.nested_ships.take_new() {
            let bodies = &self.sim.bodies;
            let is_at_rest = |&part: &InstanceId| {
                let is_free = |it| {
                    !self.engine.is_frozen(it)
                        && self.engine.node_pose_and_spin(it).spin == DVec3::ZERO
                };
                bodies.is_at_rest_as_added(part, &self.engine)
                    && bodies.handle(part).is_some_and(is_free)
            };
            if bodies.moving_parts(ship, &self.engine).iter().all(is_at_rest) {
                // Beyond the influence of every body, it has no ground and stays at rest.
                _ = self.launch(ship, None, LaunchTarget::Ground);
            }
        }
    }

    /// Gives a ship, or a character that a walker moves, this `state`.
    pub fn place(&mut self, node: InstanceId, state: TrueState) -> Result<(), String> {
        if self.walkers.moves(node) {
            self.with_walkers(|walkers, cx| walkers.place(node, Destination::Anywhere(state), cx));
            return Ok(());
        }
        self.leave_surface(node)?;
        self.simulate(|sim, cx| sim.bodies.place(node, state, cx))
            .map_err(|it| refusal(node, it))?;
        self.follow_placing(node);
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
        let frame_of = |ground: Frame, turns| {
            if turns { ground } else { Frame::translating(ground.origin) }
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
                let turns = ground.is_some()
                    || is_under_way(&state, cx.ephemeris.snapshot()) == Some(false);
                let own = frame_of(cx.ephemeris.true_ground(planet), turns).state_in(&state, 0.0);
                Some(KeptShip { id, planet, is_resting: ground.is_some(), turns, own })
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
        self.sim.bodies.sort_parents_first(&mut kept, &self.engine, |it| it.id);
        for KeptShip { id: ship, planet, is_resting, turns, own } in kept {
            let ground = self.celestials.ephemeris().true_ground(planet);
            let state = TrueState(frame_of(ground, turns).state_out(&own, 0.0));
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
}

fn refusal(ship: InstanceId, error: LaunchError) -> String {
    match error {
        LaunchError::OutOfRange(error) => error.into(),
        _ => format!("{} {error}", report::name_of(ship)),
    }
}
