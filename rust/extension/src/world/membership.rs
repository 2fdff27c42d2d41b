//! A node's link to the world that it is in.

use godot::prelude::*;

use super::{SharedWorld, World};
use crate::engine::{Dimension, Handle, report, threads};

pub struct Membership<D: Dimension> {
    /// The `World2D` or `World3D` is held so that its space still exists when the node leaves it.
    world: Option<(SharedWorld<D>, Option<Gd<Resource>>)>,
}

impl<D: Dimension> Default for Membership<D> {
    fn default() -> Self {
        Self { world: None }
    }
}

impl<D: Dimension> Membership<D> {
    /// The membership that `node` should have, by where it is in the tree.
    pub fn of(node: Handle<D::Spatial>) -> Self {
        if !threads::is_main() {
            return Self { world: SharedWorld::knowing(node.id()).map(|world| (world, None)) };
        }
        let world = node.get().and_then(|node| D::world_of(&node));
        Self {
            world: world
                .map(|(resource, space)| (SharedWorld::find_or_create(space), Some(resource))),
        }
    }

    pub fn space(&self) -> Option<Rid> {
        self.world.as_ref().map(|(world, _)| world.space())
    }

    /// Runs `work` on the world, if there is one and it is free.
    pub fn with<R>(&self, work: impl FnOnce(&mut World<D>) -> R) -> Option<R> {
        self.world.as_ref()?.0.with(work)
    }

    /// Hands a change to the world, if there is one.
    pub fn tell(&self, work: impl FnOnce(&mut World<D>) + Send + Sync + 'static) {
        if let Some((world, _)) = &self.world {
            world.with_or_later(work);
        }
    }

    /// Answers a call of `method` on `node`, or reports why there is no answer.
    pub fn ask<R>(
        &self,
        node: InstanceId,
        method: &str,
        work: impl FnOnce(&mut World<D>) -> Result<R, String>,
    ) -> Option<R> {
        let answer = match &self.world {
            Some((world, _)) => world.with(work).unwrap_or_else(|| {
                Err("It was called in the middle of the field's own work. Use call_deferred."
                    .into())
            }),
            None if !threads::may_change(node) => Err(threads::not_recorded(node)),
            None => Err("This node is not in the scene tree. Call add_child first.".into()),
        };
        report::or_error(node, answer.map_err(|reason| format!("{method}: {reason}")))
    }
}
