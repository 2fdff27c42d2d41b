//! A character that has been put somewhere: by its scene, by a script, or by the field.

use cozy_physics_core::frame::RigidState;
use cozy_physics_sim::{Closeness, TrueState};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::WalkerContext;
use super::walker::{Walker, WalkerBody, WalkerGround};
use crate::engine::{Dimension, scene, threads};

/// A character that is put no further than this many of its own radii from a ship starts on it.
const BOARDING_RADII: f64 = 1.2;
/// Two lengths of a script's move of a character, in the character's radii. Below the first, no
/// ship is looked for. Below the second, as through an airlock, the character stays with its ship
/// or on its path.
const MOVE_RADII: [f64; 2] = [2.0, 20.0];

/// Where the field puts a character.
#[derive(Clone, Copy)]
pub enum Destination {
    /// In this state, with whatever ship or planet is there.
    Anywhere(TrueState),
    /// In this state, and on a path of its own if it is in open space.
    Launched(TrueState),
    /// On this ship, with this state in the ship's frame.
    OnShip(InstanceId, RigidState),
}

impl<D: Dimension> Walker<D> {
    /// Reads what a script has done to its node. Gives none unless it is a character whose state is sound.
    pub fn take_up_edits(&mut self, cx: &mut WalkerContext<D>) -> Option<()> {
        let (&WalkerBody::Character(character), last) = (&self.body, self.last_shown) else {
            return None;
        };
        if !threads::is_main() {
            return last.map(drop);
        }
        let node = self.node.get().filter(|_| self.settings.enabled)?;
        let (local, velocity) = (D::local_pose(&node), D::character_velocity(&character.get()?));
        if last == Some((local, velocity)) {
            return Some(());
        }
        let pose = D::global_pose(&node);
        if !(RigidState { velocity, ..RigidState::at_rest(pose) }).fits_f32() {
            return last.map(drop);
        }
        let is_moved = last.is_none_or(|(last, _)| {
            last.translation != local.translation
                && self.follow_shift(pose.translation, cx).is_none()
        });
        if is_moved {
            let ground = match last {
                Some(_) => self.ground_after_move(pose.translation, cx),
                None => Some(self.first_ground(pose, velocity, cx)),
            };
            // One that is put on another ground keeps its velocity over the ground.
            if let Some((ground, frame)) = ground.and_then(|it| Some((it, cx.frame_of(it, 0.0)?))) {
                self.set_ground(ground, frame);
            }
        }
        // Under a ship's node, it has already gone along with that ship's last step.
        let is_ground = |it: &Gd<D::Spatial>| self.ground == WalkerGround::Floor(it.instance_id());
        let under =
            scene::carriers::<D>(&node).find(|(it, _)| is_ground(it) && D::is_free_body(it));
        let (frame, on_ground) =
            (self.frame, under.map_or_else(|| self.frame.pose_in(pose), |it| it.1));
        self.pose = if is_moved {
            on_ground
        } else {
            DAffine3 { translation: self.pose.translation, ..on_ground }
        };
        let is_stale = self.stale_velocity.take() == Some(velocity);
        self.vectors.velocity = match last {
            Some((_, last)) if last == velocity => self.vectors.velocity,
            // Zero means at rest, and never that the planet should fly off from under it.
            _ if velocity == DVec3::ZERO || is_stale => DVec3::ZERO,
            Some((_, last)) => self.vectors.velocity + frame.vector_in(velocity - last),
            None => frame.vector_in(velocity - frame.velocity_at(pose.translation)),
        };
        self.last_shown = Some((local, velocity));
        if last.is_none() {
            self.fall_if_fast(cx);
            self.stand_up(cx);
        } else if self.fall.is_some()
            && [self.pose.translation, self.vectors.velocity] != [DVec3::ZERO; 2]
        {
            self.change_ground(WalkerGround::FreeFall, cx);
        }
        Some(())
    }

    /// Some if a surface has shifted it to this shown `point` together with its floor.
    fn follow_shift(&mut self, point: DVec3, cx: &mut WalkerContext<D>) -> Option<()> {
        cx.surfaces.holds(self.node.id()).then_some(())?;
        cx.ship_of(self.ground)?;
        let (shift, floor) = (point - self.shown_position(), cx.frame_of(self.ground, 0.0)?.origin);
        let slack = self.bounds.radius() + floor.velocity.length() * 2.0 * scene::expected_step();
        (shift.length() > 2.0 * slack
            && floor.position.distance(self.frame.origin.position + shift) < slack)
            .then(|| self.frame.origin.position += shift)
    }

    /// Reads a new character if it has been put on one of these `ships`, which are about to be moved.
    pub fn board_if_new(&mut self, ships: &[InstanceId], cx: &mut WalkerContext<D>) -> Option<()> {
        let node =
            self.node.get().filter(|_| self.last_shown.is_none() && self.moves_character())?;
        self.measure();
        let middle = D::global_pose(&node).transform_point3(self.bounds.centre);
        let above = self.ship_above().map(|it| it.instance_id()).filter(|it| ships.contains(it));
        above.or_else(|| self.ship_at(middle, self.boarding_distance(), Some(ships), cx))?;
        self.take_up_edits(cx)?;
        self.carry(cx)
    }

