//! The land's part in a world: terrains, the markers on them, and the bodies that meet them.

use std::sync::Arc;

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::gravity::System;
use cozy_physics_core::internal::{Patch, PlanetRelief, PlanetTerrain};
use cozy_physics_core::{Limits, OutOfRange};
use cozy_physics_sim::instruments::axes_on_globe;
use cozy_physics_sim::terrain_contact::NearbyBody;
use cozy_physics_sim::{Bounds, Engine, Rails, Regime, TrueState};
use glam::{DAffine3, DMat3, DVec3};
use godot::prelude::*;
use indexmap::IndexMap;

use super::World;
use crate::engine::monitors::Cost;
use crate::engine::{Dimension, callbacks, quiet, report, scene, threads};
use crate::systems::celestials::axes_of;
use crate::systems::lands::ShownBody;
use crate::systems::surfaces::{GroundMaterial, Surfaces};

/// A place on a planet. Angles are in radians.
#[derive(Clone, Copy, Default)]
pub struct GlobePlace {
    pub latitude: f64,
    pub longitude: f64,
    /// Above the terrain, or else the planet's radius.
    pub height: f64,
    /// From north toward east.
    pub heading: f64,
}

impl GlobePlace {
    pub fn checked(self) -> Result<Self, OutOfRange> {
        Limits::ANGLE.check("latitude", self.latitude)?;
        Limits::ANGLE.check("longitude", self.longitude)?;
        Limits::ANGLE.check("heading", self.heading)?;
        Limits::between(-1e9, 1e9).check("height", self.height).map(|_| self)
    }
}

#[derive(Default)]
pub(super) struct TerrainRecords {
    /// The planet and the place of each `PlanetMarker3D`.
    markers: IndexMap<InstanceId, (InstanceId, GlobePlace)>,
    /// The system in which they were last placed.
    system: Option<Arc<System>>,
    /// Working memory.
    shown_bodies: Vec<ShownBody>,
}

impl<D: Dimension> World<D> {
    /// Adds a terrain, or gives it new settings.
    pub fn put_terrain(
        &mut self,
        node: InstanceId,
        relief: PlanetRelief,
        material: GroundMaterial,
    ) -> Option<()> {
        let planet = self.planet_above(node)?;
        let old = self.terrain_of(node);
        self.lands.put_terrain(
            node,
            (planet, self.celestials.radius_of(planet)?),
            relief,
            material,
        );
        self.follow_new_ground(planet, old);
        Some(())
    }

    pub fn remove_terrain(&mut self, node: InstanceId) -> Option<()> {
        let planet = self.lands.remove_terrain(node)?;
        self.colliders.patches.retain(|it, _| it.0 != node);
        self.wake(Some(planet));
        self.terrain_records.system = None;
        Rails::replan(&mut self.sim.bodies);
        Some(())
    }

    /// The ground of the terrain `node`, unless it has no planet, or another terrain has that.
    pub fn terrain_of(&mut self, node: InstanceId) -> Option<Arc<PlanetTerrain>> {
        self.lands.follow_planets(self.celestials.ephemeris());
        self.lands.terrain(node).map(|it| Arc::clone(&it.shape))
    }

    /// The celestial body above `node`.
    pub fn planet_above(&self, node: InstanceId) -> Option<InstanceId> {
        let of_node = || self.celestials.registry().planet_above(node);
        self.lands.terrain(node).map(|it| it.planet).or_else(of_node)
    }

    /// The pose of a `planet` without its scale: now, or as this frame draws it.
    pub fn pose_of_planet(&mut self, planet: InstanceId, as_drawn: bool) -> Option<DAffine3> {
        if scene::in_editor() {
            let pose = D::global_pose(&Gd::try_from_instance_id(planet).ok()?);
            return Some(DAffine3 { matrix3: scene::rotation_of(pose.matrix3)?, ..pose });
        }
        let time = if as_drawn && self.has_field() {
            self.shown_time()
        } else {
            self.celestials.ephemeris().time()
        };
        let (frame, ephemeris) = (self.celestials.frame_at(time), self.celestials.ephemeris());
        let body = ephemeris.index_of(planet)?;
        let ground = frame.frame_in(&Frame::ground_at(ephemeris.system(), body, time));
        Some(ground.pose() * DAffine3::from_mat3(axes_of(ephemeris, body)))
    }

