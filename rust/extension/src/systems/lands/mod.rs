//! The land of every planet: its terrain, the hills of its flat surface, and the game's own colliders.

mod own_colliders;
mod patch_demand;

use std::sync::Arc;

use cozy_physics_core::frame::Frame;
use cozy_physics_core::gravity::System;
use cozy_physics_core::internal::{HeightField, Land, PlanetRelief, PlanetTerrain, RoundRelief};
use cozy_physics_core::prediction::Forces;
use cozy_physics_core::saving::{EditKind, TerrainEdit};
use cozy_physics_sim::Ephemeris;
use cozy_physics_sim::forces::Force;
use glam::{DMat3, DVec3};
use godot::prelude::*;
use indexmap::IndexMap;
pub use own_colliders::OwnColliders;
pub use patch_demand::{PatchDemands, ShownBody};

use super::celestials::axes_of;
use super::surfaces::GroundMaterial;
use crate::engine::{Dimension, callbacks};

/// Paths and rays find the land to within this many metres.
const TOLERANCE: f64 = 0.02;
/// The layers that a bare point or a character collides with: those of a new body.
const DEFAULT_MASK: u32 = 1;

type LandList = Arc<[(usize, Arc<Land>)]>;

pub struct TerrainEntry {
    pub planet: InstanceId,
    pub shape: Arc<PlanetTerrain>,
    pub material: GroundMaterial,
    pub demands: PatchDemands,
}

pub struct Lands<D: Dimension> {
    /// By their nodes. Only the first on each planet counts.
    terrains: IndexMap<InstanceId, TerrainEntry>,
    /// The hills of flat surfaces, by their planets.
    reliefs: Vec<(InstanceId, Arc<RoundRelief>)>,
    pub own_colliders: OwnColliders<D>,
    /// What paths are given, for each collision mask, and the system that its indices are of.
    lists: Vec<(u32, LandList)>,
    system: Option<Arc<System>>,
}

impl<D: Dimension> Default for Lands<D> {
    fn default() -> Self {
        let (terrains, reliefs, own_colliders, lists, system) = Default::default();
        Self { terrains, reliefs, own_colliders, lists, system }
    }
}

/// The value of a terrain's `edits` property.
pub fn numbers_of(edits: &[TerrainEdit]) -> PackedFloat64Array {
    let numbers = |it: &TerrainEdit| {
        [
            f64::from(it.kind == EditKind::Pad),
            it.direction.x,
            it.direction.y,
            it.direction.z,
            it.radius,
            it.amount,
        ]
    };
    edits.iter().flat_map(numbers).collect()
}

/// Gives the terrain `node` these loaded `edits`, once the world is free.
pub fn hand_edits_to(node: InstanceId, edits: Vec<TerrainEdit>) {
    callbacks::queue(move || {
        _ = callbacks::in_tree(node).map(|mut it| it.set("edits", &numbers_of(&edits).to_variant()))
    });
}

impl<D: Dimension> Lands<D> {
    pub fn is_empty(&self) -> bool {
        self.terrains.is_empty() && self.reliefs.is_empty() && !self.own_colliders.has_land()
    }

    pub fn has_terrain(&self) -> bool {
        !self.terrains.is_empty()
    }

    /// Adds a terrain to a `planet` of this `radius`, or gives it new settings.
    pub fn put_terrain(
        &mut self,
        node: InstanceId,
        (planet, radius): (InstanceId, f64),
        relief: PlanetRelief,
        material: GroundMaterial,
    ) {
        let shape = Arc::new(PlanetTerrain::new(relief, radius));
        let demands = self
            .terrains
            .get_mut(&node)
            .map(|it| std::mem::take(&mut it.demands))
            .unwrap_or_default();
        self.terrains.insert(node, TerrainEntry { planet, shape, material, demands });
        self.lists.clear();
    }

    /// Removes a terrain, and gives its planet.
    pub fn remove_terrain(&mut self, node: InstanceId) -> Option<InstanceId> {
        self.lists.clear();
        self.terrains.shift_remove(&node).map(|it| it.planet)
    }

    /// The terrain that counts on a `planet`, and its node.
    pub fn terrain_on(&self, planet: InstanceId) -> Option<(InstanceId, &TerrainEntry)> {
        self.terrains.iter().find(|it| it.1.planet == planet).map(|(&node, it)| (node, it))
    }

    /// The terrain of `node`. None unless it is the first on its planet.
    pub fn terrain(&self, node: InstanceId) -> Option<&TerrainEntry> {
        self.terrain_on(self.terrains.get(&node)?.planet).filter(|it| it.0 == node).map(|it| it.1)
    }

    pub fn terrain_count(&self) -> usize {
        self.terrains.len()
    }

    /// The terrain at an `index` below [`Self::terrain_count`], if it counts.
    pub fn terrain_at(&mut self, index: usize) -> Option<(InstanceId, &mut TerrainEntry)> {
        let node = *self.terrains.get_index(index)?.0;
        self.terrain(node)?;
        Some((node, &mut self.terrains[index]))
    }

