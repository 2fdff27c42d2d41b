//! One step of a walker that is a `RigidBody`. The engine moves it; we set its velocity and its lean.

use cozy_physics_core::frame::RigidState;
use glam::DVec3;

use super::crowd::Footing;
use crate::engine::fast_calls::{FastCalls, Watched};
use crate::engine::{Dimension, Floor, Handle};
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
            calls.read_state(&mut watched, D::ship_rid(&node)).filter(RigidState::is_sound)?;
        (!calls.is_frozen(&mut watched)).then_some(())?;
        let ground =
            self.ground_under(self.walkers.list[index].footing, 0.0).unwrap_or_else(|| {
                self.walkers.list[index].footing = Footing::Space;
                self.sky.ground(None, 0.0)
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
        // As far as it would fall, and as fast, in a tenth of a second.
        let drop = ground.vector_out(pull) / 200.0;
        // A contact now and then kicks up one who stands, and only a harder throw is meant.
        let throw = pull.length() / if walker.airborne == 0.0 { 4.0 } else { 10.0 };
        let bears = |floor: &Floor| {
            let normal = ground.vector_in(floor.normal);
            normal.dot(-pull) > LEVEL_ENOUGH * pull.length() && before.dot(normal) < throw
        };
        // The engines now and then overlook a floor that it just touches, or misjudge its slope.
        let last = walker.floor_normal.filter(|it| before.dot(*it).abs() < throw);
        let last = last.map(|normal| Floor { normal: ground.vector_out(normal), body: None });
        let floor = D::floor_within(&mut node, drop).filter(bears);
        let floor =
            floor.or_else(|| last.filter(|it| bears(it) && D::would_collide(&mut node, drop)));
        let has_landed = walker.touch(floor.map(|it| ground.vector_in(it.normal)), step);
        let (up, jumps, stride) =
            (walker.bearings.up, walker.jump.is_some(), walker.stride(pull, step));
        // Its contacts, and not we, keep it out of the floor.
        let kick = walker.floor_normal.map_or(DVec3::ZERO, |it| it * before.dot(it).max(0.0));
        let rise = if jumps { stride } else { before - kick }.dot(up);
        let velocity = stride.reject_from_normalized(up) + up * rise;
        let is_idle = floor.is_some()
            && walker.plan.walk_velocity == DVec3::ZERO
            && velocity.distance(before) < pull.length() * step / 4.0
            && turn.xyz().length() * 2.0 < LEAN;
        if pull != DVec3::ZERO && !is_idle {
            let next = RigidState { pose: walker.place, velocity, spin: DVec3::ZERO, ..own };
            let mut next = ground.state_out(&next, step / 2.0);
            next.pose.translation = shown.pose.translation;
            calls.write_state(&mut watched, &next);
        }
        self.take_footing(index, floor, aloft);
        Some(has_landed)
    }
}
