//! The scene tree's calls into a world.
//!
//! They belong to no node, so a user's script cannot replace them, and a signal handler may free
//! any node while one of them runs.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use godot::builtin::RustCallable;
use godot::prelude::*;

use super::{SharedWorld, World};
use crate::engine::{Dimension, scene};

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum Event {
    /// It comes before every `_physics_process`, so scripts see planets and ships of one moment.
    PhysicsFrame,
    NodeAdded,
    NodeRemoved,
    /// The last moment before the engine's step.
    Settle,
}

const SIGNALS: [(&str, Event); 3] = [
    ("physics_frame", Event::PhysicsFrame),
    ("node_added", Event::NodeAdded),
    ("node_removed", Event::NodeRemoved),
];

#[derive(PartialEq, Hash)]
struct Hook<D> {
    space: Rid,
    event: Event,
    dimension: PhantomData<D>,
}

fn hook<D: Dimension>(space: Rid, event: Event) -> Callable {
    Callable::from_custom(Hook::<D> { space, event, dimension: PhantomData })
}

/// Connects the world of `space` to the scene tree, or disconnects it.
pub fn set_connected<D: Dimension>(space: Rid, connected: bool) {
    let Some(mut tree) = scene::tree() else { return };
    for (signal, event) in SIGNALS {
        let hook = hook::<D>(space, event);
        match (tree.is_connected(signal, &hook), connected) {
            (false, true) => _ = tree.connect(signal, &hook),
            (true, false) => tree.disconnect(signal, &hook),
            _ => {}
        }
    }
}

/// Has [`World::settle`] called once the scripts that are running have finished.
pub fn defer_settle<D: Dimension>(space: Rid) {
    hook::<D>(space, Event::Settle).call_deferred(&[]);
}

impl<D: Dimension> RustCallable for Hook<D> {
    fn invoke(&mut self, arguments: &[&Variant]) -> Variant {
        let node = arguments.first().and_then(|node| node.object_id());
        match (SharedWorld::<D>::find(self.space), self.event, node) {
            (Some(world), Event::PhysicsFrame, _) => run_then_announce(&world, World::tick),
            (Some(world), Event::Settle, _) => run_then_announce(&world, World::settle),
            (Some(world), Event::NodeAdded, Some(node)) => {
                world.with_or_later(move |world| world.admit(node))
            }
            (Some(world), Event::NodeRemoved, Some(node)) => {
                world.with_or_later(move |world| world.forget(node))
            }
            _ => {}
        }
        Variant::nil()
    }

    /// Asked for on every call; the default would allocate each time.
    fn callable_name(&self) -> Cow<'static, str> {
        "CozyPhysics".into()
    }
}

/// Signals go out only after the world is released, since their handlers may call back into it.
fn run_then_announce<D: Dimension>(world: &SharedWorld<D>, work: fn(&mut World<D>)) {
    world.with(work);
    while let Some(hand_over) = world.with(|world| world.hand_overs.pop_front()).flatten() {
        hand_over.announce();
    }
    world.with(|world| world.hand_overs.shrink_to_fit());
}

impl<D> fmt::Display for Hook<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CozyPhysics.{:?}", self.event)
    }
}
