//! Crafts that pass between a surface and orbit.

use cozy_physics_core::frame::RigidState;
use cozy_physics_core::surface::PointState;
use glam::DVec3;
use godot::classes::RigidBody2D;
use godot::prelude::*;

use crate::engine::fast_calls::FastCalls;
use crate::engine::{Dimension, report, scene};
use crate::systems::surfaces::physics::server;
use crate::systems::surfaces::planar::{self, flatten, narrow, shifted, widen};
use crate::systems::surfaces::{Address, News};
use crate::world::World;

/// One body of a craft in orbit.
struct Part {
    node: Gd<RigidBody2D>,
    mass: f64,
    state: RigidState,
}

impl<D: Dimension> World<D> {
    pub(super) fn lift_climbers(&mut self) {
        for index in 0..self.surfaces.list.len() {
            while let Some(climber) = self.surfaces.list[index].climbers.pop() {
                let Some(key) = self.surfaces.list[index].key_of(climber) else { continue };
                self.surfaces.refresh_joints();
                let (craft, _) = self.craft_in_flight((index, key));
                let land = &self.surfaces.list[index];
                if -craft.centre.position.y > land.exit_height() && land.is_free(key) {
                    self.lift((index, key));
                }
            }
        }
    }

    /// Sends the craft of a resident to orbit, if its surface is a planet's.
    pub(super) fn lift(&mut self, (index, key): Address) {
        let Some(truth) = self.truth_of(index) else { return };
        let ((craft, velocity), land) =
            (self.craft_in_flight((index, key)), &self.surfaces.list[index]);
        let mut keys = land.islands.group_of(&key).to_vec();
        keys.sort_by_key(|&key| land.bodies[key].depth());
        let state_of = |&key: &usize| {
            (land.bodies[key].id(), land.state_in_world(key, &craft, velocity, &truth.globe))
        };
        let (surface, parts) = (land.node.id(), keys.iter().map(state_of).collect::<Vec<_>>());
        keys.into_iter().for_each(|key| self.release((index, key)));
        for (id, state) in parts.into_iter().filter(|(_, state)| state.fits_f32()) {
            let Ok(mut ship) = Gd::<D::RigidBody>::try_from_instance_id(id) else { continue };
            report::or_error(id, self.place(&mut ship, state));
            if let Ok(body) = Gd::<RigidBody2D>::try_from_instance_id(id) {
                let travel = widen(body.get_linear_velocity()) * self.surfaces.schedule.step;
                let (pose, mut node) = (planar::pose_of(&body.clone().upcast()), body.upcast());
                planar::leap(&mut node, pose, Some(travel));
                node.force_update_transform();
            }
            self.surfaces.news.push_back((surface, News::Exited(id)));
        }
    }

    pub(super) fn take_in_descenders(&mut self) {
        let (calls, list) = (FastCalls::<D>::get(), &self.surfaces.list);
        let mut shells = std::mem::take(&mut self.surfaces.workbench.shells);
        shells.extend(list.values().enumerate().filter_map(|(index, land)| {
            let globe = land.planet?.shown[0];
            // What is deep inside has been left there by a script, and has not come down.
            let radii = [globe.radius / 2.0, globe.radius + land.entry_height()];
            Some((index, globe.centre.position, radii[0].powi(2)..radii[1].powi(2)))
        }));
        let below = |ship| {
            let position = flatten(calls.global_pose(ship)?).translation;
            let shell = shells
                .iter()
                .find(|(_, centre, squares)| squares.contains(&centre.distance_squared(position)));
            Some((shell?.0, ship.id()))
        };
        let descenders: Vec<_> =
            self.fleet.handles().take_while(|_| !shells.is_empty()).filter_map(below).collect();
        shells.clear();
        self.surfaces.workbench.shells = shells;
        for (land, ship) in descenders {
            self.surfaces.refresh_joints();
            let craft = self.surfaces.joints.craft_of(ship).into_iter();
            if let Some(parts) = craft.map(|part| self.part_in_orbit(part)).collect() {
                self.bring_down(land, parts);
            }
        }
    }

    /// None for what is held still, or is no ship.
    fn part_in_orbit(&mut self, id: InstanceId) -> Option<Part> {
        let node = Gd::<RigidBody2D>::try_from_instance_id(id).ok()?;
        Some(()).filter(|()| self.fleet.contains(id) && !node.is_freeze_enabled())?;
        let mass_centre =
            widen(server().body_get_direct_state(node.get_rid())?.get_center_of_mass_local());
        let mut state = self.moment_of(&Gd::try_from_instance_id(id).ok()?).state;
        let arm = state.pose.transform_vector3(mass_centre.extend(0.0) - state.mass_centre);
        state.velocity += self.celestials.frame().spin.cross(arm);
        state.mass_centre = mass_centre.extend(0.0);
        state.fits_f32().then(|| Part { mass: node.get_mass().into(), node, state })
    }

    /// Takes a craft in as one rigid thing, if its centre of mass is low enough.
    fn bring_down(&mut self, index: usize, mut parts: Vec<Part>) {
        let Some(globe) = self.truth_of(index).map(|truth| truth.globe) else { return };
        let mass: f64 = parts.iter().map(|part| part.mass).sum();
        let mean = |of: fn(&RigidState) -> DVec3| {
            parts.iter().map(|part| of(&part.state) * (part.mass / mass)).sum::<DVec3>().truncate()
        };
        let outside =
            PointState { position: mean(RigidState::centre), velocity: mean(|it| it.velocity) };
        // A flight starts with half a step of gravity, and the fluids give it a whole one.
        let masses: Vec<_> =
            parts.iter().map(|part| (part.node.instance_id(), part.mass)).collect();
        let velocity = outside.velocity - self.by_fluids(&masses) * self.lag();
        let (inside, land) =
            (globe.to_strip(PointState { velocity, ..outside }), &self.surfaces.list[index]);
        if -inside.position.y >= land.entry_height() {
            return;
        }
        let (to_strip, spin) =
            (globe.frame_at(inside.position).inverse(), globe.spin_with(inside.velocity));
        let (origin, centre) = land.origin_near(inside.position);
        parts.sort_by_key(|part| scene::ancestors(&part.node).count());
        let mut poses = Vec::new();
        for Part { mut node, state, .. } in parts {
            let key = self.take_over(index, &node.clone().upcast(), origin);
            let arm = state.centre().truncate() - outside.position;
            let own = state.velocity.truncate() - outside.velocity - arm.perp() * spin;
            node.set_linear_velocity(narrow(inside.velocity + to_strip.matrix2 * own));
            node.set_angular_velocity((state.spin.z - spin) as _);
            self.surfaces.list[index].bodies[key].motion.mass_centre = state.mass_centre.truncate();
            poses.push((key, shifted(to_strip * flatten(state.pose), centre - origin)));
        }
        let surfaces = &mut self.surfaces;
        let travel = inside.velocity * surfaces.schedule.step;
        surfaces.list[index].set_down(poses, origin, travel, &mut surfaces.joints);
    }
}
