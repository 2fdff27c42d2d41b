//! The classes of engines and autopilots.

mod autopilot;
mod propeller;
mod tank;
mod thruster;

use super::class::*;
use crate::engine::Dimension;

/// The methods of `NodeKind` that all of these nodes have alike.
macro_rules! part_hooks {
    () => {
        fn remove(world: &mut World<D>, node: crate::engine::Handle<D::Spatial>) {
            world.remove_powered_part(node.id());
        }

        fn warnings(&self) -> Vec<String> {
            let warning = self.with_world(|world| {
                world.performance_of(self.id());
                world.propulsion().warning(self.id(), self.is_scene_root())
            });
            Vec::from_iter(warning.flatten())
        }
    };
}
use part_hooks;

fn follow_move<D: Dimension>(part: &impl NodeState<D>, event: NodeEvent) {
    if event == NodeEvent::Moved {
        let node = part.id();
        part.tell_world(move |world| _ = world.propulsion().follow_move(node));
    }
}

/// The change of velocity that is left to the assembly of `part`.
fn delta_v_of<D: Dimension>(part: &impl NodeState<D>) -> f64 {
    let node = part.id();
    part.ask("get_delta_v", |world| world.performance_of(node).map_or(0.0, |(it, _)| it.delta_v))
}