    /// The height of the sea of a `planet` above its radius, and its colour if it draws itself.
    pub fn sea_of(&mut self, planet: InstanceId) -> Option<(f64, Option<Color>)> {
        let color = self.fluids.sea_color_on(planet);
        let (body, radius) =
            (self.celestials.registry().index_of(planet)?, self.celestials.radius_of(planet)?);
        self.refresh_fluids().sea_levels().find(|it| it.0 == body).map(|it| (it.1 - radius, color))
    }

    /// The pose of something that stands at a `place` on a `planet`, in that planet's own axes.
    pub fn pose_at(&mut self, planet: InstanceId, place: GlobePlace) -> Option<DAffine3> {
        let ephemeris = self.celestials.ephemeris();
        self.lands.follow_planets(ephemeris);
        let body = ephemeris.index_of(planet)?;
        let ground = ephemeris.true_ground(body);
        let pole = ground.vector_in(ground.spin).normalize_or(D::PLANE.normal());
        let axes = axes_of(ephemeris, body).transpose()
            * axes_on_globe(place.latitude, place.longitude, pole);
        let ground_height =
            self.lands.terrain_on(planet).map_or(0.0, |it| it.1.shape.ground_at(axes.y_axis).0);
        let distance = ephemeris.system().body(body).radius + ground_height + place.height;
        Some(DAffine3::from_mat3_translation(
            axes * DMat3::from_rotation_y(-place.heading),
            axes.y_axis * distance,
        ))
    }

    /// Stands a ship or a walker's character at a `place` on a `planet`, at rest on its ground.
    pub fn place_on_globe(
        &mut self,
        node: InstanceId,
        planet: InstanceId,
        place: GlobePlace,
    ) -> Result<(), String> {
        let refusal = || {
            format!(
                "{} is no RigidBody3D, or character with a SurfaceWalker3D, in a running field. For a prop, use a PlanetMarker3D.",
                report::name_of(node)
            )
        };
        let is_ours = self.sim.bodies.regime(node).is_some() || self.walkers.moves(node);
        let sample = is_ours.then(|| self.sample_any(node)).flatten().ok_or_else(refusal)?;
        let (pose, ephemeris) =
            (self.pose_at(planet, place).ok_or_else(refusal)?, self.celestials.ephemeris());
        let body = ephemeris.index_of(planet).ok_or_else(refusal)?;
        let pose = DAffine3::from_mat3(axes_of(ephemeris, body)) * pose;
        let own = RigidState { mass_centre: sample.state.mass_centre, ..RigidState::at_rest(pose) };
        let state = ephemeris.true_ground(body).state_out(&own, 0.0);
        self.place_with_group(node, TrueState(state))
    }

    /// Adds a marker, or gives it a new `place`.
    pub fn put_marker(&mut self, node: InstanceId, place: GlobePlace) -> Option<()> {
        let planet = self.planet_above(node)?;
        self.terrain_records.markers.insert(node, (planet, place));
        let (pose, mut spatial) =
            (self.pose_at(planet, place)?, Gd::<D::Spatial>::try_from_instance_id(node).ok()?);
        if scene::in_editor() {
            let pose = self.pose_of_planet(planet, true)? * pose;
            let is_there =
                D::global_pose(&spatial).abs_diff_eq(pose, 1e-4 + 1e-6 * pose.translation.length());
            return (!is_there).then(|| quiet::set_global_pose::<D>(&mut spatial, pose));
        }
        if !D::is_top_level(&spatial) {
            quiet::set_top_level::<D>(&mut spatial, true);
        }
        self.celestials.pin(&spatial, planet, pose)
    }

    pub fn remove_marker(&mut self, node: InstanceId) {
        self.terrain_records.markers.swap_remove(&node);
        self.celestials.unpin(node);
    }

    /// From a true `point` straight down to the land of a celestial `body`, if it has any there.
    pub(super) fn drop_to_land(&mut self, point: DVec3, body: usize) -> Option<f64> {
        self.lands.drop_from(point, body, self.celestials.ephemeris())
    }

