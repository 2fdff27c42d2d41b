//! One surface: its terrain, and the nodes that are on it.

mod flight;
mod ghosts;
mod islands;
mod placing;
mod queries;

use std::collections::{BTreeMap, HashMap};

use cozy_physics_core::surface::{Edit, Globe, IslandId, Islands, Rect, Strip, Terrain};
pub use flight::{Craft, RIGID_WITHIN};
use glam::DVec2;
use godot::prelude::*;
use slab::Slab;

use super::body::{Kind, SurfaceBody};
use super::physics::{Joints, Lots};
use super::picture::Tiles;
use super::settings::SurfaceSettings;
use super::warnings::{self, Flaws};
use crate::engine::fast_calls::FastCalls;
use crate::engine::{D2, Dimension, Handle, report, scene};

/// How many residents have their shapes and their space checked on each tick, in turn.
const REVIEWED_PER_TICK: usize = 4;
/// For how long a body whose ground was dug is kept awake.
const VIGIL: f64 = 0.5;
/// The share of the exit height at which bodies come back.
const ENTRY_SHARE: f64 = 0.95;

/// The celestial body that a surface is on.
#[derive(Clone, Copy)]
pub struct Planet {
    pub node: InstanceId,
    /// Its index in the sky.
    pub body: usize,
    pub gravity: f64,
    /// In the nodes' global coordinates.
    pub acceleration: DVec2,
    /// In the nodes' global coordinates: now, and a tick ago.
    pub shown: [Globe; 2],
}

pub struct Surface {
    pub node: Handle<Node2D>,
    pub settings: SurfaceSettings,
    pub planet: Option<Planet>,
    /// Whether its planet has been reported as too small or too large.
    pub is_misfit: bool,
    pub terrain: Terrain,
    pub bodies: Slab<SurfaceBody>,
    keys: HashMap<InstanceId, usize>,
    pub islands: Islands,
    lodgings: BTreeMap<IslandId, islands::Lodging>,
    lots: Lots,
    guests: ghosts::Guests,
    chores: islands::Chores,
    /// The point of the strip from which the positions of newly added nodes count. On flat ground
    /// it is also the origin of the picture.
    pub view: DVec2,
    /// The origin that the last body was placed from.
    last_placed: Option<DVec2>,
    /// The count of the joints' changes that the islands' links are right for.
    linked: Option<u64>,
    reviewed: usize,
    pub flaws: Flaws,
    /// One body of each craft that was last seen above the exit height.
    pub climbers: Vec<InstanceId>,
    pub tiles: Tiles,
}

impl Surface {
    pub fn new(node: &Gd<Node2D>, settings: SurfaceSettings, strip: Strip) -> Self {
        let mut terrain = Terrain::new(strip);
        terrain.set_relief(settings.relief.clone());
        Self {
            node: Handle::of(node),
            settings,
            planet: None,
            is_misfit: false,
            terrain,
            bodies: Slab::new(),
            keys: HashMap::new(),
            islands: Islands::new(strip),
            lodgings: BTreeMap::new(),
            lots: Lots::default(),
            guests: ghosts::Guests::default(),
            chores: islands::Chores::default(),
            view: -super::planar::pose_of(node).translation,
            last_placed: None,
            linked: None,
            reviewed: 0,
            flaws: Flaws::default(),
            climbers: Vec::new(),
            tiles: Tiles::default(),
        }
    }

    pub fn strip(&self) -> Strip {
        self.terrain.strip()
    }

