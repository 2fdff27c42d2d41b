//! The static bodies that the game has put on its planets, as land.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::marker::PhantomData;
use std::sync::Arc;

use cozy_physics_core::internal::Shell;
use glam::DAffine3;
use godot::prelude::*;
use indexmap::{IndexMap, IndexSet};

use crate::engine::{Dimension, callbacks, outlines};
use crate::systems::celestials::CelestialSystem;

#[derive(Default)]
struct OwnCollider {
    /// A hash of all that its shells were made from.
    fingerprint: u64,
    planet: Option<InstanceId>,
    layer: u32,
    /// The shells of its shapes that rise above its planet's ball.
    shells: Vec<Arc<Shell>>,
}

pub struct OwnColliders<D> {
    colliders: IndexMap<InstanceId, OwnCollider>,
    unread: IndexSet<InstanceId>,
    /// The colliders that were read since the last tick, while a script may have been building
    /// them.
    fresh: Vec<InstanceId>,
    /// Godot signals no edit of a collider, so one is looked at on each tick, in turn.
    last_checked: usize,
    shell_count: usize,
    has_changed: bool,
    dimension: PhantomData<D>,
}

impl<D> Default for OwnColliders<D> {
    fn default() -> Self {
        let (colliders, unread, fresh, last_checked, shell_count, has_changed, dimension) =
            Default::default();
        Self { colliders, unread, fresh, last_checked, shell_count, has_changed, dimension }
    }
}

impl<D: Dimension> OwnColliders<D> {
    pub fn add(&mut self, body: InstanceId) {
        self.colliders.entry(body).or_default();
        self.unread.insert(body);
    }

    /// Follows a node that has entered the tree, in case it is a shape of one of them.
    pub fn note_child(&mut self, node: &Gd<Node>) {
        let parent = (!self.colliders.is_empty()).then(|| node.get_parent()).flatten();
        self.unread
            .extend(parent.map(|it| it.instance_id()).filter(|it| self.colliders.contains_key(it)));
    }

    pub fn remove(&mut self, body: InstanceId) {
        let count = self.colliders.swap_remove(&body).map_or(0, |it| it.shells.len());
        (self.shell_count, self.has_changed) =
            (self.shell_count - count, self.has_changed || count > 0);
    }

    pub fn has_land(&self) -> bool {
        self.shell_count > 0
    }

    pub(super) fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    pub(super) fn shells_on(&self, planet: InstanceId, mask: u32) -> Vec<Arc<Shell>> {
        let own =
            self.colliders.values().filter(|it| it.planet == Some(planet) && it.layer & mask != 0);
        own.flat_map(|it| it.shells.iter().cloned()).collect()
    }

    /// Reads the colliders that are new. Only on the main thread.
    pub fn read_new(&mut self, celestials: &mut CelestialSystem<D>) {
        while let Some(body) = self.unread.pop() {
            self.read(body, celestials);
            self.fresh.push(body);
        }
    }

    /// As [`Self::read_new`], once in each tick, and looks for edits.
    pub fn review(&mut self, celestials: &mut CelestialSystem<D>) {
        self.last_checked = (self.last_checked + 1).checked_rem(self.colliders.len()).unwrap_or(0);
        let next = self.colliders.get_index(self.last_checked).map(|it| *it.0);
        for body in std::mem::take(&mut self.fresh).into_iter().chain(next) {
            self.read(body, celestials);
        }
        self.read_new(celestials);
    }

    fn read(&mut self, body: InstanceId, celestials: &mut CelestialSystem<D>) -> Option<()> {
        let (known, node) =
            (self.colliders.get_mut(&body)?, callbacks::in_tree_as::<D::Spatial>(body)?);
        let (planet, pose) = celestials.pose_on_ground(&node)?;
        let (radius, layer) =
            (celestials.radius_of(planet)?, D::collider_layer(&node.clone().try_cast().ok()?));
        let mut hasher = DefaultHasher::new();
        let bits = |pose: DAffine3| pose.to_cols_array().map(f64::to_bits);
        (planet, bits(pose), radius.to_bits(), layer).hash(&mut hasher);
        D::for_each_shape(&node, |shape, own| {
            (shape.instance_id(), bits(own), outlines::fingerprint::<D>(&shape)).hash(&mut hasher)
        });
        (known.fingerprint != hasher.finish()).then_some(())?;

        let mut shells = Vec::new();
        D::for_each_shape(&node, |shape, own| {
            let shell = outlines::of(&shape)
                .and_then(|(triangles, rounding)| Shell::new(&triangles, rounding, pose * own));
            shells.extend(shell.filter(|it| it.top() > radius * (1.0 + 1e-6)).map(Arc::new));
        });
        self.has_changed |= !shells.is_empty() || !known.shells.is_empty();
        self.shell_count = self.shell_count + shells.len() - known.shells.len();
        *known = OwnCollider { fingerprint: hasher.finish(), planet: Some(planet), layer, shells };
        Some(())
    }
}
