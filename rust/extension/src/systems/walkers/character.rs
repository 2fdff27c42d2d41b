//! A walker that is a `CharacterBody`: its step, and its ride on the ground.

use cozy_physics_core::frame::RigidState;
use cozy_physics_sim::{Closeness, Regime};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::WalkerContext;
use super::ground::FLOOR_GRACE_TIME;
use super::walker::{Walker, WalkerBody, WalkerGround};
use crate::engine::{Dimension, Handle, quiet, scene};

/// The cosine of the steepest lean, 80°, at which its feet still grip a floor that gravity holds them to.
const STEEPEST_LEAN: f64 = 0.17;

impl<D: Dimension> Walker<D> {
    /// Moves a character by one `step`, and says whether it has just landed. Gives none if it did
    /// not move.
    pub fn step_character(
        &mut self,
        character: Handle<D::CharacterBody>,
        step: f64,
        cx: &mut WalkerContext<D>,
    ) -> Option<bool> {
        self.take_up_edits(cx)?;
        self.carry(cx)?;
        let (mut node, mut character) = (self.node.get()?, character.get()?);
        let position = self.shown_position();
        let is_far = match self.ground {
            WalkerGround::Floor(ship) if cx.bodies.regime(ship) == Some(Regime::OnRails) => true,
            _ => cx.reach.is_some_and(|it| !it.covers(position, DVec3::ZERO, 1.0)),
        };
        (!is_far && !scene::is_disabled(node.upcast_ref())).then_some(())?;

        self.set_exceptions(Vec::new());
        cx.ship_of(self.ground).inspect(|ship| cx.flush_group(ship));
        if std::mem::take(&mut self.is_new) {
            self.find_first_floor(&mut character, cx);
        }
        let has_landed = match self.ground == WalkerGround::FreeFall
            && self.keeps_falling(&mut character, step, cx)
        {
            true => Some(false),
            false => self.slide(&mut node, &mut character, step, cx),
        };
        self.pass_through_carriers(cx);
        self.show()?;
        has_landed
    }

    /// Says whether it falls freely for another `step`. If not, it has another ground.
    fn keeps_falling(
        &mut self,
        character: &mut Gd<D::CharacterBody>,
        step: f64,
        cx: &mut WalkerContext<D>,
    ) -> bool {
        self.turn_upright(DVec3::ZERO, step, self.settings.movement);
        self.set_floor(None, step);
        let (place, velocity) = (self.frame.origin.position, self.frame.origin.velocity);
        let (size, point) = (self.bounds.radius(), self.true_position(cx));
        // Each thing is met at the speed that it has relative to that thing.
        let mut hit_over = |ground, cx: &mut WalkerContext<D>| {
            let motion = (velocity - cx.frame_of(ground, 0.0)?.velocity_at(place)) * step;
            cx.ground_of_floor(D::character_hit(character, motion)?)
        };
        let ship = cx.bodies.ship_near(
            (place, size / 3.0),
            Closeness::Within(4.0 * size),
            None,
            0.0,
            cx.engine,
        );
        let near = ship.map(WalkerGround::Floor);
        near.and_then(|it| cx.ship_of(it)).inspect(|ship| cx.flush_group(ship));
        let planet = self.planet_at(point, cx);
        let met = near.into_iter().chain([planet]).find_map(|ground| {
            let met = hit_over(ground, cx)?;
            (met == ground || hit_over(met, cx) == Some(met)).then_some(met)
        });
        let ground = met.unwrap_or_else(|| self.ground_in_air(cx));
        if ground != WalkerGround::FreeFall {
            self.change_ground(ground, cx);
        }
        self.ground == WalkerGround::FreeFall
    }

