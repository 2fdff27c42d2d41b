//! One surface: its terrain, and the nodes that are on it.

mod flight;
mod ghosts;
mod islands;
mod placing;
mod queries;

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use cozy_physics_core::internal::{RoundRelief, Soil};
use cozy_physics_core::surface::{
    Edit, Globe, IslandId, Islands, Rect, SavedChunk, Strip, Terrain,
};
use cozy_physics_sim::network::SurfaceEdit;
pub use flight::{RIGID_WITHIN, SurfaceCraft};
use glam::DVec2;
use godot::classes::PhysicsDirectSpaceState2D;
use godot::prelude::*;
use slab::Slab;

use super::body::{SurfaceBody, SurfaceBodyKind};
use super::physics::{SpacePool, SurfaceJoints};
use super::picture::Tiles;
use super::settings::SurfaceSettings;
use super::warnings::{self, ReportedWarnings};
use crate::engine::fast_calls::{FastCalls, prefetch};
use crate::engine::{D2, Dimension, Handle, callbacks, report, scene};

/// How many bodies have their shapes and their space checked on each tick, in turn.
const CHECKS_PER_TICK: usize = 4;
/// For how long a body whose ground was dug is kept awake.
const AWAKE_TIME: f64 = 0.5;
/// The share of the exit height at which bodies come back.
const ENTRY_SHARE: f64 = 0.95;

/// The celestial body that a surface is on.
#[derive(Clone, Copy)]
pub struct SurfacePlanet {
    pub node: InstanceId,
    /// Its index in the celestial system.
    pub body: usize,
    pub gravity: f64,
    /// In the nodes' global coordinates.
    pub acceleration: DVec2,
    /// In the nodes' global coordinates: now, and a tick ago.
    pub shown: [Globe; 2],
}

/// What has been done to a surface's ground.
pub enum GroundChange {
    Edited(SurfaceEdit),
    Replaced,
}

pub struct Surface {
    pub(super) node: Handle<Node2D>,
    pub(super) settings: SurfaceSettings,
    pub(super) planet: Option<SurfacePlanet>,
    /// Whether its planet has been reported as too small or too large.
    pub(super) has_radius_error: bool,
    pub(super) terrain: Terrain,
    /// Its hills as paths meet them, made on first use.
    round_relief: OnceLock<Option<Arc<RoundRelief>>>,
    pub(super) bodies: Slab<SurfaceBody>,
    keys: HashMap<InstanceId, usize>,
    pub(super) islands: Islands,
    island_spaces: BTreeMap<IslandId, islands::IslandSpace>,
    spaces: SpacePool,
    ghosts: ghosts::Ghosts,
    pending: islands::PendingWork,
    /// The point of the strip from which the positions of newly added nodes count. On flat ground
    /// it is also the origin of the picture.
    pub(super) view_origin: DVec2,
    /// The origin that the last body was placed from.
    last_placed: Option<DVec2>,
    /// The count of the joints' changes that the islands' links are right for.
    linked: Option<u64>,
    last_checked: usize,
    pub(super) warnings: ReportedWarnings,
    /// One body of each craft that was last seen above the exit height.
    pub(super) climbers: Vec<InstanceId>,
    pub(super) tiles: Tiles,
    /// Those that other machines have yet to hear of, if there are any such machines.
    pub changes: Option<Vec<GroundChange>>,
}

impl Surface {
    pub(super) fn new(node: &Gd<Node2D>, settings: SurfaceSettings, mut terrain: Terrain) -> Self {
        let strip = terrain.strip();
        terrain.set_relief(settings.relief.clone());
        terrain.set_soils(settings.core_soils());
        Self {
            node: Handle::of(node),
            settings,
            planet: None,
            has_radius_error: false,
            terrain,
            round_relief: OnceLock::new(),
            bodies: Slab::new(),
            keys: HashMap::new(),
            islands: Islands::new(strip),
            island_spaces: BTreeMap::new(),
            spaces: SpacePool::default(),
            ghosts: ghosts::Ghosts::default(),
            pending: islands::PendingWork::default(),
            view_origin: -super::planar::pose_of(node).translation,
            last_placed: None,
            linked: None,
            last_checked: 0,
            warnings: ReportedWarnings::default(),
            climbers: Vec::new(),
            tiles: Tiles::default(),
            changes: None,
        }
    }

