//! The classes of air and water.

mod about_nodes;
mod airfoil;
mod atmosphere;
mod canopy_picture;
mod grid_mesh;
mod hull;
mod ocean;
mod parachute;
mod pilot;
mod sky;
mod volume;
mod water_picture;
mod waves;
mod wind_zone;
mod wing;

use cozy_physics_core::Limits;
use glam::DVec3;

use crate::engine::Dimension;
use crate::nodes::class::NodeState;

const CHARACTER_MASS: Limits = Limits::between(1e-3, 1e12);

/// The methods of `NodeKind` that all of these nodes have alike. One that draws names the method for that,
/// and perhaps one that takes the picture away.
macro_rules! aero_hooks { ($($on_frame:ident $(, $on_leaving:ident)?)?) => {
        fn add(&self, world: &mut World<D>) {
            self.update(world);
            world.aero_nodes_changed();
        }

        fn remove(world: &mut World<D>, node: crate::engine::Handle<D::Spatial>) {
            world.fluids_mut().remove(node.id());
            world.aero_bodies_mut().remove(node.id());
            world.aero_nodes_changed();
        }

        fn on_event(&self, event: NodeEvent) {
            if event == NodeEvent::Moved {
                let node = self.id();
                self.tell_world(move |world| world.aero_bodies_mut().follow_move(node));
            } else if event == NodeEvent::LeavingTree {
                self.node().iter().for_each(crate::systems::aero::give_basis_back::<D>);
            }
            $(if event == NodeEvent::Frame {
                self.$on_frame();
            } $(else if event == NodeEvent::LeavingWorld {
                self.$on_leaving();
            })?)?
        }

        fn warnings(&self) -> Vec<String> {
            let warning = self.with_world(|world| {
                let (environment, aero_bodies) = world.environment_and_aero_bodies();
                aero_bodies.warning(self.id(), environment)
            });
            Vec::from_iter(warning.flatten())
        }
    };
}
use aero_hooks;

/// Whether a wing, a hull, a parachute or a pilot is on a rigid body, and not on a character.
fn is_on_ship<D: Dimension>(part: &impl NodeState<D>) -> bool {
    part.with_world(|it| it.aero_bodies().is_on_ship(part.id())) == Some(true)
}

/// The largest settings give forces whose squares would overflow Godot's 32-bit floats. One that is not
/// finite is never applied, and reads as zero.
fn clamp_force(force: DVec3) -> DVec3 {
    if force.is_finite() { force.clamp_length_max(1e19) } else { DVec3::ZERO }
}
