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
/// For each unit of its weight: the creep that is undone, and the greater move that counts as a push.
/// At Earth's gravity they are 2 mm and 2 cm.
const MOST_CREEP: [f64; 2] = [2e-4, 2e-3];

impl<D: Dimension> Walker<D> {
    /// Steers a rigid body for one `step`, and says whether it has just landed. Gives none if the
    /// engine does not move it.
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
        let is_stale = cx.is_resuming || scene::tree().is_some_and(|it| it.is_paused());
        (!calls.is_frozen(&watched) && !is_stale).then_some(())?;
        self.frame = cx.frame_of(self.ground, 0.0).or_else(|| {
            self.ground = WalkerGround::Space;
            cx.frame_of(self.ground, 0.0)
        })?;
        let own = self.frame.state_in(&shown, step / 2.0);
        (self.pose, self.vectors.velocity) = (own.pose, own.velocity);
        let is_new = std::mem::take(&mut self.is_new);
        if is_new {
            self.measure();
        }
        if self.ground == WalkerGround::Space {
            // Its velocity over the ground means nothing until it knows its ground.
            let carrier = cx.bodies.known_carrier(ship.id()).map(WalkerGround::Floor);
            self.change_ground(carrier.unwrap_or_else(|| self.ground_in_air(cx)), cx);
            is_new.then(|| self.fall_if_fast(cx));
        }
        cx.ship_of(self.ground).inspect(|ship| cx.flush_group(ship));

        let pull = self.pull(self.gravity(cx), cx);
        let (pull, frame, before) =
            (pull * D::gravity_scale(&node), self.frame, self.vectors.velocity);
        let turn = self.turn_upright(pull, step, self.settings.movement);
        let (floor, snap) = self.find_floor(&mut node, pull, step);
        let has_landed = self.set_floor(floor.map(|it| frame.vector_in(it.normal)), step);
        let (up, jumps) = (self.vectors.up, self.jump.is_some());
        let swum = self.swim(pull, up, step, cx);
        let snap = if swum.is_some() { DVec3::ZERO } else { snap };
        let wanted = swum.unwrap_or_else(|| self.next_velocity(pull, up, false, step));
        // Its contacts, and not we, keep it out of the floor.
        let rise = if jumps || swum.is_some() { wanted } else { before - self.kick() }.dot(up);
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
        let creep = self.creep_over_deck(floor.is_some() && !is_walking && !jumps, pull, cx);
        if pull != DVec3::ZERO && !(is_idle && creep == DVec3::ZERO) {
            let own_part = self.push_off_deck(velocity - before, calls.mass(&watched), cx);
            let velocity = own_part.map_or(velocity, |change| before + change);
            let next = RigidState { pose: self.pose, velocity, spin: DVec3::ZERO, ..own };
            let mut next = frame.state_out(&next, step / 2.0);
            next.pose.translation = shown.pose.translation + snap - frame.vector_out(creep);
            if next.fits_f32() {
                calls.set_linear_velocity(&watched, next.velocity);
                calls.set_spin(&watched, next.spin);
                calls.set_pose(&watched, next.pose);
            }
        }
        self.update_ground(floor, step, cx);
        Some(has_landed)
    }

    /// How far one that `stands` on a ship has slipped from its place, once that is worth undoing. On
    /// a deck that leans, its round foot rolls a little in each step.
    fn creep_over_deck(&mut self, stands: bool, pull: DVec3, cx: &WalkerContext<D>) -> DVec3 {
        let (now, ship) =
            (self.pose.translation, stands.then(|| cx.ship_of(self.ground)).flatten());
        let place =
            self.deck.place.take().filter(|it| it.distance(now) < pull.length() * MOST_CREEP[1]);
        self.deck.place = ship.map(|_| place.unwrap_or(now));
        let creep = self
            .deck
            .place
            .map_or(DVec3::ZERO, |it| (now - it).reject_from_normalized(self.vectors.up));
        creep * f64::from(creep.length() > pull.length() * MOST_CREEP[0])
    }

    /// The part of its velocity that takes it off its floor.
    fn kick(&self) -> DVec3 {
        self.floor_normal.map_or(DVec3::ZERO, |it| it * self.vectors.velocity.dot(it).max(0.0))
    }

    /// The floor that it stands on, and the global shift that puts it back there after a kick.
    ///
    /// Now and then a contact kicks it off the floor by mistake. It counts as thrown only if it
    /// leaves fast, and has gained speed.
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