    /// Takes up the colliders and the surfaces that are new, ahead of a prediction.
    pub(super) fn read_lands(&mut self) {
        if threads::is_main() {
            self.lands.own_colliders.read_new(&mut self.celestials);
            (self.surfaces.awaits_a_planet()).then(|| self.with_surfaces(Surfaces::follow_planets));
            self.lands.set_reliefs(self.surfaces.round_reliefs());
        }
    }

    /// As [`Self::read_lands`], once in each tick, and looks for edits.
    pub(super) fn review_lands(&mut self) {
        self.lands.own_colliders.review(&mut self.celestials);
        self.read_lands();
        let (records, ephemeris) = (&mut self.terrain_records, self.celestials.ephemeris());
        // A planet may have been given another radius, or been carried off by the node above it.
        if !records.markers.is_empty() && records.is_outdated(ephemeris.system()) {
            self.place_markers(|_, _| true);
        }
    }

    /// Gives every body the ground that it needs for the coming step, and lifts any that is under it.
    pub(super) fn update_terrains(&mut self, is_tick: bool) {
        if !self.lands.has_terrain() {
            return;
        }
        let (_stopwatch, mut shown_bodies) =
            (Cost::Terrain.measure(), std::mem::take(&mut self.terrain_records.shown_bodies));
        self.find_shown_bodies(&mut shown_bodies);
        self.lands.follow_planets(self.celestials.ephemeris());
        (0..self.lands.terrain_count())
            .for_each(|index| _ = self.update_terrain(index, &shown_bodies, is_tick));
        self.colliders.drive_new_patches(&mut self.celestials, self.clock.lead());
        self.terrain_records.shown_bodies = shown_bodies;
    }

    fn update_terrain(
        &mut self,
        index: usize,
        shown_bodies: &[ShownBody],
        is_tick: bool,
    ) -> Option<()> {
        let ((node, terrain), ephemeris) =
            (self.lands.terrain_at(index)?, self.celestials.ephemeris());
        let (planet, layer, step) = (
            terrain.planet,
            terrain.material.collision_layer,
            self.clock.last_step(scene::expected_step),
        );
        let has_changed =
            is_tick && terrain.drop_stale_colliders(node, &mut self.colliders.patches);
        let body = ephemeris.index_of(planet)?;
        let (ground, axes) = (ephemeris.shown_ground(Some(body), 0.0), axes_of(ephemeris, body));
        let to_own = (DMat3::from_quat(ground.orientation) * axes).transpose();
        let mut sunk = Vec::new();
        for &ShownBody { id, pose, velocity, bounds } in shown_bodies {
            let centre = pose.transform_point3(bounds.centre);
            let nearby = NearbyBody {
                centre: to_own * (centre - ground.origin.position),
                velocity: to_own * (velocity - ground.velocity_at(centre)),
                axes: to_own * pose.matrix3,
                bounds,
            };
            if (nearby.centre + nearby.velocity).is_finite()
                && !nearby.is_high_above(&terrain.shape)
                && terrain.build_colliders(
                    node,
                    (id, &nearby),
                    step,
                    self.space,
                    &mut self.colliders.patches,
                )
                && let Some(way_out) = nearby.way_out(&terrain.shape, step)
            {
                sunk.push((id, pose.translation + to_own.transpose() * (way_out - nearby.centre)));
                terrain.build_colliders(
                    node,
                    (id, &NearbyBody { centre: way_out, ..nearby }),
                    step,
                    self.space,
                    &mut self.colliders.patches,
                );
            }
        }
        has_changed.then(|| self.wake(Some(planet)));
        // Each takes its parts and passengers along, which may have sunk with it.
        let mut lifted = Vec::new();
        for (body, place) in sunk {
            if !lifted.contains(&body) && self.lift(body, place, layer).is_some() {
                lifted.extend(self.sim.bodies.group_of(body, &self.engine));
            }
        }
        Some(())
    }

