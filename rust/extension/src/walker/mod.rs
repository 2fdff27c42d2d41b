//! `SurfaceWalker2D` and `SurfaceWalker3D`: their settings, their methods, the two declarations,
//! and the walkers of a world.

mod api;
mod carry;
mod character;
mod crowd;
mod nodes;
mod rigid;
mod step;

use cozy_physics_core::landing::WalkerSettings;
use cozy_physics_core::{Limits, OutOfRange};
pub use crowd::Walkers;
use glam::DVec3;
use godot::prelude::*;

use crate::engine::monitors::Cost;
use crate::engine::{Dimension, Handle, report, scene};
use crate::member::{Member, Role};
use crate::world::World;

#[derive(Clone, Copy)]
struct WalkerNodeSettings {
    gait: WalkerSettings,
    walk_velocity: DVec3,
}

impl Role for WalkerNodeSettings {
    fn initial(_: f64) -> Self {
        Self { gait: WalkerSettings::default(), walk_velocity: DVec3::ZERO }
    }

    fn validate(&self) -> Result<(), OutOfRange> {
        Limits::between(-1e9, 1e9).check_each("walk_velocity", self.walk_velocity)?;
        self.gait.validate()
    }

    fn publish<D: Dimension>(self, world: &mut World<D>, node: Handle<D::Spatial>) {
        if !scene::in_editor() {
            world.walkers.put(node, self);
        }
    }

    fn withdraw<D: Dimension>(world: &mut World<D>, node: InstanceId) {
        world.walkers.remove(node);
    }
}

fn jump<D: Dimension>(member: &Member<D, WalkerNodeSettings>, speed: f64) -> bool {
    let speed =
        report::or_error(member.id(), Limits::between(0.0, 1e9).check("jump: speed", speed));
    speed.is_some_and(|speed| member.ask("jump", |world| world.walkers.jump(member.id(), speed)))
}

/// Takes one step, and says whether the walker has just landed.
fn step<D: Dimension>(member: &Member<D, WalkerNodeSettings>) -> bool {
    let _stopwatch = Cost::Walkers.measure();
    let step = member
        .node()
        .map_or(0.0, |node| node.upcast_ref::<Node>().get_physics_process_delta_time());
    step > 0.0
        && step.is_finite()
        && member.with(|world| world.walk(member.id(), step)) == Some(true)
}

fn homeless<D: Dimension>() -> String {
    format!(
        "It has nothing to move. Make it a child of a CharacterBody{0}D or a RigidBody{0}D.",
        D::AXES
    )
}

fn warnings<D: Dimension>(member: &Member<D, WalkerNodeSettings>) -> PackedStringArray {
    let is_lost = member.node().is_some_and(|node| crowd::body_of::<D>(&node).is_none());
    is_lost.then(|| GString::from(&homeless::<D>())).into_iter().collect()
}
