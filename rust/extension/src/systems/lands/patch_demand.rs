//! The bodies near one terrain, and the patches that they need as colliders.

use std::collections::HashSet;
use std::sync::Arc;

use cozy_physics_core::internal::{Patch, PatchGrid, PlanetTerrain};
use cozy_physics_sim::Bounds;
use cozy_physics_sim::terrain_contact::NearbyBody;
use glam::{DAffine3, DVec3};
use godot::prelude::*;
use indexmap::IndexMap;

use super::TerrainEntry;
use crate::engine::report;
use crate::systems::colliders::{PatchCollider, PatchColliders};
use crate::systems::surfaces::GroundMaterial;

/// Jolt holds 10,240 bodies by default.
const MAX_PATCHES: usize = 4096;
/// Patches that no body needs are looked for once in this many ticks.
const SWEEP_TICKS: u32 = 64;

/// A body that the engine moves, in shown coordinates.
#[derive(Clone, Copy)]
pub struct ShownBody {
    pub id: InstanceId,
    pub pose: DAffine3,
    pub velocity: DVec3,
    pub bounds: Bounds,
}

/// The patches that one body needs as colliders.
#[derive(Default)]
struct PatchDemand {
    /// Where it was when its patches were found, and where it was heading.
    way: Option<[DVec3; 2]>,
    patches: Vec<(Patch, bool)>,
    /// Whether all of `patches` have been built.
    is_built: bool,
    is_seen: bool,
}

/// What the bodies near one terrain need of it.
#[derive(Default)]
pub struct PatchDemands {
    by_body: IndexMap<InstanceId, PatchDemand>,
    /// What the colliders were made from.
    built_from: Option<(Arc<PlanetTerrain>, GroundMaterial)>,
    ticks: u32,
    /// Whether this tick has built a patch. Only those that are urgent may follow it.
    has_built: bool,
    is_full: bool,
}

impl TerrainEntry {
    /// Drops the colliders of the terrain `node` that are outdated or needless. Says whether the ground has changed.
    pub fn drop_stale_colliders(
        &mut self,
        node: InstanceId,
        colliders: &mut PatchColliders,
    ) -> bool {
        let own = &mut self.demands;
        (own.ticks, own.has_built) = (own.ticks.wrapping_add(1), false);
        if own.ticks.is_multiple_of(SWEEP_TICKS) {
            own.by_body.retain(|_, it| std::mem::take(&mut it.is_seen));
            let needed: HashSet<_> =
                own.by_body.values().flat_map(|it| &it.patches).map(|it| it.0).collect();
            colliders.retain(|&(terrain, patch), _| terrain != node || needed.contains(&patch));
        }
        let built_from = own.built_from.replace((Arc::clone(&self.shape), self.material));
        let Some((old, material)) = built_from.filter(|it| !Arc::ptr_eq(&it.0, &self.shape)) else {
            return false;
        };
        let (has_changed, count) = (self.shape.changes_since(&old), colliders.len());
        colliders.retain(|&(terrain, patch), _| {
            terrain != node || material == self.material && !has_changed(patch)
        });
        own.by_body.clear();
        colliders.len() < count
    }

    /// Builds the colliders that a `body` needs. Says whether it has moved, and so may have gone under.
    pub fn build_colliders(
        &mut self,
        node: InstanceId,
        (body, nearby): (InstanceId, &NearbyBody),
        step: f64,
        space: Rid,
        colliders: &mut PatchColliders,
    ) -> bool {
        let (own, slack) = (&mut self.demands, NearbyBody::slack(&self.shape));
        let (demand, way) = (
            own.by_body.entry(body).or_default(),
            [nearby.centre, nearby.centre + nearby.velocity * (4.0 * step)],
        );
        let moved = demand
            .way
            .map_or(f64::INFINITY, |it| it[0].distance(way[0]).max(it[1].distance(way[1])));
        if moved > slack {
            nearby.find_patches(&self.shape, step, &mut demand.patches);
            (demand.way, demand.is_built) = (Some(way), false);
        }
        demand.is_seen = true;
        if !std::mem::replace(&mut demand.is_built, true) {
            for &(patch, is_urgent) in &demand.patches {
                if colliders.contains_key(&(node, patch)) {
                    continue;
                }
                let has_room = colliders.len() < MAX_PATCHES;
                if has_room && (is_urgent || !own.has_built) {
                    let (origin, corners) = PatchGrid::collider(&self.shape, patch);
                    colliders.insert(
                        (node, patch),
                        PatchCollider::new(
                            node,
                            (self.planet, origin),
                            &corners,
                            self.material,
                            space,
                        ),
                    );
                    own.has_built = true;
                } else {
                    demand.is_built = false;
                }
                if !has_room && !std::mem::replace(&mut own.is_full, true) {
                    report::error(
                        node,
                        format!(
                            "The bodies need more than {MAX_PATCHES} patches of ground, so some have none. Raise cell_size."
                        ),
                    );
                }
            }
        }
        moved > 0.0 && demand.patches.iter().any(|it| it.1)
    }
}