    /// Has a character that was put just above a moving floor start on that.
    fn find_first_floor(
        &mut self,
        character: &mut Gd<D::CharacterBody>,
        cx: &mut WalkerContext<D>,
    ) -> Option<()> {
        self.measure();
        self.ground.is_planet_or_space().then_some(())?;
        let drop =
            self.frame.vector_out(self.gravity(cx)).try_normalize()? * self.bounds.radius() / 2.0;
        let floor = cx.ground_of_floor(D::character_hit(character, drop)?)?;
        let is_at_rest = self.vectors.velocity == DVec3::ZERO;
        cx.ship_of(floor).map(|_| self.change_ground(floor, cx))?;
        self.airborne = 0.0;
        if is_at_rest {
            self.vectors.velocity = DVec3::ZERO;
        }
        Some(())
    }

    /// Walks or falls over its ground for one `step`, and says whether it has just landed.
    fn slide(
        &mut self,
        node: &mut Gd<D::Spatial>,
        character: &mut Gd<D::CharacterBody>,
        step: f64,
        cx: &mut WalkerContext<D>,
    ) -> Option<bool> {
        let (frame, ground, before, gravity) =
            (self.frame, self.ground, self.vectors.velocity, self.gravity(cx));
        let mut pull = self.pull(gravity, cx);
        self.turn_upright(pull, step, self.settings.movement);
        let mut up = self.vectors.up;
        // It leans against a deck's thrust, and its feet stay where gravity holds them.
        if let Some((normal, upright)) = self.floor_normal.zip((-gravity).try_normalize())
            && pull != gravity
            && self.airborne <= FLOOR_GRACE_TIME
            && (STEEPEST_LEAN..normal.dot(upright)).contains(&normal.dot(up))
        {
            (pull, up) = (pull.project_onto_normalized(upright), upright);
        }
        let has_wing = cx.aero_bodies.has_open_wing(self.node.id());
        self.turn_with_glider(cx.aero_bodies.glide_right(self.node.id()));
        let wanted = self
            .swim(pull, up, step, cx)
            .unwrap_or_else(|| self.next_velocity(pull, up, has_wing, step));
        let (pose, velocity) = (frame.pose_out(self.pose), frame.vector_out(wanted + pull * step));
        RigidState { velocity, ..RigidState::at_rest(pose) }.fits_f32().then_some(())?;
        // The `lift` counts toward the character's move, so that it is undone. The shift `aside`
        // does not.
        let mut slide_from = |lift: DVec3, aside: DVec3| {
            quiet::moving::<D, _>(node, |node| {
                D::set_global_pose(node, DAffine3::from_translation(lift + aside) * pose);
                D::set_character_velocity(character, velocity);
                let (from, floor) =
                    (D::global_pose(node).translation, D::slide(character, frame.vector_out(up)));
                (from - lift, floor, from.distance(D::global_pose(node).translation + lift))
            })
        };
        let (mut from, mut floor, mut way) = slide_from(DVec3::ZERO, DVec3::ZERO);
        // Far from the origin, Godot Physics now and then finds a false overlap with a triangle,
        // and throws the character aside. A true one is still there from a little way off.
        let (offset, side) = (self.bounds.radius() / 100.0, pose.x_axis.normalize_or_zero());
        let jitter = 2.0 * pull.length() * step * step + 1e-6 * from.length();
        let longest_way = match wanted == DVec3::ZERO {
            true => jitter.max(offset / 2.0),
            false => velocity.length() * step + 3.0 * offset,
        };
        for sign in [1.0, -1.0] {
            if way > longest_way && (floor.is_some() || self.floor_normal.is_some()) {
                (from, floor, way) =
                    slide_from(frame.vector_out(up) * offset, side * sign * offset);
            }
        }
        let mut moved = frame.vector_in(D::global_pose(node).translation - from);
        // Rounding, and Godot's sliding in 2D, would take the same little from every step.
        let error = (moved - wanted * step).reject_from_normalized(up);
        let sliding = (pull.length() * step).min(wanted.length() / 4.0) * step;
        if error.length() <= sliding + 2e-7 * from.length() {
            moved -= error;
        } else if error.length() <= wanted.length() * step / 8.0 {
            moved -= error
                .project_onto_normalized(wanted.reject_from_normalized(up).normalize_or_zero());
        }

        // What the engine does to one who stands still is its own rounding, and would add up.
        let stands = wanted == DVec3::ZERO && floor.is_some() && self.floor_normal.is_some();
        if !(stands && moved.length() <= jitter) {
            self.pose = DAffine3::from_translation(moved) * self.pose;
        }
        self.vectors.velocity = frame.vector_in(D::character_velocity(character));
        let has_landed = self.set_floor(floor.map(|it| frame.vector_in(it.normal)), step);
        let (change, stopped) =
            (self.vectors.velocity - before, velocity - D::character_velocity(character));
        self.press_on_deck(change, cx);
        self.update_ground(floor, step, cx);
        if self.ground != ground && has_landed {
            self.deck.slip = self.frame.vector_in(stopped);
        }
        Some(has_landed)
    }

