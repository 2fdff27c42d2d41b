//! A change of frame: all that the engine holds is read in the old one, and written in the new.

use std::collections::HashSet;

use cozy_physics_core::frame::{FrameAnchor, RigidState};
use glam::{DAffine3, DMat3, DVec3};
use godot::prelude::*;

use super::FrameChange;
use crate::engine::fast_calls::FastCalls;
use crate::engine::{Dimension, scene};
use crate::world::World;

impl<D: Dimension> World<D> {
    /// Half the step by which the engine's velocities are older than its positions.
    pub fn lag(&mut self) -> f64 {
        self.clock.last_step() / 2.0
    }

    pub(super) fn reframe(
        &mut self,
        field: InstanceId,
        mooring: FrameAnchor,
        focus: Option<Gd<D::Spatial>>,
        is_tick: bool,
    ) {
        let (old, new, lag) =
            (self.celestials.frame(), mooring.frame(self.celestials.present()), self.lag());
        let has_leapt = !self.helm.transit.is_empty();
        let mut shift = new.pose_in(old.pose());
        if let Some(focus) = focus.as_ref().filter(|_| has_leapt) {
            // The old frame was left far behind in the leap; what matters is where the focus was seen.
            let moved = new.point_in(self.locate(focus).0) - D::global_pose(focus).translation;
            shift = DAffine3::from_translation(moved);
        }

        let calls = FastCalls::get();
        let leapers: HashSet<_> = self.helm.transit.iter().map(|(ship, _)| ship.id()).collect();
        let mut scenery: Vec<Gd<D::Spatial>> = Vec::new();
        for index in 0..self.fleet.len() {
            let ship = self.fleet.handle(index);
            if has_leapt && leapers.contains(&ship.id()) || self.fleet.is_stowed(index) {
                continue;
            }
            match self.fleet.state_of(index, &calls).filter(|_| !has_leapt) {
                // What was only put in the scene is meant to be at rest, whatever the frame.
                Some(state) if self.is_unlaunched(ship.id(), &state) => {
                    let at_rest = RigidState { pose: shift * state.pose, ..state };
                    self.helm.transit.push((ship, new.state_out(&at_rest, lag)));
                }
                Some(state) => self.helm.transit.push((ship, old.state_out(&state, lag))),
                None => scenery.extend(ship.get().map(Gd::upcast)),
            }
        }
        let characters = self.helm.characters.iter().filter(|it| !self.walkers.moves(it.id()));
        scenery.extend(characters.filter_map(|it| it.get()).map(Gd::upcast));
        scenery.extend(focus.filter(|it| !D::is_free_body(it)));
        scenery.retain(|node| !self.is_carried(node));

        let step = (is_tick && scene::is_interpolated()).then_some(2.0 * lag);
        self.celestials.moor(mooring, step);
        self.deliver_transit(step);
        scenery.into_iter().for_each(|node| shift_node::<D>(node, shift));
        self.walkers.note_new_frame();
        self.aero_bodies.forget_motions();
        let boost = new.vector_in(old.velocity_at(new.origin.position) - new.origin.velocity);
        self.helm.changes.push_back(FrameChange { field, shift, boost });
    }

    pub(super) fn is_unlaunched(&self, ship: InstanceId, state: &RigidState) -> bool {
        state.velocity == DVec3::ZERO
            && self.clock.step_taken() == 0.0
            && !self.fleet.is_flying(ship)
    }

    /// Whether `node` is a celestial body, or moves with a node that a change of frame moves.
    fn is_carried(&self, node: &Gd<D::Spatial>) -> bool {
        let is_celestial =
            |it: &Gd<D::Spatial>| self.celestials.registry().index_of(it.instance_id()).is_some();
        is_celestial(node)
            || self.surfaces.carries(node.instance_id())
            || scene::carriers::<D>(node).any(|(it, _)| is_celestial(&it) || D::is_free_body(&it))
    }

    /// Hands the ships that are in transit to the engine, or stows those beyond its reach. With a
    /// `step`, physics interpolation is told where they would have been that long ago.
    pub(super) fn deliver_transit(&mut self, step: Option<f64>) {
        if self.helm.transit.is_empty() {
            return;
        }
        let (frame, lag, reach) = (self.celestials.frame(), self.lag(), self.reach());
        let (mut transit, calls) = (std::mem::take(&mut self.helm.transit), FastCalls::get());
        self.fleet.sort_parents_first(&mut transit, |(ship, _)| ship.id());
        for (ship, state) in transit.drain(..) {
            let shown = frame.state_in(&state, lag);
            if reach.is_some_and(|it| it.excludes(&shown)) {
                self.stow_stored(ship, state);
                continue;
            }
            if let Some(step) = step {
                self.fleet.write(ship.id(), &earlier(&shown, step), &calls);
                crate::engine::quiet::reset_interpolation(ship.id());
            }
            self.fleet.write(ship.id(), &shown, &calls);
        }
        self.helm.transit = transit;
    }
}

/// The state from which a `step` led to this one.
fn earlier(state: &RigidState, step: f64) -> RigidState {
    let turn = DMat3::from_quat(glam::DQuat::from_scaled_axis(state.spin * -step));
    let (basis, centre) = (turn * state.pose.matrix3, state.centre() - state.velocity * step);
    RigidState {
        pose: DAffine3::from_mat3_translation(basis, centre - basis * state.mass_centre),
        ..*state
    }
}

/// Moves what we do not simulate, without letting the engine take the shift for a motion.
fn shift_node<D: Dimension>(mut node: Gd<D::Spatial>, shift: DAffine3) {
    let pose = shift * D::global_pose(&node);
    if !RigidState::at_rest(pose).fits_f32() {
        return;
    }
    D::set_global_pose(&mut node, pose);
    if let Ok(mut character) = node.clone().try_cast::<D::CharacterBody>() {
        let velocity = shift.transform_vector3(D::character_velocity(&character));
        D::set_character_velocity(&mut character, velocity);
        scene::teleport_kinematic::<D>(D::character_rid(&character), pose);
    }
    crate::engine::quiet::reset_interpolation(node.instance_id());
}
