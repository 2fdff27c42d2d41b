//! Where a node truly is, in 64 bits.

use cozy_physics_core::frame::{Frame, RigidState};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use crate::engine::fast_calls::FastCalls;
use crate::engine::{Dimension, Handle, scene};
use crate::gravity::LaunchTarget;
use crate::world::World;

impl<D: Dimension> World<D> {
    /// The true position of `node`, and its true velocity if it or a node above it has one. A
    /// ship's is the one that an engine would store.
    pub fn locate(&mut self, node: &Gd<D::Spatial>) -> (DVec3, Option<DVec3>) {
        let own = std::iter::once((node.clone(), DAffine3::IDENTITY));
        for (carrier, pose) in
            own.chain(std::iter::once_with(|| scene::carriers::<D>(node)).flatten())
        {
            if let Some(state) = self.true_state(&carrier) {
                let position = state.pose.transform_point3(pose.translation);
                return (
                    position,
                    Some(state.velocity + state.spin.cross(position - state.centre())),
                );
            }
        }
        (self.celestials.frame().point_out(D::global_pose(node).translation), None)
    }

    /// None for a node that does not move by our laws.
    fn true_state(&mut self, node: &Gd<D::Spatial>) -> Option<RigidState> {
        let id = node.instance_id();
        if let Some(body) = self.celestials.registry().index_of(id) {
            let rest = DAffine3::from_mat3(self.celestials.registry()[body].perch.rest);
            return Some(
                Frame::ground(self.celestials.present(), body)
                    .state_out(&RigidState::at_rest(rest), 0.0),
            );
        }
        if let Some(state) = self.state_on_surface(id) {
            return Some(state);
        }
        let in_transit =
            || self.helm.transit.iter().find(|(ship, _)| ship.id() == id).map(|it| it.1);
        if let Some(state) =
            self.far.state_of(id).or_else(in_transit).or_else(|| self.true_state_of_walker(id))
        {
            return Some(state);
        }
        let shown = self.fleet.state_of(self.fleet.index_of(id)?, &FastCalls::get())?;
        let (frame, lag) = (self.celestials.frame(), self.lag());
        (!self.is_unlaunched(id, &shown)).then(|| frame.state_out(&shown, lag))
    }

    /// Gives `ship` this true state, whose velocity is that of its path.
    pub fn place(&mut self, ship: &mut Gd<D::RigidBody>, state: RigidState) -> Result<(), String> {
        self.leave_surface(ship.instance_id())?;
        let (handle, shown) = (Handle::of(ship), self.celestials.frame().state_in(&state, 0.0));
        let is_far = self.reach().is_some_and(|it| it.excludes(&shown));
        if is_far || self.far.contains(handle.id()) {
            self.stow(handle, state, None);
            crate::engine::quiet::reset_interpolation(handle.id());
            return Ok(());
        }
        D::set_global_pose(&mut ship.clone().upcast(), shown.pose);
        D::set_angular_velocity(ship, shown.spin);
        crate::engine::quiet::reset_interpolation(handle.id());
        self.launch(ship, None, LaunchTarget::TrueVelocity(state.velocity))
    }

    /// Has `ship` rest on `planet`, at this pose in the ground's coordinates.
    pub fn place_on(
        &mut self,
        ship: &mut Gd<D::RigidBody>,
        planet: usize,
        pose: DAffine3,
    ) -> Result<(), String> {
        let local =
            RigidState { mass_centre: D::custom_mass_centre(ship), ..RigidState::at_rest(pose) };
        let (ground, node) = (
            Frame::ground(self.celestials.present(), planet),
            self.celestials.registry().node(planet).id(),
        );
        self.place(ship, ground.state_out(&local, 0.0))?;
        if self.far.contains(ship.instance_id()) {
            self.stow(Handle::of(ship), ground.state_out(&local, 0.0), Some(node));
        } else {
            self.parking.settle(ship, node, pose);
        }
        Ok(())
    }
}
