//! Crafts that pass between a surface and orbit.

use cozy_physics_core::frame::RigidState;
use cozy_physics_core::surface::{Globe, PointState};
use cozy_physics_sim::assemblies::CentreOfMass;
use glam::DVec3;
use godot::classes::RigidBody2D;
use godot::prelude::*;

use super::physics::server;
use super::planar::{self, flatten, narrow, shifted, widen};
use super::{BodyAddress, Surfaces, Surroundings, emit_for_body};

use crate::engine::{D2, Dimension, quiet, report, scene};

/// A body that a surface has let go of. Its node is in the world's space, with the pose that it had
/// in the strip.
pub struct ReleasedBody {
    pub node: InstanceId,
    /// The true state to give it, with the velocity of its path. None if it has no usable one.
    pub state: Option<RigidState>,
}

/// One body of a craft in orbit, with its true state.
pub struct OrbitingBody {
    pub node: Gd<RigidBody2D>,
    mass: f64,
    state: RigidState,
}

impl OrbitingBody {
    /// `state` is its true state, and `spin` that of the frame that the nodes are shown in. None for
    /// a body that is frozen or disabled.
    pub fn new(node: InstanceId, mut state: RigidState, spin: DVec3) -> Option<Self> {
        let node = Gd::<RigidBody2D>::try_from_instance_id(node)
            .ok()
            .filter(|it| !it.is_freeze_enabled())?;
        D2::flush_server();
        let direct = server().body_get_direct_state(node.get_rid())?;
        let mass_centre = widen(direct.get_center_of_mass_local()).extend(0.0);
        state.velocity += spin.cross(state.pose.transform_vector3(mass_centre - state.mass_centre));
        state.mass_centre = mass_centre;
        state.fits_f32().then(|| Self { mass: node.get_mass().into(), node, state })
    }
}

/// A craft in orbit that is low enough for a surface to take it.
pub struct Descent {
    pub parts: Vec<OrbitingBody>,
    surface: usize,
    globe: Globe,
    /// Its centre of mass in true coordinates, and in the strip.
    outside: PointState,
    inside: PointState,
}

impl Surfaces {
    /// Lets go of the crafts that have climbed past their surface's exit height.
    pub fn release_climbers<D: Dimension>(
        &mut self,
        around: &mut Surroundings<D>,
    ) -> Vec<ReleasedBody> {
        let mut released = Vec::new();
        for index in 0..self.list.len() {
            while let Some(climber) = self.list[index].climbers.pop() {
                let Some(key) = self.list[index].key_of(climber) else { continue };
                self.craft_of(climber);
                let (craft, _) = self.craft_and_velocity((index, key), around);
                let surface = &self.list[index];
                if -craft.centre.position.y > surface.exit_height() && surface.is_free(key) {
                    released.extend(self.release((index, key), around));
                }
            }
        }
        released
    }

    /// Lets go of the craft of `ship`, if that is on a surface. Flat ground has no orbit, and refuses.
    pub fn release_craft<D: Dimension>(
        &mut self,
        ship: InstanceId,
        around: &mut Surroundings<D>,
    ) -> Result<Vec<ReleasedBody>, String> {
        let Some(address) = self.find(ship) else { return Ok(Vec::new()) };
        self.follow_planets(around);
        self.planet_of(ship).ok_or_else(|| no_planet_error(ship))?;
        self.craft_of(ship);
        Ok(self.release(address, around))
    }

    /// Has a released `body` that has been given its state drawn as if it had flown there.
    pub fn finish_release(&self, body: InstanceId) {
        if let Ok(body) = Gd::<RigidBody2D>::try_from_instance_id(body) {
            let (travel, mut node) =
                (widen(body.get_linear_velocity()) * self.tick.step, body.upcast());
            let pose = planar::pose_of(&node);
            planar::move_node(&mut node, pose, Some(travel));
            quiet::flush_pose::<D2>(&mut node);
        }
    }

