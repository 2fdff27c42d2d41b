//! The celestial bodies of a world: who orbits whom, and where the user put each.

use cozy_physics_core::Limits;
use cozy_physics_core::gravity::{Body, Member, System};
use glam::{DAffine3, DMat3, DVec3};
use godot::prelude::*;
use indexmap::IndexMap;

use crate::engine::fast_calls::Watched;
use crate::engine::{Dimension, Handle, scene};

/// What a body's transform said before we began to write it.
#[derive(Clone, Copy)]
pub struct Perch {
    /// See [`Member::place`].
    pub place: DVec3,
    pub placed_at: f64,
    /// The node's true rotation and scale, without spin or tilt.
    pub rest: DMat3,
    /// With no parent: where its node was last shown, to notice when the node above it moves.
    pub seen_at: DVec3,
}

impl Perch {
    pub fn new(pose: DAffine3, placed_at: f64) -> Result<Self, String> {
        let place = Limits::COORDINATE.check_each("position", pose.translation)?;
        if !pose.matrix3.is_finite() {
            return Err("rotation and scale cannot be NAN or INF. Use finite numbers.".into());
        }
        Ok(Self { place, placed_at, rest: pose.matrix3, seen_at: place })
    }
}

impl Default for Perch {
    fn default() -> Self {
        Self { place: DVec3::ZERO, placed_at: 0.0, rest: DMat3::IDENTITY, seen_at: DVec3::ZERO }
    }
}

pub struct Entry<D: Dimension> {
    pub node: Watched<D::Spatial>,
    /// Whether its node was a plain child of its parent's when it was last placed by hand.
    pub is_direct_child: bool,
    /// Whether we have made its node top-level, for precision.
    pub is_lifted: bool,
    /// The inverse of the global basis that its node was last given.
    pub unturn: Option<DMat3>,
    pub settings: Body,
    pub parent: Option<usize>,
    pub perch: Perch,
    /// The flaws that have been reported and are still there, one bit for each kind.
    pub reported_flaws: u8,
}

/// Parents come before their children, and an index here is the index in the core's `System`.
pub struct CelestialRegistry<D: Dimension> {
    entries: IndexMap<Handle<D::Spatial>, Entry<D>>,
}

impl<D: Dimension> CelestialRegistry<D> {
    pub fn new() -> Self {
        Self { entries: IndexMap::new() }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn index_of(&self, node: InstanceId) -> Option<usize> {
        self.entries.get_index_of(&node)
    }

    pub fn node(&self, index: usize) -> Handle<D::Spatial> {
        self.entries.keys()[index]
    }

    pub fn nodes(&self) -> impl Iterator<Item = InstanceId> {
        self.entries.keys().map(|node| node.id())
    }

    /// The nearest body above `node`.
    pub fn body_above(&self, node: &Node) -> Option<usize> {
        scene::ancestors(node).find_map(|ancestor| self.index_of(ancestor.instance_id()))
    }

    /// The body that carries `node` along, with no free-moving body between them.
    pub fn carrier_of(&self, node: &Gd<D::Spatial>) -> Option<InstanceId> {
        scene::carriers::<D>(node)
            .take_while(|(carrier, _)| !D::is_free_body(carrier))
            .map(|(carrier, _)| carrier.instance_id())
            .find(|&carrier| self.index_of(carrier).is_some())
    }

    pub fn add(&mut self, entry: Entry<D>) -> Result<usize, String> {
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
    pub fn family(&self, index: usize) -> Vec<usize> {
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
            let Entry { settings, parent, perch, .. } = self[body];
            let mut member = Member::fixed(settings, perch.place);
            member.parent = parent.and_then(|parent| bodies.binary_search(&parent).ok());
            member.placed_at = perch.placed_at;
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
    type Output = Entry<D>;

    fn index(&self, index: usize) -> &Entry<D> {
        &self.entries[index]
    }
}

impl<D: Dimension> std::ops::IndexMut<usize> for CelestialRegistry<D> {
    fn index_mut(&mut self, index: usize) -> &mut Entry<D> {
        &mut self.entries[index]
    }
}
