//! Finds the [`SpacetimeSystem`] of each `Spacetime` node.

use std::any::Any;
use std::collections::HashMap;
use std::fmt;
use std::marker::PhantomData;
use std::sync::{Arc, Weak};

use godot::builtin::RustCallable;
use godot::prelude::*;
use once_cell::sync::Lazy;
use parking_lot::Mutex;

use super::{Relativistic, SpacetimeSystem};
use crate::engine::{Guarded, Handle, scene, signals};

type Systems = HashMap<InstanceId, Weak<dyn Any + Send + Sync>>;
static SYSTEMS: Lazy<Mutex<Systems>> = Lazy::new(Mutex::default);

/// A reference to the system of one `Spacetime` node, which keeps that system alive.
#[derive(Clone)]
pub struct SharedSpacetime<D: Relativistic> {
    node: InstanceId,
    state: Arc<Guarded<SpacetimeSystem<D>>>,
}

impl<D: Relativistic> SharedSpacetime<D> {
    pub fn new(spacetime: &Gd<D::Spatial>) -> Self {
        let (node, mut systems) = (Handle::of(spacetime), SYSTEMS.lock());
        let state = Arc::new(Guarded::new(SpacetimeSystem::new(node)));
        systems.retain(|_, system| system.strong_count() > 0);
        systems.insert(node.id(), Arc::downgrade(&state) as _);
        Self { node: node.id(), state }
    }

    /// The system of `node`, if that is a `Spacetime`.
    pub(super) fn of(node: InstanceId) -> Option<Self> {
        let state = SYSTEMS.lock().get(&node)?.upgrade()?.downcast().ok()?;
        Some(Self { node, state })
    }

    /// The system of the nearest `Spacetime` above `node`.
    pub fn above(node: &Node) -> Option<Self> {
        scene::ancestors(node).find_map(|it| Self::of(it.instance_id()))
    }

    /// The advice for a node that has no `Spacetime` above it.
    pub fn missing_message() -> String {
        format!("It does nothing by itself. Put it under a Spacetime{}D.", D::AXES)
    }

    /// Sets whether the system is told of each node that is added to the tree.
    pub fn listen_for_nodes(&self, listens: bool) {
        if let Some(mut tree) = scene::tree().filter(|_| !scene::in_editor()) {
            let hook = Callable::from_custom(OnNodeAdded::<D>(self.node, PhantomData));
            signals::set_connected(&mut tree, "node_added", &hook, listens);
        }
    }

    pub fn is(&self, other: &Self) -> bool {
        self.node == other.node
    }

    /// See [`Guarded::with`].
    pub fn with<R>(&self, work: impl FnOnce(&mut SpacetimeSystem<D>) -> R) -> Option<R> {
        self.state.with(work)
    }
}

#[derive(PartialEq, Hash)]
struct OnNodeAdded<D>(InstanceId, PhantomData<D>);

impl<D: Relativistic> RustCallable for OnNodeAdded<D> {
    fn invoke(&mut self, arguments: &[&Variant]) -> Variant {
        let node = arguments.first().and_then(|it| it.object_id());
        if let Some((system, node)) = SharedSpacetime::<D>::of(self.0).zip(node) {
            system.with(|system| system.node_added(node));
        }
        Variant::nil()
    }
}

impl<D> fmt::Display for OnNodeAdded<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("CozyPhysics.node_added")
    }
}
