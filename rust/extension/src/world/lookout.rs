//! A hidden child of each field, which hears what only a node can.

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::{SharedWorld, World};
use crate::engine::heap;
use crate::engine::{D2, D3, Dimension};

/// Used by Cozy Physics itself. A field that runs while the game is paused is not told of the
/// pause, though the physics engine stops; this node always is.
#[derive(GodotClass)]
#[class(init, internal, base = Node)]
pub struct CozyLookout {
    base: Base<Node>,
    tell_world: Option<Box<dyn Fn(NodeNotification)>>,
}

impl CozyLookout {
    /// Makes sure that `parent` has a lookout, and that it reports to the world of `space`.
    pub fn post<D: Dimension>(parent: &mut Node, space: Rid) {
        let children = parent.get_children_ex().include_internal(true).done();
        let posted = children.iter_shared().find_map(|child| child.try_cast::<Self>().ok());
        let mut lookout = posted.unwrap_or_else(|| {
            let mut lookout = Self::new_alloc();
            lookout.set_process_mode(ProcessMode::PAUSABLE);
            lookout.set_physics_process_priority(i32::MAX);
            lookout.set_physics_process_internal(true);
            parent.add_child_ex(&lookout).internal(InternalMode::BACK).done();
            lookout
        });
        lookout.bind_mut().tell_world = Some(Box::new(move |what| {
            let Some(world) = SharedWorld::<D>::find(space) else { return };
            match what {
                NodeNotification::INTERNAL_PHYSICS_PROCESS => {
                    world.with_or_later(World::after_scripts)
                }
                _ => world.with_or_later(World::note_run_state),
            }
        }));
    }
}

// What the tests and the benchmark measure with. No part of the public API.
#[godot_api]
impl CozyLookout {
    /// Makes the engine calls of one tick in the world of `space`, and does nothing else.
    #[func]
    fn make_bare_calls(space: Rid) {
        fn in_world<D: Dimension>(world: &mut World<D>) {
            world.fleet.make_bare_calls();
            world.aero_bodies.make_bare_calls();
        }
        SharedWorld::<D2>::find(space).and_then(|world| world.with(in_world));
        SharedWorld::<D3>::find(space).and_then(|world| world.with(in_world));
    }

    /// The bytes of memory that Cozy Physics holds.
    #[func]
    fn get_heap_bytes() -> i64 {
        heap::bytes() as i64
    }

    /// How often Cozy Physics has asked for memory.
    #[func]
    fn get_heap_allocations() -> i64 {
        heap::allocations() as i64
    }
}

#[godot_api]
impl INode for CozyLookout {
    fn on_notification(&mut self, what: NodeNotification) {
        use NodeNotification::{INTERNAL_PHYSICS_PROCESS, PAUSED, UNPAUSED};
        if let (INTERNAL_PHYSICS_PROCESS | PAUSED | UNPAUSED, Some(tell_world)) =
            (what, &self.tell_world)
        {
            tell_world(what);
        }
    }
}
