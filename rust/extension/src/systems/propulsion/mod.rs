//! The thrusters, tanks, propellers and autopilots of a world, by the assembly that each is on.

mod force;
mod ground;
mod grouping;
mod part;
mod picture;
mod queries;
mod saving;
mod ship;
mod step;

use std::collections::HashMap;

use cozy_physics_core::propulsion::Slipstream;
use cozy_physics_sim::autopilot::Actuators;
use cozy_physics_sim::propulsion::PoweredAssembly;
pub use force::PropulsionForce;
use godot::prelude::*;
pub use ground::ground_distance;
use indexmap::IndexMap;
use part::PartNode;
pub use part::{PoweredPart, PropellerNodeSettings, ThrusterNodeSettings};
use ship::ShipNode;
pub use ship::Sources;

use crate::engine::Dimension;

/// An assembly, and the nodes of its ships in the same order.
pub struct PoweredCraft<D: Dimension> {
    pub assembly: PoweredAssembly<InstanceId>,
    nodes: Vec<ShipNode<D>>,
    /// Whether any part may have a node between it and its ship, or a picture.
    has_nested_parts: bool,
    has_pictures: bool,
    has_slipstreams: bool,
    /// The steps until its rotors next look for the ground.
    ground_due_in: u8,
    is_warned_of_turning: bool,
    is_warned_of_power: bool,
}

pub struct Propulsion<D: Dimension> {
    /// The crafts, by the id of the first ship of each.
    crafts: IndexMap<InstanceId, PoweredCraft<D>>,
    /// The first ship of the craft that each ship is in.
    first_ships: HashMap<InstanceId, InstanceId>,
    parts: HashMap<InstanceId, PartNode<D>>,
    /// Parts that are on no ship, and have yet to be reported.
    unattached: Vec<InstanceId>,
    /// The revision of the joints for which the crafts were formed, unless a ship has come or gone.
    grouped_at: Option<u64>,
    /// The physics frame of the last step.
    stepped_in: Option<u64>,
    /// Kept between ticks, so that a tick allocates nothing.
    slipstreams: Vec<Slipstream>,
    actuators: Actuators,
}

impl<D: Dimension> Default for Propulsion<D> {
    fn default() -> Self {
        let (crafts, first_ships, parts, unattached, grouped_at, stepped_in, slipstreams) =
            Default::default();
        Self {
            crafts,
            first_ships,
            parts,
            unattached,
            grouped_at,
            stepped_in,
            slipstreams,
            actuators: Actuators::default(),
        }
    }
}

impl<D: Dimension> Propulsion<D> {
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub fn len(&self) -> usize {
        self.crafts.len()
    }

    /// The craft at an index below [`Self::len`].
    pub fn craft(&mut self, index: usize) -> &mut PoweredCraft<D> {
        &mut self.crafts[index]
    }

    /// The index of the craft that a ship or a part is in.
    pub fn index_of(&self, node: InstanceId) -> Option<usize> {
        let ship = self.parts.get(&node).map_or(Some(node), |part| part.ship)?;
        self.crafts.get_index_of(self.first_ships.get(&ship)?)
    }

    /// The assembly that a ship or a part is in.
    pub fn assembly_of(&mut self, node: InstanceId) -> Option<&mut PoweredAssembly<InstanceId>> {
        self.index_of(node).map(|index| &mut self.crafts[index].assembly)
    }

    /// Call it after a change of frame, which would otherwise pass for a torque.
    pub fn forget_motions(&mut self) {
        self.crafts
            .values_mut()
            .flat_map(|it| &mut it.assembly.autopilots)
            .for_each(|it| it.forget_motion());
    }
}
