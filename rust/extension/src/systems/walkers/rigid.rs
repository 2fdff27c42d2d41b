//! One step of a walker that is a `RigidBody`. The engine moves it; we set its velocity and its lean.

use cozy_physics_core::frame::RigidState;
use cozy_physics_sim::Regime;
use cozy_physics_sim::ground::short_fall;
use glam::DVec3;
use godot::prelude::*;

use super::WalkerContext;
use super::walker::{Walker, WalkerGround};
use crate::engine::fast_calls::{FastCalls, Watched};
use crate::engine::{Dimension, Floor, Handle, scene};

/// The cosine of the steepest floor: 45°, as a character's by default.
const STEEPEST_FLOOR: f64 = 0.7;
/// The radians by which it may lean before it is righted. Any less would never let it sleep.
const MOST_LEAN: f64 = 2e-3;

impl<D: Dimension> Walker<D> {
    /// Says whether it has just landed. Gives none if the engine does not move it.
    pub fn step_rigid(
        &mut self,
        ship: Handle<D::RigidBody>,
        step: f64,
        cx: &mut WalkerContext<D>,
    ) -> Option<bool> {
        let mut node =
            ship.get().filter(|_| cx.bodies.regime(ship.id()) != Some(Regime::OnRails))?;
        let (calls, watched) = (FastCalls::<D>::get(), Watched::of(&node));
        let shown = calls.read_state(&watched, D::ship_rid(&node)).filter(RigidState::fits_f32)?;
        // To write back a pose from before the engine's last step would undo that step.
        let is_stale = cx.nodes_are_stale || scene::tree().is_some_and(|it| it.is_paused());
        (!calls.is_frozen(&watched) && !is_stale).then_some(())?;
        self.frame = cx.frame_of(self.ground, 0.0).or_else(|| {
            self.ground = WalkerGround::Space;
            cx.frame_of(self.ground, 0.0)
        })?;
        let own = self.frame.state_in(&shown, step / 2.0);
        (self.pose, self.vectors.velocity) = (own.pose, own.velocity);
        if self.ground == WalkerGround::Space {
            // Its velocity over the ground means nothing until it knows its ground.
            self.change_ground(self.sense(cx).1, cx);
        }

        let (pull, in_air) = self.sense(cx);
        let (pull, frame, before) =
            (pull * D::gravity_scale(&node), self.frame, self.vectors.velocity);
        let turn = self.turn_upright(pull, step, self.settings.gait);
        let (floor, snap) = self.find_floor(&mut node, pull, step);
        let has_landed = self.set_floor(floor.map(|it| frame.vector_in(it.normal)), step);
        let (up, jumps, wanted) =
            (self.vectors.up, self.jump.is_some(), self.next_velocity(pull, step));
        // Its contacts, and not we, keep it out of the floor.
        let rise = if jumps { wanted } else { before - self.kick() }.dot(up);
        let velocity = wanted.reject_from_normalized(up) + up * rise;
        let is_idle = floor.is_some()
            && self.settings.walk_velocity == DVec3::ZERO
            && velocity.distance(before) < pull.length() * step / 4.0
            && turn.xyz().length() * 2.0 < MOST_LEAN;
        // Friction would take a little from each step, and trip it.
        let is_walking = pull != DVec3::ZERO && self.settings.walk_velocity != DVec3::ZERO;
        if std::mem::replace(&mut self.is_slippery, is_walking) || is_walking {
            D::set_slippery(&node, is_walking);
        }
        self.last_speed = velocity.length();
        let next = RigidState { pose: self.pose, velocity, spin: DVec3::ZERO, ..own };
        let mut next = frame.state_out(&next, step / 2.0);
        next.pose.translation = shown.pose.translation + snap;
        if pull != DVec3::ZERO && !is_idle && next.fits_f32() {
            calls.set_linear_velocity(&watched, next.velocity);
            calls.set_spin(&watched, next.spin);
            calls.set_pose(&watched, next.pose);
        }
        self.update_ground(floor, in_air, cx);
        Some(has_landed)
    }

    /// The part of its velocity that takes it off its floor.
    fn kick(&self) -> DVec3 {
        self.floor_normal.map_or(DVec3::ZERO, |it| it * self.vectors.velocity.dot(it).max(0.0))
    }

    /// The floor that it stands on, and the global shift that puts it back there after a kick.
    ///
    /// Now and then a contact kicks it up. Only a throw is meant: one that is hard, and adds speed.
    fn find_floor(
        &self,
        node: &mut Gd<D::RigidBody>,
        pull: DVec3,
        step: f64,
    ) -> (Option<Floor>, DVec3) {
        let (frame, velocity) = (self.frame, self.vectors.velocity);
        let has_stood = self.airborne == 0.0;
        let throw = pull.length() / if has_stood { 4.0 } else { 10.0 };
        let is_own_speed =
            has_stood && velocity.length_squared() < self.last_speed.powi(2) + throw.powi(2) / 2.0;
        let bears = |floor: &Floor| {
            let normal = frame.vector_in(floor.normal);
            normal.dot(-pull) > STEEPEST_FLOOR * pull.length()
                && (is_own_speed || velocity.dot(normal) < throw)
        };
        let drop = short_fall(frame.vector_out(pull));
        // The last normal may be as wrong as the kick, so straight down is tried too.
        let rise = self.vectors.up * velocity.dot(self.vectors.up).max(0.0);
        let backs = [self.kick(), rise].map(|it| frame.vector_out(it) * -step);
        std::iter::once(DVec3::ZERO)
            .chain(backs.into_iter().filter(|_| has_stood))
            .find_map(|shift| Some((Some(D::hit_within(node, shift, drop).filter(bears)?), shift)))
            .or_else(|| {
                // Godot Physics reports a wall that it leans on in place of the floor, so step back.
                let back = D::recovery(node, DVec3::ZERO).reject_from(drop) * 2.0;
                let floor = back.try_normalize().and_then(|_| D::hit_within(node, back, drop));
                Some((Some(floor.filter(bears)?), DVec3::ZERO))
            })
            .unwrap_or_default()
    }
}
