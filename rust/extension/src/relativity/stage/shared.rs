//! How nodes get at their stage.

use std::sync::Arc;

use godot::prelude::*;

use super::{Stage, news};
use crate::engine::{Guarded, Handle, scene};
use crate::relativity::dimension::Relativistic;
use crate::world::hooks::{AT_ONCE, set_listening};

/// A share in a stage.
#[derive(Clone)]
pub struct SharedStage<D: Relativistic> {
    state: Arc<Guarded<Stage<D>>>,
    /// Shows edits and emits signals. It belongs to no node, so a handler may free any.
    follow_up: Callable,
    on_node_added: Callable,
}

impl<D: Relativistic> SharedStage<D> {
    pub fn new(spacetime: &Gd<D::Spatial>) -> Self {
        let state = Arc::new(Guarded::new(Stage::new(Handle::of(spacetime))));
        let weak = Arc::downgrade(&state);
        let follow_up = Callable::from_sync_fn("CozyPhysics.follow_up", move |_| {
            if let Some(state) = weak.upgrade() {
                state.with(Stage::<D>::show_edits);
                news::announce(&state);
            }
        });
        let weak = Arc::downgrade(&state);
        let on_node_added = Callable::from_sync_fn("CozyPhysics.node_added", move |arguments| {
            let node = arguments.first().and_then(|it| it.object_id());
            weak.upgrade().zip(node).map(|(state, node)| state.with(|it| it.notice(node)));
        });
        Self { state, follow_up, on_node_added }
    }

    /// Whether the stage hears of each node that is added to the tree.
    pub fn set_watchful(&self, is_watchful: bool) {
        if let Some(mut tree) = scene::tree().filter(|_| !scene::in_editor()) {
            set_listening(&mut tree, "node_added", &self.on_node_added, AT_ONCE, is_watchful);
        }
    }

    /// That of the nearest `Spacetime` above `node`.
    pub fn above(node: &Node) -> Option<Self> {
        scene::ancestors(node).find_map(D::stage_at)
    }

    /// The advice for a node that has none above it.
    pub fn lack() -> String {
        format!("It does nothing by itself. Put it under a Spacetime{}D.", D::AXES)
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.state, &other.state)
    }

    /// Runs `work`. What that leaves to show or to announce is done once the running scripts finish.
    pub fn with<R>(&self, work: impl FnOnce(&mut Stage<D>) -> R) -> Option<R> {
        self.state.with(|stage| {
            let owes = |stage: &Stage<D>| (!stage.unshown.is_empty(), !stage.signals.is_empty());
            let (owed, result) = (owes(stage), work(stage));
            if owes(stage) != owed {
                self.follow_up.call_deferred(&[]);
            }
            result
        })
    }
}