    /// Puts it where its ground now is. If that has gone, it falls toward its planet.
    pub fn carry(&mut self, cx: &mut WalkerContext<D>) -> Option<()> {
        self.last_shown?;
        match self.ground_frame(0.0, cx) {
            Some(frame) => self.frame = frame,
            None => {
                self.floor_normal = None;
                self.change_ground(self.planet_at(self.true_position(cx), cx), cx);
                self.fall_if_fast(cx);
            }
        }
        if self.fall.as_ref().is_some_and(|fall| fall.has_ended()) {
            self.change_ground(self.planet_at(self.true_position(cx), cx), cx);
        }
        // Godot Physics 2D changes no body's mode while it tells the nodes of its step.
        if cx.lead_of_ships() == 0.0 && std::mem::take(&mut self.is_teleported) {
            let before =
                self.frame.after(-cx.clock.last_step(scene::expected_step)).pose_out(self.pose);
            let mut node = self.node.get().filter(|_| RigidState::at_rest(before).fits_f32())?;
            quiet::set_global_pose::<D>(&mut node, before);
            quiet::reset_interpolation(self.node.id());
            scene::teleport_kinematic::<D>(D::body_rid(&node)?, self.frame.pose_out(self.pose));
        }
        self.show()
    }

    /// Puts a character's body where its node is, without the engine taking that for a motion.
    pub fn teleport_body(&self) -> Option<()> {
        let WalkerBody::Character(character) = self.body else { return None };
        let (body, pose) = (D::character_rid(&character.get()?), D::global_pose(&self.node.get()?));
        pose.is_finite().then(|| scene::teleport_kinematic::<D>(body, pose))
    }

    pub fn send_ahead(&mut self, cx: &mut WalkerContext<D>) -> Option<()> {
        if !self.settings.enabled {
            return self.keep_seated(cx);
        }
        self.take_up_edits(cx)?;
        if self.exceptions.is_empty() {
            self.pass_through_carriers(cx);
        }
        let pose = self.ground_frame(cx.clock.lead(), cx)?.pose_out(self.pose);
        let mut node = self.node.get().filter(|_| RigidState::at_rest(pose).fits_f32())?;
        let body = D::body_rid(&node)?;
        quiet::flush_pose_then::<D>(&mut node, move || D::set_server_pose(body, pose));
        Some(())
    }

    /// Writes its pose and its velocity to its node.
    fn show(&mut self) -> Option<()> {
        let WalkerBody::Character(character) = self.body else { return None };
        let shown = Some(self.shown_state()).filter(RigidState::fits_f32)?;
        let (mut node, mut character) = (self.node.get()?, character.get()?);
        D::set_character_velocity(&mut character, shown.velocity);
        quiet::set_global_pose::<D>(&mut node, shown.pose);
        self.last_shown = Some((D::local_pose(&node), D::character_velocity(&character)));
        Some(())
    }
}
