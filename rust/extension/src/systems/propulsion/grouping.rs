//! Keeps one craft for each assembly, as joints and ships come and go.

use cozy_physics_sim::assemblies::JointGraph;
use cozy_physics_sim::propulsion::{PoweredAssembly, Ship};
use godot::prelude::*;

use super::{PoweredCraft, Propulsion, ShipNode};
use crate::engine::{Dimension, callbacks};

impl<D: Dimension> PoweredCraft<D> {
    fn of(assembly: PoweredAssembly<InstanceId>, node: ShipNode<D>) -> Self {
        let (has_nested_parts, has_pictures, has_slipstreams, ground_due_in, is_warned_of_turning) =
            Default::default();
        Self {
            assembly,
            nodes: vec![node],
            has_nested_parts,
            has_pictures,
            has_slipstreams,
            ground_due_in,
            is_warned_of_turning,
            is_warned_of_power: false,
        }
    }

    fn bare(ship: &Gd<D::RigidBody>) -> Self {
        Self::of(PoweredAssembly::new(Ship::new(ship.instance_id())), ShipNode::new(ship))
    }

    fn join(&mut self, mut other: Self) {
        self.assembly.join(other.assembly);
        self.nodes.append(&mut other.nodes);
        self.has_nested_parts |= other.has_nested_parts;
        self.has_pictures |= other.has_pictures;
        self.has_slipstreams |= other.has_slipstreams;
    }
}

impl<D: Dimension> Propulsion<D> {
    /// Any node has entered the tree or is leaving it.
    pub fn note_change(&mut self, node: InstanceId, joints: &JointGraph<InstanceId>) {
        if !self.crafts.is_empty() && joints.joints_of(node).next().is_some() {
            self.grouped_at = None;
        }
    }

    /// Forms anew the crafts whose assemblies have changed.
    pub fn regroup(&mut self, joints: &JointGraph<InstanceId>) {
        if self.grouped_at.replace(joints.revision()) == Some(joints.revision()) {
            return;
        }
        let ship = callbacks::in_tree_as::<D::RigidBody>;
        let members = |first| joints.assembly_of(first, |it| ship(it).is_some());
        let is_stale = |&(&first, craft): &(&InstanceId, &PoweredCraft<D>)| {
            let ships = &craft.assembly.ships;
            if joints.joints_of(first).next().is_none() {
                return ships.len() > 1;
            }
            let members = members(first);
            members.len() != ships.len()
                || ship(first).is_none()
                || ships.iter().any(|it| !members.contains(&it.id))
        };
        let stale: Vec<_> = self.crafts.iter().filter(is_stale).map(|(&first, _)| first).collect();
        let singles: Vec<_> = stale.into_iter().flat_map(|first| self.dissolve(first)).collect();
        for first in singles {
            let Some(mut craft) = self.crafts.swap_remove(&first) else { continue };
            for member in members(first).into_iter().skip(1) {
                let known = self.first_ships.get(&member).copied().filter(|&it| it != first);
                known.into_iter().for_each(|it| _ = self.dissolve(it));
                let other = self
                    .crafts
                    .swap_remove(&member)
                    .or_else(|| Some(PoweredCraft::bare(&ship(member)?)));
                other.into_iter().for_each(|it| craft.join(it));
            }
            self.insert(craft);
        }
    }

    /// The craft of `ship`, which gets one if it has none.
    pub(super) fn admit(&mut self, ship: &Gd<D::RigidBody>) -> &mut PoweredCraft<D> {
        let id = ship.instance_id();
        if !self.first_ships.contains_key(&id) {
            self.insert(PoweredCraft::bare(ship));
            self.grouped_at = None;
        }
        &mut self.crafts[&self.first_ships[&id]]
    }

    /// Drops the craft at `index` if it has no part left. A ship that has just lost its last may be
    /// about to be freed.
    pub(super) fn tidy(&mut self, index: usize) {
        if !self.crafts[index].assembly.has_parts() {
            self.dissolve(self.crafts[index].assembly.ships[0].id);
        }
    }

    /// Makes each ship of a craft that has parts a craft of its own, and gives those ships.
    fn dissolve(&mut self, first: InstanceId) -> Vec<InstanceId> {
        let Some(old) = self.crafts.swap_remove(&first) else { return Vec::new() };
        let PoweredCraft { has_nested_parts, has_pictures, has_slipstreams, .. } = old;
        let mut kept = Vec::new();
        for (assembly, node) in old.assembly.split().into_iter().zip(old.nodes) {
            let id = assembly.ships[0].id;
            self.first_ships.remove(&id);
            if assembly.has_parts() {
                kept.push(id);
                self.insert(PoweredCraft {
                    has_nested_parts,
                    has_pictures,
                    has_slipstreams,
                    ..PoweredCraft::of(assembly, node)
                });
            }
        }
        kept
    }

    fn insert(&mut self, craft: PoweredCraft<D>) {
        let first = craft.assembly.ships[0].id;
        self.first_ships.extend(craft.assembly.ships.iter().map(|it| (it.id, first)));
        self.crafts.insert(first, craft);
    }
}