    pub fn key_of(&self, node: InstanceId) -> Option<usize> {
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
    pub fn entry_height(&self) -> f64 {
        self.exit_height() * ENTRY_SHARE
    }

    pub fn edit_settings(&mut self, settings: SurfaceSettings) {
        let old = std::mem::replace(&mut self.settings, settings);
        if !old.has_the_relief_of(&self.settings) {
            self.terrain.set_relief(self.settings.relief.clone());
            self.invalidate(None);
        } else if old.style != self.settings.style {
            self.tiles.invalidate(self.terrain.strip(), None);
        }
        if old.material != self.settings.material {
            self.chores.islands.extend(self.lodgings.keys());
        }
    }

    /// Bodies keep their x and their height. Edits would not fit the new grid.
    pub fn set_strip(&mut self, strip: Strip, joints: &mut Joints) {
        let old = self.strip();
        if strip == old {
            return;
        }
        self.dismiss_guests(joints);
        (self.terrain, self.islands, self.linked) =
            (Terrain::new(strip), Islands::new(strip), None);
        self.terrain.set_relief(self.settings.relief.clone());
        for (_, resident) in &mut self.bodies {
            if resident.space.is_some() {
                resident.origin.x += old.wrap(resident.position().x) - resident.position().x;
            }
            (resident.space, resident.is_resting) = (None, false);
        }
        let lodgings = std::mem::take(&mut self.lodgings);
        self.chores.vacated.extend(lodgings.into_values().map(|lodging| lodging.lot));
        self.chores.home = None;
        self.invalidate(None);
    }

    pub fn edit_ground(&mut self, edit: Edit, centre: DVec2, radius: f64) -> Result<(), String> {
        let area = self.terrain.edit(edit, centre, radius).map_err(|error| error.to_string())?;
        self.invalidate(Some(area));
        Ok(())
    }

    /// Has the ground in `area`, or all of it, made again, and wakes those who lie on it.
    pub fn invalidate(&mut self, area: Option<Rect>) {
        let strip = self.strip();
        self.tiles.invalidate(strip, area);
        for (&island, lodging) in &mut self.lodgings {
            let is_near = |area| {
                self.islands
                    .area_of(island)
                    .is_some_and(|it| strip.meet(area, it.grown(Strip::CHUNK)))
            };
            if area.is_none_or(is_near) && lodging.ground.invalidate(strip, area) {
                self.chores.islands.push(island);
            }
        }
        let wake =
            |resident: &mut SurfaceBody| (resident.is_resting, resident.vigil) = (false, VIGIL);
        match area {
            Some(area) => self.islands.bodies_near(area).for_each(|key| {
                let resident = &mut self.bodies[key];
                strip.meet(area, resident.bounds()).then(|| wake(resident));
            }),
            None => self.bodies.iter_mut().for_each(|(_, resident)| wake(resident)),
        }
    }

    /// Takes in a node whose global coordinates count from `origin`.
    pub fn admit(&mut self, node: &Gd<Node2D>, origin: DVec2) -> usize {
        let carriers = scene::carriers::<D2>(node);
        let carrier = carriers.map(|(it, _)| it.instance_id()).find_map(|it| self.key_of(it));
        let carrier = carrier.map(|key| {
            let carrier = &mut self.bodies[key];
            carrier.is_resting &= carrier.is_housed();
            carrier.is_laden = true;
            if carrier.kind == Kind::Prop && D2::is_free_body(node) {
                self.flaws.report(node.instance_id(), warnings::TIED);
            }
            (carrier.id(), carrier.depth() + 1)
        });
        let key = self.bodies.insert(SurfaceBody::new(node, origin, carrier));
        self.keys.insert(node.instance_id(), key);
        self.linked = None;
        key
    }

    /// Lets a resident go as its node is. One that stays in the tree needs a `space` to go to.
    pub fn evict(&mut self, key: usize, space: Option<Rid>, joints: &mut Joints) -> SurfaceBody {
        self.dismiss_guest(key, joints);
        self.islands.remove(key);
        let mut resident = self.bodies.remove(key);
        self.keys.remove(&resident.id());
        self.linked = None;
        if let Some(space) = space {
            resident.show_naturally();
            resident.space = None;
            resident.lodge(space, DVec2::ZERO);
            joints.mark_broken(|it| it == resident.id());
        }
        resident
    }

    /// Lets everyone go, as the surface leaves the tree.
    pub fn close(mut self, space: Rid, joints: &mut Joints) {
        for key in self.bodies.iter().map(|(key, _)| key).collect::<Vec<_>>() {
            self.evict(key, Some(space), joints);
        }
        self.lots.leave_viewport();
    }

    /// Reads every resident that has moved, before a `step`.
    pub fn survey(&mut self, step: f64) {
        let calls = FastCalls::get();
        for (key, resident) in &mut self.bodies {
            let Some(mut reach) = resident.survey(&calls, step).filter(|_| resident.is_housed())
            else {
                continue;
            };
            if resident.kind == Kind::Prop {
                reach = Rect::around(resident.position(), DVec2::ONE);
            }
            if resident.has_sprung_back() {
                self.flaws.report(resident.id(), warnings::ANIMATED);
            }
            if resident.space.is_none() {
                self.islands.remove(key);
                self.chores.unsettled.push(key);
                if resident.bounds().size().max_element() > Islands::MAX_SPAN {
                    let most = Islands::MAX_SPAN;
                    let fix = format!(
                        "Only the middle {most} px of it are solid on a surface. Divide it."
                    );
                    report::warning(resident.id(), fix);
                }
            }
            self.islands.put(
                key,
                reach,
                matches!(resident.kind, Kind::Static | Kind::Area | Kind::Prop),
            );
        }
    }

    /// Checks a few residents for what Godot gives no news of.
    pub fn review(&mut self) {
        for _ in 0..REVIEWED_PER_TICK.min(self.bodies.capacity()) {
            self.reviewed = (self.reviewed + 1) % self.bodies.capacity();
            if let Some(resident) = self.bodies.get_mut(self.reviewed) {
                resident.measure();
                resident.check_space();
                resident.is_resting &= resident.space.is_some() || !resident.is_housed();
            }
        }
    }
}