    /// Follows the going of the last field, and of every collider with it.
    pub fn forget_bodies(&mut self) {
        self.terrains.values_mut().for_each(|it| it.demands = PatchDemands::default());
        self.own_colliders = OwnColliders::default();
        self.lists.clear();
    }

    pub fn set_reliefs(
        &mut self,
        reliefs: impl Iterator<Item = (InstanceId, Arc<RoundRelief>)> + Clone,
    ) {
        let known = self.reliefs.iter().map(|it| (it.0, Arc::as_ptr(&it.1)));
        if !reliefs.clone().map(|it| (it.0, Arc::as_ptr(&it.1))).eq(known) {
            self.reliefs = reliefs.collect();
            self.lists.clear();
        }
    }

    /// Follows the planets' sizes, axes and indices.
    pub fn follow_planets(&mut self, ephemeris: &Ephemeris<InstanceId>) {
        let system = ephemeris.system();
        if self.system.as_ref().is_some_and(|it| Arc::ptr_eq(it, system)) {
            return;
        }
        for terrain in self.terrains.values_mut() {
            let radius = ephemeris.index_of(terrain.planet).map(|it| system.body(it).radius);
            if let Some(radius) = radius.filter(|&it| it != terrain.shape.radius()) {
                terrain.shape =
                    Arc::new(PlanetTerrain::new(terrain.shape.relief().clone(), radius));
            }
        }
        self.system = Some(Arc::clone(system));
        self.lists.clear();
    }

    /// From a true `point` straight down to the land of a `body`, if it has any there.
    pub fn drop_from(
        &mut self,
        point: DVec3,
        body: usize,
        ephemeris: &Ephemeris<InstanceId>,
    ) -> Option<f64> {
        let list = (!self.is_empty()).then(|| self.list(DEFAULT_MASK, ephemeris))?;
        list.iter()
            .find(|it| it.0 == body)?
            .1
            .drop_from(ephemeris.true_ground(body).point_in(point))
    }

    /// The least height of a shown `point` above any terrain.
    pub fn height_over_terrain(
        &self,
        point: DVec3,
        ephemeris: &Ephemeris<InstanceId>,
    ) -> Option<f64> {
        let height = |terrain: &TerrainEntry| {
            let body = ephemeris.index_of(terrain.planet)?;
            let own = axes_of(ephemeris, body).transpose()
                * ephemeris.true_ground(body).point_in(ephemeris.frame().point_out(point));
            let (up, distance) = own.normalize_and_length();
            (distance < 2.0 * terrain.shape.radius()).then(|| distance - terrain.shape.level_at(up))
        };
        self.terrains.values().filter_map(height).reduce(f64::min)
    }

    /// Each terrain's node, with its ground.
    pub fn terrains(&self) -> impl Iterator<Item = (InstanceId, &PlanetTerrain)> {
        self.terrains.iter().map(|(&node, it)| (node, &*it.shape))
    }

    fn list(&mut self, mask: u32, ephemeris: &Ephemeris<InstanceId>) -> LandList {
        if self.own_colliders.take_change() {
            self.lists.clear();
        }
        self.follow_planets(ephemeris);
        if let Some((_, list)) = self.lists.iter().find(|it| it.0 == mask) {
            return Arc::clone(list);
        }
        let list = self.make_list(mask, ephemeris);
        self.lists.push((mask, Arc::clone(&list)));
        list
    }

    fn make_list(&self, mask: u32, ephemeris: &Ephemeris<InstanceId>) -> LandList {
        let land_of = |body: usize| {
            let planet = ephemeris.id_of(body);
            let terrain = self.terrain_on(planet).map(|(_, it)| {
                (Arc::clone(&it.shape) as Arc<dyn HeightField>, axes_of(ephemeris, body))
            });
            let relief = || {
                self.reliefs
                    .iter()
                    .find(|it| it.0 == planet)
                    .map(|it| (Arc::clone(&it.1) as _, DMat3::IDENTITY))
            };
            let (heights, shells) =
                (terrain.or_else(relief), self.own_colliders.shells_on(planet, mask));
            (heights.is_some() || !shells.is_empty()).then(|| {
                (body, Arc::new(Land::new(heights, shells, TOLERANCE * D::units_per_meter())))
            })
        };
        (0..ephemeris.system().len()).filter_map(land_of).collect()
    }
}

/// It comes first among the forces, since a sea raises the floors that it lowers.
impl<D: Dimension> Force<InstanceId> for Lands<D> {
    fn add_to_path(
        &mut self,
        body: Option<InstanceId>,
        ephemeris: &Ephemeris<InstanceId>,
        _: &Frame,
        path: &mut Forces,
    ) {
        if self.is_empty() {
            return;
        }
        let ship = body
            .filter(|_| self.own_colliders.has_land())
            .and_then(|it| Gd::try_from_instance_id(it).ok());
        path.lands = self.list(ship.map_or(DEFAULT_MASK, |it| D::collision_mask(&it)), ephemeris);
        for (body, bottom) in path.lands.iter().filter_map(|(body, it)| Some((*body, it.bottom()?)))
        {
            Arc::make_mut(&mut path.floors)[body] = bottom;
        }
    }
}
