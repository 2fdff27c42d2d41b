//! `VehicleBody3D` on ground that moves.
//!
//! Godot works out a vehicle's wheels just after each step, and takes the ground to stand still. So
//! for that moment the ground's motion is taken out of the vehicle's, and then it is given back.

use cozy_physics_core::aero::Twist;
use cozy_physics_core::frame::{Frame, RigidState};
use glam::{DAffine3, DVec3};
use godot::prelude::*;
use indexmap::IndexMap;

use crate::engine::fast_calls::{FastCalls, Watched};
use crate::engine::{Dimension, Handle};

struct Vehicle<D: Dimension> {
    node: Watched<D::RigidBody>,
    rid: Rid,
    taken: Option<Taken<D>>,
}

/// What a vehicle gets back once its wheels are worked out.
enum Taken<D: Dimension> {
    /// The motion of a planet's ground.
    Ground(Twist),
    /// This velocity. The `ship` under it gets the reaction to what the wheels have made of `left`.
    Deck { velocity: DVec3, left: DVec3, ship: Option<Handle<D::RigidBody>> },
    /// Its whole motion, in place of what the wheels have made of it.
    All(Twist),
}

pub struct Vehicles<D: Dimension>(IndexMap<InstanceId, Vehicle<D>>);

impl<D: Dimension> Default for Vehicles<D> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

impl<D: Dimension> Vehicles<D> {
    /// Adds `ship` if it is a vehicle. The server is to call `after_step` before the wheels are worked out.
    pub fn add(&mut self, ship: &Gd<D::RigidBody>, after_step: impl FnOnce() -> Callable) {
        if D::is_vehicle(ship) {
            let rid = D::ship_rid(ship);
            self.0
                .insert(ship.instance_id(), Vehicle { node: Watched::of(ship), rid, taken: None });
            D::call_after_step(rid, &after_step());
        }
    }

    pub fn remove(&mut self, id: InstanceId) {
        if let Some(mut vehicle) = self.0.swap_remove(&id).filter(|_| id.lookup_validity()) {
            vehicle.give_motion_back();
            D::call_after_step(vehicle.rid, &Callable::invalid());
        }
    }

    /// Takes the motion of the shown `ground` out of a vehicle that has just taken a `step`.
    pub fn take_out_motion(&mut self, id: InstanceId, ground: &Frame, step: f64) -> Option<()> {
        let Vehicle { node, rid, taken } = self.0.get_mut(&id).filter(|it| it.taken.is_none())?;
        let state = FastCalls::<D>::get().read_state(node, *rid)?;
        // Its node has yet to hear of the step.
        let centre = state.centre() - state.pose.translation + D::server_position(*rid);
        let beneath = RigidState::at_rest(DAffine3::from_translation(ground.point_in(centre)));
        let RigidState { velocity, spin, .. } = ground.state_out(&beneath, step / 2.0);
        D::set_server_velocities(*rid, state.velocity - velocity, state.spin - spin);
        D::flush_server();
        *taken = Some(Taken::Ground(Twist { linear: velocity, angular: spin }));
        Some(())
    }

    /// As [`Self::take_out_motion`], for a vehicle on a `ship`. Its tyres go by the velocity of that
    /// ship's node, but its springs take the deck to stand still, and neither pushes back on it.
    pub fn take_out_deck_motion(
        &mut self,
        id: InstanceId,
        ship: &Gd<D::RigidBody>,
        pushes_back: bool,
    ) -> Option<()> {
        let Vehicle { node, rid, taken } = self.0.get_mut(&id).filter(|it| it.taken.is_none())?;
        let (calls, ship_rid) = (FastCalls::<D>::get(), D::ship_rid(ship));
        let (own, deck) =
            (calls.read_state(node, *rid)?, calls.read_state(&Watched::of(ship), ship_rid)?);
        let (place, up) = (D::server_position(*rid), own.pose.y_axis.normalize_or_zero());
        let arm = place - D::server_position(ship_rid) - deck.pose.matrix3 * deck.mass_centre;
        let beneath = deck.velocity + deck.spin.cross(arm);
        let shown = D::ship_motion(ship);
        let known = shown.linear + shown.angular.cross(place - deck.pose.translation);
        let velocity = beneath - known.reject_from_normalized(up);
        let left = Some(own.velocity - velocity).filter(|it| it.is_finite())?;
        D::set_server_velocities(*rid, left, own.spin);
        D::flush_server();
        *taken = Some(Taken::Deck { velocity, left, ship: pushes_back.then(|| Handle::of(ship)) });
        Some(())
    }

    /// The node that most of a vehicle's wheels stand on.
    pub fn floor_of(&self, id: InstanceId) -> Option<InstanceId> {
        let floors = D::wheel_floors(&self.0.get(&id)?.node.handle().get()?);
        floors.iter().copied().max_by_key(|floor| floors.iter().filter(|it| *it == floor).count())
    }

    /// Has the wheels do nothing this time, for a vehicle that is not yet where its ground is.
    pub fn skip_wheels(&mut self, id: InstanceId) -> Option<()> {
        let Vehicle { node, rid, taken } = self.0.get_mut(&id).filter(|it| it.taken.is_none())?;
        let RigidState { velocity, spin, .. } = FastCalls::<D>::get().read_state(node, *rid)?;
        *taken = Some(Taken::All(Twist { linear: velocity, angular: spin }));
        Some(())
    }

    pub fn give_motion_back(&mut self) {
        self.0.values_mut().for_each(|vehicle| _ = vehicle.give_motion_back());
    }
}

impl<D: Dimension> Vehicle<D> {
    fn give_motion_back(&mut self) -> Option<()> {
        let (taken, calls) = (self.taken.take()?, FastCalls::<D>::get());
        let state = calls.read_state(&self.node, self.rid)?;
        let (velocity, spin) = match taken {
            Taken::Ground(it) => (state.velocity + it.linear, state.spin + it.angular),
            Taken::Deck { velocity, left, ship } => {
                let impulse = (left - state.velocity) * calls.mass(&self.node);
                if let Some(ship) = ship.and_then(Handle::get).filter(|_| impulse.is_finite()) {
                    let ship = D::ship_rid(&ship);
                    let offset = state.centre() - D::server_position(ship);
                    D::server_space(ship)
                        .is_valid()
                        .then(|| D::apply_impulse(ship, impulse, offset));
                }
                (state.velocity + velocity, state.spin)
            }
            Taken::All(it) => (it.linear, it.angular),
        };
        calls.set_linear_velocity(&self.node, velocity);
        calls.set_spin(&self.node, spin);
        Some(())
    }
}
