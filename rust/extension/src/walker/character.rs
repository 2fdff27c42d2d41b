//! A walker that is a `CharacterBody`: its step, and what scripts do to it in between.

use cozy_physics_core::frame::RigidState;
use glam::{DAffine3, DVec3};

use super::crowd::{Footing, Legs};
use crate::engine::{Dimension, Handle, scene};
use crate::world::World;

impl<D: Dimension> World<D> {
    pub(super) fn walk_character(
        &mut self,
        index: usize,
        character: Handle<D::CharacterBody>,
        step: f64,
    ) -> Option<bool> {
        self.note_edits_of(index)?;
        self.carry(index)?;
        let (reach, (pull, aloft)) = (self.reach(), self.sense(index));
        let walker = &mut self.walkers.list[index];
        let (ground, mut node) = (walker.ground, walker.body.get()?);
        let position = ground.point_out(walker.place.translation);
        let is_in_reach = reach.is_none_or(|it| it.covers(position, DVec3::ZERO, 1.0));
        (is_in_reach && !scene::is_disabled(node.upcast_ref())).then_some(())?;

        walker.turn_upright(pull, step, walker.plan.gait);
        let stride = walker.stride(pull, step);
        let (pose, velocity) =
            (ground.pose_out(walker.place), ground.vector_out(stride + pull * step));
        RigidState { velocity, ..RigidState::at_rest(pose) }.fits_f32().then_some(())?;
        D::set_global_pose(&mut node, pose);
        let from = D::global_pose(&walker.body.get()?).translation;
        D::set_character_velocity(&mut character.get()?, velocity);
        let floor = D::slide(&mut character.get()?, ground.vector_out(walker.bearings.up));
        let mut moved = ground.vector_in(D::global_pose(&walker.body.get()?).translation - from);
        // Rounding, and Godot's sliding in 2D, would take the same little from every stride.
        let error = (moved - stride * step).reject_from_normalized(walker.bearings.up);
        let sliding = (pull.length() * step).min(stride.length() / 4.0) * step;
        if error.length() <= sliding + 2e-7 * from.length() {
            moved -= error;
        } else if error.length() <= stride.length() * step / 8.0 {
            let ahead = stride.reject_from_normalized(walker.bearings.up).normalize_or_zero();
            moved -= error.project_onto_normalized(ahead);
        }

        // What the engine does to one who stands still is its own rounding, and would add up.
        let jitter = 2.0 * pull.length() * step * step + 1e-6 * from.length();
        let stands = stride == DVec3::ZERO && floor.is_some() && walker.floor_normal.is_some();
        if !(stands && moved.length() <= jitter) {
            walker.place = DAffine3::from_translation(moved) * walker.place;
        }
        walker.bearings.velocity = ground.vector_in(D::character_velocity(&character.get()?));
        let has_landed = walker.touch(floor.map(|it| ground.vector_in(it.normal)), step);
        self.take_footing(index, floor, aloft);
        self.show_walker(index)?;
        Some(has_landed)
    }

    /// Takes up what scripts have done to the characters, before their ground moves on.
    pub fn note_walker_edits(&mut self) {
        (0..self.walkers.list.len()).for_each(|index| _ = self.note_edits_of(index));
    }

    /// Gives none unless it is a character whose state is sound.
    pub(super) fn note_edits_of(&mut self, index: usize) -> Option<()> {
        let walker = &self.walkers.list[index];
        let Legs::Character(character, _) = walker.legs else { return None };
        let (node, left, footing) = (walker.body.get()?, walker.left, walker.footing);
        let (local, velocity) = (D::local_pose(&node), D::character_velocity(&character.get()?));
        if left == Some((local, velocity)) {
            return Some(());
        }
        let pose = D::global_pose(&node);
        if !(RigidState { velocity, ..RigidState::at_rest(pose) }).fits_f32() {
            return left.map(drop);
        }
        let is_moved = left.is_none_or(|(left, _)| left.translation != local.translation);
        if !matches!(footing, Footing::Floor(_)) || self.surfaces.holds(node.instance_id()) {
            // One that is put on another planet keeps its velocity over the ground.
            let point = self.celestials.frame().point_out(pose.translation);
            let footing = if is_moved { self.planet_at(index, point) } else { footing };
            if let Some(ground) = self.ground_under(footing, 0.0).filter(|_| is_moved) {
                (self.walkers.list[index].footing, self.walkers.list[index].ground) =
                    (footing, ground);
            }
        }
        let walker = &mut self.walkers.list[index];
        let (ground, place) = (walker.ground, walker.ground.pose_in(pose));
        walker.place = if is_moved {
            place
        } else {
            DAffine3 { translation: walker.place.translation, ..place }
        };
        walker.bearings.velocity = match left {
            Some((_, left)) if left == velocity => walker.bearings.velocity,
            // Zero means at rest, and never that the planet should fly off from under it.
            _ if velocity == DVec3::ZERO => DVec3::ZERO,
            Some((_, left)) => walker.bearings.velocity + ground.vector_in(velocity - left),
            None => ground.vector_in(velocity - ground.velocity_at(pose.translation)),
        };
        walker.left = Some((local, velocity));
        if left.is_none() {
            self.stand_up(index);
        }
        Some(())
    }
}