    /// Lets go of a body's craft, if its surface is a planet's.
    pub(super) fn release<D: Dimension>(
        &mut self,
        (index, key): BodyAddress,
        around: &mut Surroundings<D>,
    ) -> Vec<ReleasedBody> {
        let Some(planet) = self.true_planet(index, around) else { return Vec::new() };
        let ((craft, velocity), surface) =
            (self.craft_and_velocity((index, key), around), &self.list[index]);
        let mut keys = surface.islands.group_of(&key).to_vec();
        keys.sort_by_key(|&key| surface.bodies[key].depth());
        let released = |&key: &usize| {
            let (node, state) = (
                surface.bodies[key].id(),
                surface.state_in_world(key, &craft, velocity, &planet.globe),
            );
            let state =
                Some(state).filter(|it| it.fits_f32() && surface.bodies[key].rigid.is_some());
            state.inspect(|_| emit_for_body(surface.node.id(), "body_exited", node));
            ReleasedBody { node, state }
        };
        let released = keys.iter().map(released).collect();
        keys.into_iter().for_each(|key| self.remove_body((index, key), Some(self.space)));
        self.request_update();
        released
    }

    /// Those of the `ships` whose nodes are below the entry height of a surface, each with that surface.
    pub fn find_descenders(
        &mut self,
        ships: impl Iterator<Item = (InstanceId, DVec3)>,
    ) -> Vec<(InstanceId, InstanceId)> {
        let shells = &mut self.scratch.shells;
        shells.clear();
        shells.extend(self.list.iter().filter_map(|(&node, surface)| {
            let globe = surface.planet?.shown[0];
            // A ship that is deep inside has been left there by a script, and has not come down.
            let radii = [globe.radius / 2.0, globe.radius + surface.entry_height()];
            Some((node, globe.centre.position, radii[0].powi(2)..radii[1].powi(2)))
        }));
        let below = |(ship, position): (InstanceId, DVec3)| {
            let position = position.truncate();
            let mut near = shells.iter().filter(|(_, centre, squares)| {
                squares.contains(&centre.distance_squared(position))
            });
            Some((near.find(|it| !self.list[&it.0].is_being_freed())?.0, ship))
        };
        ships.take_while(|_| !shells.is_empty()).filter_map(below).collect()
    }

    /// None if the centre of mass of `parts` is above the entry height. The engine's velocities are
    /// `lag` seconds old.
    pub fn plan_descent<D: Dimension>(
        &self,
        surface: InstanceId,
        mut parts: Vec<OrbitingBody>,
        lag: f64,
        around: &mut Surroundings<D>,
    ) -> Option<Descent> {
        let surface = self.list.get_index_of(&surface)?;
        let globe = self.true_planet(surface, around)?.globe;
        let centre = CentreOfMass::of(
            parts.iter().map(|it| (it.mass, it.state.centre(), it.state.velocity)),
        )?;
        let outside = PointState {
            position: centre.position.truncate(),
            velocity: centre.velocity.truncate(),
        };
        // A flight starts with half a step of gravity, and the fluids give it a whole one.
        let by_fluids = around.by_fluids(parts.iter().map(|it| (it.node.instance_id(), it.mass)));
        let inside =
            globe.to_strip(PointState { velocity: outside.velocity - by_fluids * lag, ..outside });
        parts.sort_by_key(|part| scene::ancestors(&part.node).count());
        (-inside.position.y < self.list[surface].entry_height()).then_some(Descent {
            parts,
            surface,
            globe,
            outside,
            inside,
        })
    }

    /// Takes a craft in as one rigid thing, so that no joint is stretched.
    pub fn take_descent(&mut self, Descent { parts, surface, globe, outside, inside }: Descent) {
        let (to_strip, spin) =
            (globe.frame_at(inside.position).inverse(), globe.spin_with(inside.velocity));
        let (origin, centre) = self.list[surface].origin_near(inside.position);
        let mut poses = Vec::new();
        for OrbitingBody { mut node, state, .. } in parts {
            let key = self.take(surface, &node.clone().upcast(), origin);
            let arm = state.centre().truncate() - outside.position;
            let own = state.velocity.truncate() - outside.velocity - arm.perp() * spin;
            node.set_linear_velocity(narrow(inside.velocity + to_strip.matrix2 * own));
            node.set_angular_velocity((state.spin.z - spin) as _);
            self.list[surface].bodies[key].motion.mass_centre = state.mass_centre.truncate();
            poses.push((key, shifted(to_strip * flatten(state.pose), centre - origin)));
        }
        let travel = inside.velocity * self.tick.step;
        self.list[surface].set_poses(poses, origin, travel, &mut self.joints);
    }
}

pub(super) fn no_planet_error(ship: InstanceId) -> String {
    let fix = "Use the surface's place, and the body's linear_velocity";
    format!("{} is on a PlanetSurface2D that has no planet. {fix}.", report::name_of(ship))
}
