//! The celestial bodies of a world: who orbits whom, and where the user put each.

use cozy_physics_core::Limits;
use cozy_physics_core::gravity::{Body, Member, System};
use glam::{DAffine3, DMat3, DVec3};
use godot::prelude::*;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::pins::Pin;
use crate::engine::fast_calls::Watched;
use crate::engine::{Dimension, Handle, scene};

/// Where the user put a celestial body, and how it was turned, before we began to write its transform.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Layout {
    /// Its true position, or its offset from its parent.
    pub position: DVec3,
    /// The time at which it is there.
    pub time: f64,
    /// The node's true rotation and scale, without spin or tilt.
    pub basis: DMat3,
}

impl Layout {
    pub fn new(pose: DAffine3, time: f64) -> Result<Self, String> {
        let position = Limits::COORDINATE.check_each("position", pose.translation)?;
        if !pose.matrix3.is_finite() {
            return Err("rotation and scale cannot be NAN or INF. Use finite numbers.".into());
        }
        Ok(Self { position, time: Limits::TIME.check("time", time)?, basis: pose.matrix3 })
    }
}

/// How things stood when a celestial body was added.
#[derive(Clone, Copy)]
pub struct Arrival {
    /// Its node's local pose, before we moved it.
    pub local_pose: DAffine3,
    /// The clock's layout time.
    pub time: f64,
    /// From the shown coordinates of that moment to true ones.
    pub frame: DAffine3,
}

pub struct CelestialEntry<D: Dimension> {
    pub node: Watched<D::Spatial>,
    pub settings: Body,
    pub parent: Option<usize>,
    pub layout: Layout,
    pub arrival: Arrival,
    /// With no parent: where its node was last shown, to notice when the node above it moves.
    pub last_shown: DVec3,
    /// Whether its node was a plain child of its parent's when the user last placed it.
    pub is_direct_child: bool,
    /// Whether we have made its node top-level, for precision.
    pub is_top_level: bool,
    /// The inverse of the global basis that its node was last given.
    pub inverse_basis: Option<DMat3>,
    /// The warnings that have been reported and still apply, one bit for each kind.
    pub reported_warnings: u8,
    pub pins: IndexMap<InstanceId, Pin<D>>,
}

/// Parents come before their children, and an index here is the index in the core's `System`.
pub struct CelestialRegistry<D: Dimension> {
    entries: IndexMap<Handle<D::Spatial>, CelestialEntry<D>>,
    /// The planet of each node that is pinned to one.
    pub(super) pinned: IndexMap<InstanceId, InstanceId>,
}

impl<D: Dimension> CelestialRegistry<D> {
    pub fn new() -> Self {
        Self { entries: IndexMap::new(), pinned: IndexMap::new() }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn contains(&self, node: InstanceId) -> bool {
        self.entries.contains_key(&node)
    }

    pub fn index_of(&self, node: InstanceId) -> Option<usize> {
        self.entries.get_index_of(&node)
    }

    pub fn node(&self, index: usize) -> Handle<D::Spatial> {
        self.entries.keys()[index]
    }

    pub fn id_of(&self, index: usize) -> InstanceId {
        self.node(index).id()
    }

    pub fn nodes(&self) -> impl Iterator<Item = InstanceId> {
        self.entries.keys().map(|node| node.id())
    }

    /// The nearest celestial body above `node`.
    pub fn body_above(&self, node: &Node) -> Option<usize> {
        scene::ancestors(node).find_map(|ancestor| self.index_of(ancestor.instance_id()))
    }

    /// The node of [`Self::body_above`]. None if `node` has been freed.
    pub fn planet_above(&self, node: InstanceId) -> Option<InstanceId> {
        let node = Gd::<Node>::try_from_instance_id(node).ok()?;
        self.body_above(&node).map(|body| self.id_of(body))
    }

    /// The body that carries `node` along, with no free-moving body between them.
    pub fn carrier_of(&self, node: &Gd<D::Spatial>) -> Option<InstanceId> {
        let pinned_to = |node: InstanceId| self.pinned.get(&node).copied();
        let above = scene::carriers::<D>(node).take_while(|(carrier, _)| !D::is_free_body(carrier));
        let planet_of = |it| self.index_of(it).map_or_else(|| pinned_to(it), |_| Some(it));
        pinned_to(node.instance_id())
            .or_else(|| above.map(|(carrier, _)| carrier.instance_id()).find_map(planet_of))
    }

    pub fn add(&mut self, entry: CelestialEntry<D>) -> Result<usize, String> {
        if self.len() == System::MAX_BODIES {
            return Err(format!(
                "A world holds at most {} gravity bodies, so this one is ignored. Remove some, or \
                 use ordinary rigid bodies for small things.",
                System::MAX_BODIES
            ));
        }
        Ok(self.entries.insert_full(entry.node.handle(), entry).0)
    }

    /// Removes the body at `index`, and any that are still under it.
    pub fn remove(&mut self, index: usize) {
        let leaving = self.subtree(index);
        let new_indices = ranks(leaving.iter().map(|leaves| !leaves));
        let mut leaves = leaving.into_iter();
        self.entries.retain(|_, entry| {
            entry.parent = entry.parent.map(|parent| new_indices[parent]);
            leaves.next() == Some(false)
        });
    }

    /// The bodies that move when the one at `index` is edited, and all that their motion depends
    /// on. Only these are placed again, which keeps the building of a large system quick.
    pub fn affected_by(&self, index: usize) -> Vec<usize> {
        // A binary body swings its parent, and so all that orbit its parent.
        let top = self[index].parent.filter(|_| self[index].settings.binary).unwrap_or(index);
        let mut included = self.subtree(top);
        std::iter::successors(self[top].parent, |&body| self[body].parent)
            .for_each(|body| included[body] = true);
        for (body, entry) in self.entries.values().enumerate() {
            included[body] |=
                entry.settings.binary && entry.parent.is_some_and(|parent| included[parent]);
        }
        (0..self.len()).filter(|&body| included[body]).collect()
    }

    /// The members of a system of `bodies`, which are in order and include their parents.
    pub fn members(&self, bodies: &[usize]) -> Vec<Member> {
        let member = |&body: &usize| {
            let CelestialEntry { settings, parent, layout, .. } = self[body];
            let mut member = Member::fixed(settings, layout.position);
            member.parent = parent.and_then(|parent| bodies.binary_search(&parent).ok());
            member.placed_at = layout.time;
            member
        };
        bodies.iter().map(member).collect()
    }

    fn subtree(&self, top: usize) -> Vec<bool> {
        let mut inside = vec![false; self.len()];
        for (body, entry) in self.entries.values().enumerate().skip(top) {
            inside[body] = body == top || entry.parent.is_some_and(|parent| inside[parent]);
        }
        inside
    }
}

/// For each item, how many kept ones come before it.
fn ranks(kept: impl Iterator<Item = bool>) -> Vec<usize> {
    kept.scan(0, |count, kept| Some(std::mem::replace(count, *count + usize::from(kept)))).collect()
}

impl<D: Dimension> std::ops::Index<usize> for CelestialRegistry<D> {
    type Output = CelestialEntry<D>;

    fn index(&self, index: usize) -> &CelestialEntry<D> {
        &self.entries[index]
    }
}

impl<D: Dimension> std::ops::IndexMut<usize> for CelestialRegistry<D> {
    fn index_mut(&mut self, index: usize) -> &mut CelestialEntry<D> {
        &mut self.entries[index]
    }
}