    pub fn place(&mut self, destination: Destination, cx: &mut WalkerContext<D>) -> Option<()> {
        self.take_up_edits(cx)?;
        match destination {
            Destination::OnShip(ship, own) => {
                let ground = WalkerGround::Floor(ship);
                self.set_ground(ground, cx.frame_of(ground, 0.0)?);
                (self.pose, self.vectors.velocity) = (own.pose, own.velocity);
            }
            Destination::Anywhere(state) | Destination::Launched(state) => {
                self.place_over_planet(
                    &state,
                    matches!(destination, Destination::Launched(_)),
                    cx,
                )?;
            }
        }
        (self.is_teleported, self.floor_normal, self.drift, self.deck) =
            (true, None, DVec3::ZERO, Default::default());
        // It stays with its ship until its next step has had the time to find the floor.
        self.airborne =
            if matches!(self.ground, WalkerGround::Floor(_)) { 0.0 } else { self.airborne };
        if !matches!(destination, Destination::OnShip(..)) {
            self.stand_up(cx);
        }
        self.carry(cx)
    }

    fn place_over_planet(
        &mut self,
        state: &TrueState,
        is_launched: bool,
        cx: &mut WalkerContext<D>,
    ) -> Option<()> {
        let (point, shown) = (state.pose.translation, cx.celestials.frame());
        let ground = self.planet_at(point, cx);
        let frame = cx.frame_of(ground, 0.0)?;
        let own = shown.frame_out(&frame).state_in(state, 0.0);
        self.set_ground(ground, frame);
        (self.pose, self.vectors.velocity) = (own.pose, own.velocity);
        let is_fast =
            own.velocity.length() > self.gravity(cx).length() * f64::from(!is_launched) + 1e-6;
        if is_fast && cx.is_open_space(point) && !cx.surfaces.holds(self.node.id()) {
            // Only a path has the true velocity; a ship's frame has that of half a step ago.
            let lag = cx.lag();
            let stored =
                RigidState { velocity: state.velocity - cx.free_fall_at(point) * lag, ..state.0 };
            self.vectors.velocity = frame.state_in(&shown.state_in(&stored, lag), 0.0).velocity;
            self.change_ground(WalkerGround::FreeFall, cx);
        }
        let shown = self.shown_state();
        self.ship_for(shown.pose, Some(shown.velocity), ground, cx)
            .inspect(|&ship| self.change_ground(ship, cx));
        Some(())
    }

    /// For a character that is read for the first time, with this shown `pose` and `velocity`.
    fn first_ground(
        &mut self,
        pose: DAffine3,
        velocity: DVec3,
        cx: &mut WalkerContext<D>,
    ) -> WalkerGround {
        self.measure();
        let planet = self.planet_at(cx.celestials.frame().point_out(pose.translation), cx);
        let above = self.ship_above().map(|it| WalkerGround::Floor(it.instance_id()));
        let velocity =
            Some(velocity).filter(|&it| it != DVec3::ZERO && Some(it) != self.stale_velocity);
        above.or_else(|| self.ship_for(pose, velocity, planet, cx)).unwrap_or(planet)
    }

    /// The ship that a character with this shown `pose` is put on, unless its `velocity` is more
    /// like that of its `planet`.
    fn ship_for(
        &self,
        pose: DAffine3,
        velocity: Option<DVec3>,
        planet: WalkerGround,
        cx: &mut WalkerContext<D>,
    ) -> Option<WalkerGround> {
        let middle = pose.transform_point3(self.bounds.centre);
        let ship = WalkerGround::Floor(self.ship_at(middle, self.boarding_distance(), None, cx)?);
        let Some(velocity) = velocity else { return Some(ship) };
        let mut speed_over =
            |it| Some(cx.frame_of(it, 0.0)?.velocity_at(middle).distance(velocity));
        (speed_over(ship)? < speed_over(planet)?).then_some(ship)
    }

    /// For a character that a script has moved to a shown `point`. None if its ground stays.
    fn ground_after_move(&self, point: DVec3, cx: &mut WalkerContext<D>) -> Option<WalkerGround> {
        let planet = self.planet_at(cx.celestials.frame().point_out(point), cx);
        if cx.surfaces.holds(self.node.id()) {
            return Some(planet);
        }
        let radii = self.shown_position().distance(point) / self.bounds.radius();
        let pose = DAffine3 { translation: point, ..self.frame.pose_out(self.pose) };
        let above = self.ship_above().map(|it| WalkerGround::Floor(it.instance_id()));
        let ship = above
            .or_else(|| (radii > MOVE_RADII[0]).then(|| self.ship_for(pose, None, planet, cx))?);
        let stays = match self.ground {
            WalkerGround::Planet(_) | WalkerGround::Space => false,
            WalkerGround::FreeFall => radii < MOVE_RADII[1],
            ground => radii < MOVE_RADII[1] || !cx.has_field || cx.ship_of(ground).is_none(),
        };
        ship.or((!stays).then_some(planet))
    }

    fn boarding_distance(&self) -> Closeness {
        Closeness::Within(BOARDING_RADII * self.bounds.radius())
    }
}
