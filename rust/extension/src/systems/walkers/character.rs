//! A walker that is a `CharacterBody`: its step, its ride on the ground, and what scripts do to it.

use cozy_physics_core::frame::RigidState;
use cozy_physics_sim::TrueState;
use glam::{DAffine3, DVec3};

use super::WalkerContext;
use super::walker::{Walker, WalkerBody, WalkerGround};
use crate::engine::{Dimension, Handle, quiet, scene};

impl<D: Dimension> Walker<D> {
    /// Says whether it has just landed. Gives none if it did not move.
    pub fn step_character(
        &mut self,
        character: Handle<D::CharacterBody>,
        step: f64,
        cx: &mut WalkerContext<D>,
    ) -> Option<bool> {
        self.take_up_edits(cx)?;
        self.carry(cx)?;
        let (pull, in_air) = self.sense(cx);
        let (frame, mut node, mut character) = (self.frame, self.node.get()?, character.get()?);
        let position = frame.point_out(self.pose.translation);
        let is_in_reach = cx.reach.is_none_or(|it| it.covers(position, DVec3::ZERO, 1.0));
        (is_in_reach && !scene::is_disabled(node.upcast_ref())).then_some(())?;

        self.turn_upright(pull, step, self.settings.gait);
        let (wanted, up) = (self.next_velocity(pull, step), self.vectors.up);
        let (pose, velocity) = (frame.pose_out(self.pose), frame.vector_out(wanted + pull * step));
        RigidState { velocity, ..RigidState::at_rest(pose) }.fits_f32().then_some(())?;
        let (from, floor) = quiet::moving::<D, _>(&mut node, |node| {
            D::set_global_pose(node, pose);
            D::set_character_velocity(&mut character, velocity);
            (D::global_pose(node).translation, D::slide(&mut character, frame.vector_out(up)))
        });
        let mut moved = frame.vector_in(D::global_pose(&node).translation - from);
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
        let jitter = 2.0 * pull.length() * step * step + 1e-6 * from.length();
        let stands = wanted == DVec3::ZERO && floor.is_some() && self.floor_normal.is_some();
        if !(stands && moved.length() <= jitter) {
            self.pose = DAffine3::from_translation(moved) * self.pose;
        }
        self.vectors.velocity = frame.vector_in(D::character_velocity(&character));
        let has_landed = self.set_floor(floor.map(|it| frame.vector_in(it.normal)), step);
        self.update_ground(floor, in_air, cx);
        self.show()?;
        Some(has_landed)
    }

    /// Reads what a script has done to its node. Gives none unless it is a character whose state is sound.
    pub fn take_up_edits(&mut self, cx: &mut WalkerContext<D>) -> Option<()> {
        let (&WalkerBody::Character(character), last) = (&self.body, self.last_shown) else {
            return None;
        };
        let node = self.node.get()?;
        let (local, velocity) = (D::local_pose(&node), D::character_velocity(&character.get()?));
        if last == Some((local, velocity)) {
            return Some(());
        }
        let pose = D::global_pose(&node);
        if !(RigidState { velocity, ..RigidState::at_rest(pose) }).fits_f32() {
            return last.map(drop);
        }
        let is_moved = last.is_none_or(|(last, _)| last.translation != local.translation);
        if is_moved
            && (!matches!(self.ground, WalkerGround::Floor(_)) || cx.surfaces.holds(self.node.id()))
        {
            // One that is put on another planet keeps its velocity over the ground.
            let ground = self.planet_at(cx.celestials.frame().point_out(pose.translation), cx);
            if let Some(frame) = cx.frame_of(ground, 0.0) {
                (self.ground, self.frame) = (ground, frame);
            }
        }
        let (frame, on_ground) = (self.frame, self.frame.pose_in(pose));
        self.pose = if is_moved {
            on_ground
        } else {
            DAffine3 { translation: self.pose.translation, ..on_ground }
        };
        self.vectors.velocity = match last {
            Some((_, last)) if last == velocity => self.vectors.velocity,
            // Zero means at rest, and never that the planet should fly off from under it.
            _ if velocity == DVec3::ZERO => DVec3::ZERO,
            Some((_, last)) => self.vectors.velocity + frame.vector_in(velocity - last),
            None => frame.vector_in(velocity - frame.velocity_at(pose.translation)),
        };
        self.last_shown = Some((local, velocity));
        if last.is_none() {
            self.stand_up(cx);
        }
        Some(())
    }

    /// Puts it where its ground now is. If that has gone, it falls toward its planet.
    pub fn carry(&mut self, cx: &mut WalkerContext<D>) -> Option<()> {
        self.last_shown?;
        match cx.frame_of(self.ground, 0.0) {
            Some(frame) => self.frame = frame,
            None => {
                self.floor_normal = None;
                self.change_ground(self.planet_at(self.true_position(cx), cx), cx);
            }
        }
        if std::mem::take(&mut self.is_teleported) {
            let before =
                self.frame.after(-cx.clock.last_step(scene::expected_step)).pose_out(self.pose);
            let mut node = self.node.get().filter(|_| RigidState::at_rest(before).fits_f32())?;
            quiet::set_global_pose::<D>(&mut node, before);
            quiet::reset_interpolation(self.node.id());
            scene::teleport_kinematic::<D>(D::body_rid(&node)?, self.frame.pose_out(self.pose));
        }
        self.show()
    }

    pub fn place(&mut self, state: &TrueState, cx: &mut WalkerContext<D>) -> Option<()> {
        self.take_up_edits(cx)?;
        let ground = self.planet_at(state.pose.translation, cx);
        let frame = cx.frame_of(ground, 0.0)?;
        let own = cx.celestials.frame().frame_out(&frame).state_in(state, 0.0);
        (self.ground, self.frame, self.pose, self.vectors.velocity) =
            (ground, frame, own.pose, own.velocity);
        (self.is_teleported, self.floor_normal) = (true, None);
        self.stand_up(cx);
        self.carry(cx)
    }

    pub fn send_ahead(&mut self, cx: &mut WalkerContext<D>) -> Option<()> {
        self.take_up_edits(cx)?;
        let pose = cx.frame_of(self.ground, cx.clock.lead())?.pose_out(self.pose);
        let mut node = self.node.get().filter(|_| RigidState::at_rest(pose).fits_f32())?;
        let body = D::body_rid(&node)?;
        quiet::flush_pose_then::<D>(&mut node, move || D::set_server_pose(body, pose));
        Some(())
    }

    /// Writes its pose and its velocity to its node.
    fn show(&mut self) -> Option<()> {
        let WalkerBody::Character(character) = self.body else { return None };
        let shown = Some(self.frame.state_out(&self.state(), 0.0)).filter(RigidState::fits_f32)?;
        let (mut node, mut character) = (self.node.get()?, character.get()?);
        D::set_character_velocity(&mut character, shown.velocity);
        quiet::set_global_pose::<D>(&mut node, shown.pose);
        self.last_shown = Some((D::local_pose(&node), D::character_velocity(&character)));
        Some(())
    }
}
