//! What the celestial bodies' nodes do not show, for a level that leaves the tree or is copied.

use cozy_physics_core::frame::FrameAnchor;
use cozy_physics_core::saving::SavedState;
use glam::{DAffine3, DMat3};
use godot::prelude::*;
use serde::{Deserialize, Serialize};

use super::CelestialSystem;
use super::registry::Layout;
use crate::engine::Dimension;

/// Nodes are named by their instance ids, which a copy maps to its own nodes.
#[derive(Clone, Serialize, Deserialize)]
pub struct CelestialState {
    /// Each body, its layout, and its node's local pose unless we have made that node top-level.
    bodies: Vec<(i64, Layout, Option<DAffine3>)>,
    anchor: FrameAnchor,
    anchor_body: Option<i64>,
    /// A saved state that has only the n-body checkpoint, in the order of `bodies`.
    n_body: Option<String>,
}

impl CelestialState {
    pub fn nodes(&self) -> impl Iterator<Item = i64> {
        self.bodies.iter().map(|&(body, ..)| body)
    }
}

impl<D: Dimension> CelestialSystem<D> {
    /// The state now, or before the first removal if a level `is_leaving` the tree.
    pub fn state(&mut self, is_leaving: bool) -> CelestialState {
        self.before_removals.clone().filter(|_| is_leaving).unwrap_or_else(|| self.running_state())
    }

    pub(super) fn running_state(&mut self) -> CelestialState {
        if self.n_body.is_some() {
            self.rebuild_if_stale();
        }
        let describe = |body: usize| {
            let entry = &self.registry[body];
            let node = entry.node.handle().get().filter(|_| !entry.is_top_level);
            (entry.node.handle().id().to_i64(), entry.layout, node.map(|it| D::local_pose(&it)))
        };
        let bodies: Vec<_> = (0..self.registry.len()).map(describe).collect();
        let history = self.n_body.as_ref().and(self.ephemeris.system().history());
        let n_body = history.and_then(|history| {
            let mut saved = SavedState::default();
            (saved.axes, saved.time) = (D::AXES, self.ephemeris.time());
            let names = bodies.iter().map(|(body, ..)| body.to_string()).collect();
            saved.n_body = Some((names, history.checkpoint(saved.time)));
            saved.to_text().ok()
        });
        let anchor_body = self.ephemeris.anchor_body().map(InstanceId::to_i64);
        CelestialState { bodies, anchor: self.ephemeris.anchor(), anchor_body, n_body }
    }

    /// Goes on from a `state` of this `time`, as far as `find` gives its nodes. `n_body_step` is none
    /// for bodies on rails.
    pub fn resume(
        &mut self,
        state: &CelestialState,
        time: f64,
        n_body_step: Option<f64>,
        find: impl Fn(i64) -> Option<InstanceId>,
    ) {
        let indices: Vec<_> =
            state.nodes().map(|body| self.registry.index_of(find(body)?)).collect();
        for (&(_, layout, local_pose), body) in state.bodies.iter().zip(&indices) {
            let Some(entry) = body.map(|body| &mut self.registry[body]) else { continue };
            let pose = DAffine3::from_mat3_translation(layout.basis, layout.position);
            // A body that the user has moved since stays where it was put.
            if local_pose.is_none_or(|it| {
                it.abs_diff_eq(entry.arrival.local_pose, 1e-5 * (1.0 + it.translation.length()))
            }) {
                entry.layout = Layout::new(pose, layout.time).unwrap_or(entry.layout);
            }
        }
        (self.n_body, self.is_stale, self.has_run, self.before_removals) = (None, true, true, None);
        self.ephemeris.restart_at(time);
        let checkpoint =
            state.n_body.as_deref().and_then(|text| SavedState::from_text(text).ok()?.n_body);
        let checkpoint = checkpoint.and_then(|(_, mut checkpoint)| {
            let state_of = |body| {
                checkpoint.states.get(indices.iter().position(|&it| it == Some(body))?).copied()
            };
            checkpoint.states = (0..self.registry.len()).map(state_of).collect::<Option<_>>()?;
            Some(checkpoint)
        });
        match n_body_step.zip(checkpoint) {
            Some((step, checkpoint)) => self.resume_n_body(&checkpoint, step, time),
            None => self.set_n_body_step(n_body_step),
        }
        let anchor = match state.anchor_body {
            Some(body) => find(body)
                .and_then(|it| self.registry.index_of(it))
                .map(|it| state.anchor.renumbered(it)),
            None => Some(state.anchor),
        };
        let ephemeris = self.last_ephemeris();
        if let Some(anchor) = anchor.filter(|it| it.validate(ephemeris.system()).is_ok()) {
            ephemeris.set_anchor(anchor);
        }
        self.show_new_frame(None);
    }

    /// Whether a body has been added at this layout `time` or later.
    pub fn has_arrivals_since(&self, time: f64) -> bool {
        (0..self.registry.len()).any(|body| self.registry[body].arrival.time >= time)
    }

    /// Puts the bodies where they would be at time zero if they had been added to an empty world.
    pub fn start_afresh(&mut self) {
        for body in 0..self.registry.len() {
            let entry = &mut self.registry[body];
            let (to_shown, layout) = (entry.arrival.frame.inverse(), &mut entry.layout);
            let turn: DMat3 = to_shown.matrix3;
            layout.position = match entry.parent {
                Some(_) => turn * layout.position,
                None => to_shown.transform_point3(layout.position),
            };
            (layout.time, layout.basis) = (0.0, turn * layout.basis);
            (entry.arrival.time, entry.arrival.frame) = (0.0, DAffine3::IDENTITY);
        }
        (self.n_body, self.is_stale, self.has_run) = (None, true, false);
        self.ephemeris.restart_at(0.0);
        self.last_ephemeris().set_anchor(FrameAnchor::default());
        self.show_new_frame(None);
    }
}