    pub fn strip(&self) -> Strip {
        self.terrain.strip()
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Its planet and its hills, if it has both.
    pub(super) fn round_relief(&self) -> Option<(InstanceId, Arc<RoundRelief>)> {
        let (planet, make) = (self.planet?.node, || {
            RoundRelief::new(&self.settings.relief, self.strip()).map(Arc::new)
        });
        Some((planet, self.round_relief.get_or_init(make).clone()?))
    }

    fn apply_relief(&mut self) {
        self.terrain.set_relief(self.settings.relief.clone());
        self.terrain.set_soils(self.settings.core_soils());
        self.round_relief.take();
    }

    /// What answers queries in one of its spaces.
    pub(super) fn state_of(&self, space: Rid) -> Option<Gd<PhysicsDirectSpaceState2D>> {
        self.spaces.state_of(space)
    }

    pub fn holds(&self, node: InstanceId) -> bool {
        self.keys.contains_key(&node)
    }

    /// Whether `node` is this surface's own, or above it.
    pub(super) fn is_in(&self, node: &Gd<Node2D>) -> bool {
        self.node.get().is_some_and(|own| own == *node || node.is_ancestor_of(&own))
    }

    /// Whether it belongs to a level on which `queue_free` has been called.
    pub(super) fn is_being_freed(&self) -> bool {
        self.node.get().is_none_or(|own| {
            own.is_queued_for_deletion()
                || scene::ancestors(&own).any(|it| it.is_queued_for_deletion())
        })
    }

    /// The global position of its node on flat ground. On a planet, that node is kept at the origin.
    pub(super) fn offset(&self) -> DVec2 {
        let node = self.node.get().filter(|_| self.settings.planet.is_none());
        node.map_or(DVec2::ZERO, |node| super::planar::pose_of(&node).translation)
    }

    pub(super) fn key_of(&self, node: InstanceId) -> Option<usize> {
        self.keys.get(&node).copied()
    }

    pub fn gravity(&self) -> f64 {
        self.planet.map_or(self.settings.gravity, |planet| planet.gravity)
    }

    /// Infinite on flat ground.
    pub fn exit_height(&self) -> f64 {
        match (self.planet, self.settings.exit_height) {
            (None, _) => f64::INFINITY,
            (Some(planet), 0.0) => {
                planet.shown[0].radius / 10.0 + self.settings.relief.max_height()
            }
            (_, height) => height,
        }
    }

    /// Lower than the exit, so that a hovering craft does not flicker between the two.
    pub(super) fn entry_height(&self) -> f64 {
        self.exit_height() * ENTRY_SHARE
    }

    pub(super) fn edit_settings(&mut self, settings: SurfaceSettings) {
        let old = std::mem::replace(&mut self.settings, settings);
        if !old.has_the_relief_of(&self.settings) || !old.has_the_soils_of(&self.settings) {
            self.apply_relief();
            self.invalidate(None);
        } else if old.style != self.settings.style {
            self.tiles.invalidate(self.terrain.strip(), None);
        }
        if old.material != self.settings.material {
            self.pending.islands.extend(self.island_spaces.keys());
        }
    }

    /// Bodies keep their x and their height. Edits would not fit the new grid.
    pub(super) fn set_strip(&mut self, strip: Strip, joints: &mut SurfaceJoints) {
        let old = self.strip();
        if strip == old {
            return;
        }
        self.remove_all_ghosts(joints);
        (self.terrain, self.islands, self.linked) =
            (Terrain::new(strip), Islands::new(strip), None);
        self.apply_relief();
        for (_, body) in &mut self.bodies {
            if body.space.is_some() {
                body.origin.x += old.wrap(body.position().x) - body.position().x;
            }
            (body.space, body.is_resting) = (None, false);
        }
        let island_spaces = std::mem::take(&mut self.island_spaces);
        self.pending
            .vacated
            .extend(island_spaces.into_values().map(|island_space| island_space.slot));
        self.pending.focus_island = None;
        self.invalidate(None);
    }

    /// Gives the area that it has taken of plain ground, and of each soil.
    pub fn edit_ground(
        &mut self,
        edit: Edit,
        centre: DVec2,
        radius: f64,
        power: f64,
    ) -> Result<[f64; Soil::MAX + 1], String> {
        let mut taken = [0.0; _];

        let area = self
            .terrain
            .edit_soils(edit, centre, radius, power, Some(&mut taken))
            .map_err(|error| error.to_string())?;
        self.invalidate(Some(area));
        let edit = SurfaceEdit { is_fill: edit == Edit::Fill, centre, radius, power };
        self.changes.iter_mut().for_each(|it| it.push(GroundChange::Edited(edit)));
        if taken.iter().any(|&it| it != 0.0) {
            self.announce_change(centre.with_x(self.strip().wrap(centre.x)), radius);
        }
        Ok(taken)
    }

    fn announce_change(&self, centre: DVec2, radius: f64) {
        callbacks::emit(self.node.id(), "ground_changed", move || {
            Some([centre.x, 0.0 - centre.y, radius].map(|it| it.to_variant()))
        });
    }

    /// Replaces all that was dug and filled.
    pub fn load_edits(&mut self, chunks: &[SavedChunk]) {
        self.terrain.load_edits(chunks);
        self.changes.iter_mut().for_each(|it| *it = vec![GroundChange::Replaced]);
        self.invalidate(None);
    }

    /// Has the ground in `area`, or all of it, made again, and wakes the bodies on it.
    fn invalidate(&mut self, area: Option<Rect>) {
        let strip = self.strip();
        self.tiles.invalidate(strip, area);
        area.is_none().then(|| self.announce_change(DVec2::ZERO, f64::INFINITY));
        let mut islands: Vec<_> = match area {
            Some(area) => {
                let near = self.islands.bodies_near(area.grown(Strip::CHUNK));
                let hosts = self.islands.ghosts().iter().map(|ghost| ghost.host);
                near.filter_map(|key| self.islands.island_of(key))
                    .chain(hosts)
                    .chain(self.pending.left.iter().copied())
                    .collect()
            }
            None => self.island_spaces.keys().copied().collect(),
        };
        islands.sort_unstable();
        islands.dedup();
        islands.retain(|it| {
            self.island_spaces.get_mut(it).is_some_and(|it| it.ground.invalidate(strip, area))
        });
        self.pending.islands.extend(islands);
        let wake =
            |body: &mut SurfaceBody| (body.is_resting, body.awake_time) = (false, AWAKE_TIME);
        match area {
            Some(area) => self.islands.bodies_near(area).for_each(|key| {
                let body = &mut self.bodies[key];
                strip.meet(area, body.bounds()).then(|| wake(body));
            }),
            None => self.bodies.iter_mut().for_each(|(_, body)| wake(body)),
        }
    }

    /// Takes in a node whose global coordinates count from `origin`.
    pub(super) fn add_body(
        &mut self,
        node: &Gd<Node2D>,
        origin: DVec2,
        joints: &SurfaceJoints,
    ) -> usize {
        let carriers = scene::carriers::<D2>(node);
        let carrier = carriers.map(|(it, _)| it.instance_id()).find_map(|it| self.key_of(it));
        let carrier = carrier.map(|key| {
            let carrier = &mut self.bodies[key];
            carrier.is_resting &= carrier.is_in_island();
            carrier.carries_bodies = true;
            if carrier.kind == SurfaceBodyKind::Prop && D2::is_free_body(node) {
                self.warnings.report(node.instance_id(), warnings::TIED);
            }
            (carrier.id(), carrier.depth() + 1)
        });
        let key = self.bodies.insert(SurfaceBody::new(node, origin, carrier));
        self.keys.insert(node.instance_id(), key);
        self.linked.take_if(|_| carrier.is_some() || joints.holds(node.instance_id()));
        key
    }

    /// Lets a body go as its node is. One that stays in the tree needs a `space` to go to.
    pub(super) fn remove_body(
        &mut self,
        key: usize,
        space: Option<Rid>,
        joints: &mut SurfaceJoints,
    ) {
        self.leave_island(key, joints);
        let mut body = self.bodies.remove(key);
        self.keys.remove(&body.id());
        self.linked.take_if(|_| self.islands.group_of(&key).len() > 1);
        if let Some(space) = space {
            body.draw_in_place();
            body.space = None;
            body.move_to_space(space, DVec2::ZERO);
            joints.mark_broken(body.id());
        }
    }

    /// Lets every body go, as the surface leaves its world. Returns the terrain and those bodies.
    pub(super) fn close(
        mut self,
        space: Rid,
        joints: &mut SurfaceJoints,
    ) -> (Terrain, Vec<InstanceId>) {
        let (keys, nodes): (Vec<_>, _) = self.bodies.iter().map(|(key, it)| (key, it.id())).unzip();
        keys.into_iter().for_each(|key| self.remove_body(key, Some(space), joints));
        self.give_back_world_space();
        (self.terrain, nodes)
    }

    pub(super) fn give_back_world_space(&mut self) {
        self.spaces.borrow_viewport(None);
    }

    /// Reads every body that has moved, before a `step`.
    pub(super) fn read_bodies(&mut self, step: f64) {
        let calls = FastCalls::get();
        for key in 0..self.bodies.capacity() {
            self.prefetch_after(key);
            let Some(body) = self.bodies.get_mut(key) else { continue };
            let Some(mut reach) = body.read(&calls, step).filter(|_| body.is_in_island()) else {
                continue;
            };
            if body.kind == SurfaceBodyKind::Prop {
                reach = Rect::around(body.position(), DVec2::ONE);
            }
            reach = body.cast_area.map_or(reach, |it| reach.union(it.shifted(body.position())));
            if body.has_undone_shift() {
                self.warnings.report(body.id(), warnings::ANIMATED);
            }
            if body.space.is_none() {
                self.islands.remove(key);
                self.pending.unplaced.push(key);
                if body.bounds().size().max_element() > Islands::MAX_SPAN {
                    let most = Islands::MAX_SPAN;
                    let fix = format!(
                        "Only the middle {most} px of it are solid on a surface. Divide it."
                    );
                    report::warning(body.id(), fix);
                }
            }
            self.islands.put(
                key,
                reach,
                matches!(
                    body.kind,
                    SurfaceBodyKind::Static | SurfaceBodyKind::Area | SurfaceBodyKind::Prop
                ),
            );
        }
    }

    /// Starts loading the bodies that follow the one with this `key`, and then their nodes.
    #[inline]
    pub(super) fn prefetch_after(&self, key: usize) {
        self.bodies.get(key + 6).into_iter().for_each(prefetch);
        self.bodies.get(key + 3).into_iter().for_each(|body| body.node.prefetch());
    }

    /// Checks a few bodies for changes of shape or space, which Godot does not signal.
    pub(super) fn check_bodies(&mut self) {
        for _ in 0..CHECKS_PER_TICK.min(self.bodies.capacity()) {
            self.last_checked = (self.last_checked + 1) % self.bodies.capacity();
            if let Some(body) = self.bodies.get_mut(self.last_checked) {
                body.measure();
                body.check_space();
            }
        }
    }

    pub(super) fn check_every_space(&mut self) {
        self.bodies.iter_mut().for_each(|(_, body)| body.check_space());
    }
}
