//! `VehicleBody3D` on ground that moves.
//!
//! Godot works out a vehicle's wheels just after each step, and takes the ground to stand still. So
//! for that moment the ground's motion is taken out of the vehicle's, and then it is given back.

use cozy_physics_core::aero::Twist;
use cozy_physics_core::frame::RigidState;
use glam::DAffine3;
use godot::prelude::*;
use indexmap::IndexMap;

use crate::engine::fast_calls::{FastCalls, Watched};
use crate::engine::{Dimension, Handle};
use crate::world::{World, hooks};

/// A vehicle, and the motion that has been taken out of it.
type Vehicle<D> = (Watched<<D as Dimension>::RigidBody>, Option<Twist>);

pub struct Vehicles<D: Dimension>(IndexMap<Handle<D::RigidBody>, Vehicle<D>>);

impl<D: Dimension> Default for Vehicles<D> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

impl<D: Dimension> Vehicles<D> {
    pub fn contains(&self, ship: InstanceId) -> bool {
        self.0.contains_key(&ship)
    }

    /// Takes `ship` in, if it is a vehicle.
    pub fn admit(&mut self, ship: &Gd<D::RigidBody>, space: Rid) {
        if D::is_vehicle(ship) {
            self.0.insert(Handle::of(ship), (Watched::of(ship), None));
            D::call_after_step(
                D::ship_rid(ship),
                &hooks::after_step::<D>(space, ship.instance_id()),
            );
        }
    }

    pub fn forget(&mut self, ship: InstanceId) {
        if let Some(ship) = self.0.swap_remove_entry(&ship).and_then(|(ship, _)| ship.get()) {
            D::call_after_step(D::ship_rid(&ship), &Callable::invalid());
        }
    }

    pub fn forget_all(&mut self) {
        self.give_back();
        while let Some((&ship, _)) = self.0.last() {
            self.forget(ship.id());
        }
    }

    pub fn give_back(&mut self) {
        for (handle, (watched, taken)) in &mut self.0 {
            let (Some(taken), Some(mut ship)) = (taken.take(), handle.get()) else { continue };
            if let Some(state) = FastCalls::<D>::get().read_state(watched, D::ship_rid(&ship)) {
                D::set_linear_velocity(&mut ship, state.velocity + taken.linear);
                D::set_angular_velocity(&mut ship, state.spin + taken.angular);
            }
        }
    }
}

impl<D: Dimension> World<D> {
    /// The engine has stepped `vehicle`, and is about to work out its wheels.
    pub fn still_ground_for(&mut self, vehicle: InstanceId) -> Option<()> {
        let body = self.celestials.registry().index_of(self.fleet.dominant_of(vehicle)?)?;
        let (step, is_due) =
            (self.clock.lead(), self.clock.frame_due().is_some() && self.is_running());
        (is_due
            && step > 0.0
            && self.fleet.is_flying(vehicle)
            && !self.celestials.is_still(Some(body)))
        .then_some(())?;
        self.colliders.arrive();
        let (ship, (watched, taken)) = self.vehicles.0.get_key_value_mut(&vehicle)?;
        let rid = D::ship_rid(&ship.get().filter(|_| taken.is_none())?);
        let state = FastCalls::<D>::get().read_state(watched, rid)?;
        // Its node has yet to hear of the step.
        let centre = state.centre() - state.pose.translation + D::server_position(rid);
        let ground = self.celestials.ground(Some(body), step);
        let beneath = RigidState::at_rest(DAffine3::from_translation(ground.point_in(centre)));
        let RigidState { velocity, spin, .. } = ground.state_out(&beneath, step / 2.0);
        D::set_server_velocities(rid, state.velocity - velocity, state.spin - spin);
        *taken = Some(Twist { linear: velocity, angular: spin });
        Some(())
    }
}
