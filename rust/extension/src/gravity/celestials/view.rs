//! The frame in which the engine is shown the sky.

use cozy_physics_core::frame::{Frame, FrameAnchor};
use cozy_physics_core::gravity::Snapshot;
use glam::DAffine3;
use godot::prelude::*;

use super::CelestialSystem;
use super::show::{Showing, show};
use crate::engine::Dimension;

/// A body no longer hangs on a parent that is this many times as far from the origin as it is.
const LOPSIDED: f64 = 4.0;
/// In 2D that changes the order of drawing, so it waits until the rounding would show.
const LEAST_PIXELS: f64 = 5e5;

/// The mooring, and its frame at the moment that the nodes show.
#[derive(Clone, Copy, Default)]
pub struct View {
    pub mooring: FrameAnchor,
    pub frame: Frame,
    /// Whether that is any other than the system's own.
    pub is_framed: bool,
    /// The node of the mooring's body, whose index may change.
    pub(super) body: Option<InstanceId>,
}

impl<D: Dimension> CelestialSystem<D> {
    pub fn view(&mut self) -> &View {
        self.now();
        &self.view
    }

    /// From the engine's coordinates to the system's.
    pub fn frame(&mut self) -> Frame {
        self.view().frame
    }

    /// The frame `lead` seconds from now.
    pub fn frame_ahead(&mut self, lead: f64) -> Frame {
        let View { mooring, frame, is_framed, .. } = *self.view();
        if is_framed && lead > 0.0 { mooring.frame(self.after(lead)) } else { frame }
    }

    /// The frame at any `time`.
    pub fn frame_at(&mut self, time: f64) -> Frame {
        self.now();
        self.view.mooring.frame_at(self.now.system(), time)
    }

    /// The ground of `body` as the engine sees it, `lead` seconds from now. With no body, it is
    /// the system's own frame.
    pub fn ground(&mut self, body: Option<usize>, lead: f64) -> Frame {
        let frame = self.frame_ahead(lead);
        let snapshot = self.after(lead);
        frame.frame_in(&body.map_or(Frame::IDENTITY, |body| Frame::ground(snapshot, body)))
    }

    /// Whether that ground stands still for the engine.
    pub fn is_still(&mut self, body: Option<usize>) -> bool {
        self.now();
        let View { mooring, is_framed, .. } = self.view;
        body.map_or(!is_framed, |body| mooring.holds_still(self.now.system(), body))
    }

    /// Whether the node of a still `body` is nonetheless put back on every tick, because the node
    /// above it moves.
    pub fn is_restless(&self, body: usize) -> bool {
        D::AXES == 2
            && self.view.is_framed
            && self.registry[body].parent.is_some()
            && !self.registry[body].is_lifted
    }

    /// What the ground of `body` does in the next `step`, as the engine sees it.
    pub fn carry(&mut self, body: usize, step: f64) -> DAffine3 {
        self.ground(Some(body), step).pose() * self.ground(Some(body), 0.0).pose().inverse()
    }

    /// Changes the frame. Physics interpolation is told where all would have been a `step` ago.
    pub fn moor(&mut self, mooring: FrameAnchor, step: Option<f64>) {
        self.now();
        self.view = View {
            mooring,
            frame: mooring.frame(&self.now),
            is_framed: mooring != FrameAnchor::default(),
            body: mooring.body().map(|body| self.registry.node(body).id()),
        };
        self.jumps += 1;
        self.lift();
        if let Some(step) = step {
            let before = Snapshot::new(self.now.shared_system().clone(), self.time - step);
            let view = View { frame: mooring.frame(&before), ..self.view };
            show(&mut self.registry, &before, &view, |body| body, Showing::All);
            self.suns.iter().for_each(|&sun| {
                crate::engine::quiet::reset_interpolation(self.registry.node(sun).id())
            });
        }
        self.show_all();
    }

    /// Lets go of the mooring's body, if that is `leaving` or under it.
    pub(super) fn cast_off_from(&mut self, leaving: usize) {
        let moored = self.view.body.and_then(|body| self.registry.index_of(body));
        if std::iter::successors(moored, |&body| self.registry[body].parent).any(|it| it == leaving)
        {
            self.now();
            (self.view.mooring, self.view.body) = (self.view.mooring.detached(&self.now), None);
        }
    }

    /// Follows a change of the snapshot.
    pub(super) fn refresh_view(&mut self) {
        if let Some(body) = self.view.body.and_then(|body| self.registry.index_of(body)) {
            self.view.mooring = self.view.mooring.renumbered(body);
        }
        if self.view.is_framed {
            self.view.frame = self.view.mooring.frame(&self.now);
        }
    }

    /// Makes top-level nodes of the bodies near the origin, whose global transforms would otherwise
    /// be rounded as coarsely as their distant parents' are. Says whether it changed any.
    pub(super) fn lift(&mut self) -> bool {
        let (motions, View { frame, is_framed, mooring, .. }) = (self.now.motions(), self.view);
        let distance = |body: usize| motions[body].position.distance(frame.origin.position);
        let least = if D::AXES == 2 { LEAST_PIXELS } else { 0.0 };
        let mut has_changed = false;
        for body in 0..self.registry.len() {
            let entry = &mut self.registry[body];
            let is_lopsided = |parent| distance(parent) > least.max(LOPSIDED * distance(body));
            let is_anchor = D::AXES == 3 && mooring.body() == Some(body) && entry.parent.is_some();
            let lifts = is_framed
                && (entry.is_lifted || is_anchor || entry.parent.is_some_and(is_lopsided));
            if lifts != entry.is_lifted
                && let Some(mut node) = entry.node.handle().get()
            {
                D::set_top_level_quietly(&mut node, lifts);
                crate::engine::quiet::reset_interpolation(node.instance_id());
                (entry.is_lifted, entry.is_direct_child, has_changed) = (lifts, false, true);
            }
        }
        has_changed
    }
}
