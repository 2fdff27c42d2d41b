//! One step of a walker that is a `RigidBody`. The engine moves it; we set its velocity and its lean.

use cozy_physics_core::frame::RigidState;
use glam::DVec3;
use godot::prelude::*;

use super::crowd::{Footing, Walker};
use crate::engine::fast_calls::{FastCalls, Watched};
use crate::engine::{Dimension, Floor, Handle, scene, short_fall};
use crate::world::World;

/// The cosine of the steepest floor: 45°, as a character's by default.
const LEVEL_ENOUGH: f64 = 0.7;
/// The radians by which it may lean before it is righted. Any less would never let it sleep.
const LEAN: f64 = 2e-3;

impl<D: Dimension> World<D> {
    pub(super) fn walk_rigid(
        &mut self,
        index: usize,
        ship: Handle<D::RigidBody>,
        step: f64,
    ) -> Option<bool> {
        let (calls, mut node) =
            (FastCalls::<D>::get(), ship.get().filter(|_| !self.far.contains(ship.id()))?);
        let mut watched = Watched::of(&node);
        let shown =
            calls.read_state(&mut watched, D::ship_rid(&node)).filter(RigidState::fits_f32)?;
        // To write back a pose from before the engine's last step would undo that step.
        let is_stale = self.nodes_are_stale || scene::tree().is_some_and(|it| it.is_paused());
        (!calls.is_frozen(&mut watched) && !is_stale).then_some(())?;
        let ground =
            self.ground_under(self.walkers.list[index].footing, 0.0).unwrap_or_else(|| {
                self.walkers.list[index].footing = Footing::Space;
                self.celestials.ground(None, 0.0)
            });
        let (own, walker) = (ground.state_in(&shown, step / 2.0), &mut self.walkers.list[index]);
        (walker.ground, walker.place, walker.bearings.velocity) = (ground, own.pose, own.velocity);
        if walker.footing == Footing::Space {
            // Its velocity over the ground means nothing until it knows its ground.
            let aloft = self.sense(index).1;
            self.step_onto(index, aloft);
        }

        let (pull, aloft) = self.sense(index);
        let (pull, walker) = (pull * D::gravity_scale(&node), &mut self.walkers.list[index]);
        let (ground, before) = (walker.ground, walker.bearings.velocity);
        let turn = walker.turn_upright(pull, step, walker.plan.gait);
        let (floor, snap) = walker.feel_for_floor(&mut node, pull, step);
        let has_landed = walker.touch(floor.map(|it| ground.vector_in(it.normal)), step);
        let (up, jumps, stride) =
            (walker.bearings.up, walker.jump.is_some(), walker.stride(pull, step));
        // Its contacts, and not we, keep it out of the floor.
        let kick = walker.kick();
        let rise = if jumps { stride } else { before - kick }.dot(up);
        let velocity = stride.reject_from_normalized(up) + up * rise;
        let is_idle = floor.is_some()
            && walker.plan.walk_velocity == DVec3::ZERO
            && velocity.distance(before) < pull.length() * step / 4.0
            && turn.xyz().length() * 2.0 < LEAN;
        // Friction would take a little from each stride, and trip it.
        let is_striding = pull != DVec3::ZERO && walker.plan.walk_velocity != DVec3::ZERO;
        if std::mem::replace(&mut walker.is_striding, is_striding) || is_striding {
            D::set_slippery(&node, is_striding);
        }
        walker.pace = velocity.length();
        if pull != DVec3::ZERO && !is_idle {
            let next = RigidState { pose: walker.place, velocity, spin: DVec3::ZERO, ..own };
            let mut next = ground.state_out(&next, step / 2.0);
            next.pose.translation = shown.pose.translation + snap;
            calls.write_state(&mut watched, &next);
        }
        self.take_footing(index, floor, aloft);
        Some(has_landed)
    }
}

impl<D: Dimension> Walker<D> {
    /// The part of its velocity that takes it off its floor.
    fn kick(&self) -> DVec3 {
        self.floor_normal.map_or(DVec3::ZERO, |it| it * self.bearings.velocity.dot(it).max(0.0))
    }

    /// The floor that it stands on, and the global shift that puts it back there after a kick.
    ///
    /// Now and then a contact kicks it up. Only a throw is meant: one that is hard, and adds speed.
    fn feel_for_floor(
        &self,
        node: &mut Gd<D::RigidBody>,
        pull: DVec3,
        step: f64,
    ) -> (Option<Floor>, DVec3) {
        let (ground, velocity) = (self.ground, self.bearings.velocity);
        let has_stood = self.airborne == 0.0;
        let throw = pull.length() / if has_stood { 4.0 } else { 10.0 };
        let is_own_speed =
            has_stood && velocity.length_squared() < self.pace.powi(2) + throw.powi(2) / 2.0;
        let bears = |floor: &Floor| {
            let normal = ground.vector_in(floor.normal);
            normal.dot(-pull) > LEVEL_ENOUGH * pull.length()
                && (is_own_speed || velocity.dot(normal) < throw)
        };
        let drop = short_fall(ground.vector_out(pull));
        // The last normal may be as wrong as the kick, so straight down is tried too.
        let rise = self.bearings.up * velocity.dot(self.bearings.up).max(0.0);
        let backs = [self.kick(), rise].map(|it| ground.vector_out(it) * -step);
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