    /// Moves a `body` to a shown `place`, if it collides with this `layer`.
    fn lift(&mut self, body: InstanceId, place: DVec3, layer: u32) -> Option<()> {
        let mut node = callbacks::in_tree_as::<D::Spatial>(body)?;
        let mask: u32 = node.upcast_ref::<Node>().get("collision_mask").try_to().ok()?;
        let is_frozen = self
            .sim
            .bodies
            .handle(body)
            .is_some_and(|it| self.engine.is_frozen(it) || !self.engine.is_enabled(it));
        let is_seated = self.walkers.has_body(body)
            && !self.walkers.moves(body)
            && self.sim.bodies.regime(body).is_none();
        (mask & layer != 0 && !is_frozen && !is_seated && D::bounds(&node).is_some())
            .then_some(())?;
        let shift = place - D::global_pose(&node).translation;
        let Some(mut state) = self.true_state(body) else {
            let pose = DAffine3::from_translation(shift) * D::global_pose(&node);
            return self
                .origin
                .characters
                .contains(&body)
                .then(|| quiet::set_global_pose::<D>(&mut node, pose));
        };
        state.0.pose.translation += self.celestials.frame().vector_out(shift);
        self.move_with_group(body, state).ok()
    }

    fn find_shown_bodies(&mut self, shown_bodies: &mut Vec<ShownBody>) {
        shown_bodies.clear();
        self.sim.bodies.measure_new_bodies(&self.engine);
        let (bodies, engine) = (&self.sim.bodies, &self.engine);
        let unknown = Bounds { half_size: DVec3::splat(0.5), ..Bounds::default() };
        for (id, _) in
            bodies.iter().filter(|it| matches!(it.1, Regime::Simulated | Regime::Resting))
        {
            let Some(handle) = bodies.handle(id) else { continue };
            let (pose, velocity) =
                (engine.node_pose_and_spin(handle).pose, engine.node_velocity(handle));
            shown_bodies.push(ShownBody {
                id,
                pose,
                velocity,
                bounds: bodies.bounds_of(id).unwrap_or(unknown),
            });
        }
        let reach = self.simulate(|_, cx| cx.reach());
        let others = self.origin.characters.iter().copied().chain(self.ragdolls.simulating());
        for node in others.filter_map(callbacks::in_tree_as::<D::Spatial>) {
            let pose = D::global_pose(&node);
            let velocity = match node.clone().try_cast() {
                Ok(character) => D::character_velocity(&character),
                Err(bone) => D::body_rid(&bone).map(D::server_velocity).unwrap_or_default(),
            };
            if reach.is_none_or(|it| it.covers(pose.translation, DVec3::ZERO, 1.0)) {
                shown_bodies.push(ShownBody {
                    id: node.instance_id(),
                    pose,
                    velocity,
                    bounds: D::bounds(&node).unwrap_or(unknown),
                });
            }
        }
    }

    /// Follows a change from the `old` terrain of a `planet`.
    fn follow_new_ground(&mut self, planet: InstanceId, old: Option<Arc<PlanetTerrain>>) {
        let new = self.lands.terrain_on(planet).map(|it| Arc::clone(&it.1.shape));
        let has_changed = new
            .as_ref()
            .zip(old.as_ref())
            .map(|(new, old)| (new.changes_since(old), new.cell_level()));
        let is_changed_at =
            |up: DVec3| has_changed.as_ref().is_none_or(|(it, level)| it(Patch::at(up, *level)));
        self.place_markers(|own, up| own == planet && up.is_none_or(is_changed_at));
        Rails::replan(&mut self.sim.bodies);
    }

    /// Places the markers anew for which `is_meant` holds, given their planet and their direction on it.
    fn place_markers(&mut self, is_meant: impl Fn(InstanceId, Option<DVec3>) -> bool) {
        for index in 0..self.terrain_records.markers.len() {
            let (&node, &(planet, place)) =
                self.terrain_records.markers.get_index(index).expect("it is below the count");
            if is_meant(planet, self.celestials.direction_of_pin(node)) {
                self.put_marker(node, place);
            }
        }
    }
}

impl TerrainRecords {
    fn is_outdated(&mut self, system: &Arc<System>) -> bool {
        self.system.replace(Arc::clone(system)).is_none_or(|it| !Arc::ptr_eq(&it, system))
    }
}
