//! Surfaces and bodies that leave the tree and come back, or are copied.
//!
//! A body's node knows its pose and velocity, but not the origin that they count from. That is kept
//! in a [`BodyRecord`]: until the next tick for a body that leaves alone, and in the
//! [`SurfaceMemory`] for those of a surface that leaves.

use std::sync::Arc;

use cozy_physics_core::surface::{LastStep, SavedSurface, Strip, Terrain};
use glam::{DAffine2, DVec2};
use godot::classes::RigidBody2D;
use godot::classes::physics_server_2d::BodyState;
use godot::prelude::*;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::planar::{narrow, pose_of, widen, widen_pose};
use super::{BodyAddress, ReleasedBody, Surface, SurfaceSettings, Surfaces, Surroundings, physics};
use crate::engine::{D2, Dimension, callbacks, quiet, saved, scene};

/// A node's global pose, and its velocities if it is a rigid body.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct StoredNode {
    pose: DAffine2,
    velocity: DVec2,
    spin: f64,
}

impl StoredNode {
    fn of(node: &Gd<Node2D>) -> Self {
        let rigid = node.clone().try_cast::<RigidBody2D>();
        let motion =
            rigid.map(|it| (widen(it.get_linear_velocity()), it.get_angular_velocity().into()));
        let (velocity, spin) = motion.unwrap_or_default();
        Self { pose: pose_of(node), velocity, spin }
    }

    fn in_server(body: Rid) -> Self {
        let (velocity, spin) = (BodyState::LINEAR_VELOCITY, BodyState::ANGULAR_VELOCITY);
        let (velocity, spin) = (widen(physics::state(body, velocity)), physics::state(body, spin));
        Self { pose: physics::pose_of(body), velocity, spin }
    }

    fn give_velocities(&self, body: &mut Gd<RigidBody2D>) {
        body.set_linear_velocity(narrow(self.velocity));
        body.set_angular_velocity(self.spin as _);
    }
}

/// A body as it was on its surface.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct BodyRecord {
    pub origin: DVec2,
    shown: StoredNode,
    /// Its state after a step that the engine had taken, and that its node did not show yet.
    #[serde(skip)]
    stepped: Option<StoredNode>,
    last_step: Option<LastStep>,
    is_asleep: bool,
    /// For a body that is not under the surface: its local transform when it was last seen. With
    /// any other, it has been moved since and is not taken back.
    local_pose: Option<DAffine2>,
}

#[derive(Clone, Copy)]
pub struct AbsentBody {
    surface: InstanceId,
    /// None for a body that is under the surface's node, but was in orbit or on another surface.
    record: Option<BodyRecord>,
    /// Whether it left or was copied along with its surface.
    is_stored: bool,
}

/// A body that has come back, with the state that its node shows and the one after the step that it missed.
pub struct MissedStep(InstanceId, [StoredNode; 2]);

/// The running state of a surface that is in no world.
struct StoredSurface {
    terrain: Terrain,
    scene: StoredScene<Result<InstanceId, String>>,
}

/// Bodies are named by `Name`: by their paths from the surface in a text, and else by their ids.
#[derive(Clone, Serialize, Deserialize)]
struct StoredScene<Name> {
    /// See [`Surface::offset`].
    position: DVec2,
    view_origin: DVec2,
    bodies: Vec<(Name, Option<BodyRecord>)>,
}

/// What a surface's node shares with its world.
#[derive(Clone, Default)]
pub struct SurfaceMemory {
    stored: Arc<Mutex<Option<StoredSurface>>>,
    planet_figures: Arc<Mutex<Option<[f64; 2]>>>,
}

impl SurfaceMemory {
    /// The circumference and gravity that a planet gives the surface. Unlike the world, this may be
    /// asked from a height function.
    pub fn planet_figures(&self) -> Option<[f64; 2]> {
        *self.planet_figures.lock()
    }

    pub(super) fn set_planet_figures(&self, figures: Option<[f64; 2]>) {
        *self.planet_figures.lock() = figures;
    }

    /// The running state of a `surface` that is out of the tree, as text.
    pub fn to_text(&self, surface: &Gd<Node>) -> Result<String, String> {
        let stored = self.stored.lock();
        stored.as_ref().map_or(Ok(String::new()), |it| write(surface, &it.terrain, &it.scene))
    }

    /// Has the surface start from this running state when it next enters the tree.
    pub fn set_text(&self, text: &str) -> Result<(), String> {
        *self.stored.lock() = (!text.is_empty()).then(|| read(text)).transpose()?;
        Ok(())
    }
}

fn write(
    surface: &Gd<Node>,
    terrain: &Terrain,
    scene: &StoredScene<Result<InstanceId, String>>,
) -> Result<String, String> {
    let mut ground = SavedSurface::default();
    (ground.circumference, ground.chunks) = (terrain.strip().circumference(), terrain.save_edits());
    let top = |node: &Gd<Node>| scene::ancestors(node).last().unwrap_or(node.clone());
    let path_to = |id| {
        let node =
            Gd::<Node>::try_from_instance_id(id).ok().filter(|it| top(it) == top(surface))?;
        Some(surface.get_path_to(&node).to_string())
    };
    let named = |(name, record): &(Result<_, String>, _)| {
        Some((name.clone().map_or_else(Some, path_to)?, *record))
    };
    let bodies: Vec<(String, Option<BodyRecord>)> = scene.bodies.iter().filter_map(named).collect();
    let scene = StoredScene { position: scene.position, view_origin: scene.view_origin, bodies };
    let ground = ground.to_text().map_err(|error| error.to_string())?;
    serde_json::to_string(&(ground, scene)).map_err(|error| error.to_string())
}

fn read(text: &str) -> Result<StoredSurface, String> {
    let (ground, StoredScene { position, view_origin, bodies }): (String, StoredScene<String>) =
        serde_json::from_str(text).map_err(|error| error.to_string())?;
    let ground = SavedSurface::from_text(&ground).map_err(|error| error.to_string())?;
    let records = bodies.iter().filter_map(|(_, record)| *record);
    let vectors = records.flat_map(|BodyRecord { origin, shown, .. }| {
        [
            origin,
            shown.pose.x_axis,
            shown.pose.y_axis,
            shown.pose.translation,
            shown.velocity,
            DVec2::X * shown.spin,
        ]
    });
    for vector in vectors.chain([position, view_origin]) {
        Strip::COORDINATE.check_each("a body's state", vector.extend(0.0))?;
    }
    let mut terrain = Terrain::new(Strip::new(ground.circumference)?);
    terrain.load_edits(&ground.chunks);
    let bodies = bodies.into_iter().map(|(path, record)| (Err(path), record)).collect();
    Ok(StoredSurface { terrain, scene: StoredScene { position, view_origin, bodies } })
}

impl Surfaces {
    /// Adds a surface, or gives it new settings. Returns the nodes that were on it when it was
    /// stored: hand them to [`Self::node_added`].
    pub fn put(&mut self, id: InstanceId, settings: SurfaceSettings) -> Vec<InstanceId> {
        self.request_update();
        if let Some(surface) = self.list.get_mut(&id) {
            surface.edit_settings(settings);
            return Vec::new();
        }
        let (Ok(node), Ok(strip)) =
            (Gd::<Node2D>::try_from_instance_id(id), Strip::new(settings.circumference))
        else {
            return Vec::new();
        };
        let stored = settings.memory.stored.lock().take().filter(|_| !scene::in_editor());
        let Some(StoredSurface { terrain, scene }) = stored else {
            self.list.insert(id, Surface::new(&node, settings, Terrain::new(strip)));
            return Vec::new();
        };
        let mut surface = Surface::new(&node, settings, terrain);
        // If the surface's node has been moved meanwhile, it has taken the bodies under it along.
        let shift = surface.offset() - scene.position;
        surface.view_origin = scene.view_origin - shift;
        self.list.insert(id, surface);
        let mut returning = Vec::new();
        for (name, mut record) in scene.bodies {
            let Ok(body) = name.or_else(|path| saved::find_copy(&node, &path).ok_or(())) else {
                continue;
            };
            record
                .iter_mut()
                .filter(|it| it.local_pose.is_none())
                .for_each(|it| it.origin -= shift);
            if record.is_some() || !self.absent.contains_key(&body) {
                self.absent.insert(body, AbsentBody { surface: id, record, is_stored: true });
                returning.extend(record.map(|_| body));
            }
        }
        returning
    }

    /// Removes a surface, and lets go of the bodies that are not under its node and so are still in
    /// the tree. Once they have their states, call [`RemovedSurface::store`].
    pub fn remove<D: Dimension>(
        &mut self,
        id: InstanceId,
        around: &mut Surroundings<D>,
    ) -> Option<(Vec<ReleasedBody>, RemovedSurface)> {
        let index = self.list.get_index_of(&id)?;
        let (scene, mut released) = (self.scene_of(index)?, Vec::new());
        for key in 0..self.list[index].bodies.capacity() {
            if self.list[index].bodies.contains(key) {
                released.extend(self.release((index, key), around));
            }
        }
        let (_, surface) = self.list.shift_remove_index(index)?;
        let memory = surface.settings.memory.clone();
        let (terrain, others) = surface.close(self.space, &mut self.joints);
        released.extend(others.into_iter().map(|node| ReleasedBody { node, state: None }));
        memory.set_planet_figures(None);
        self.remake_other_joints();
        if self.is_empty() {
            self.camera.switch_to(None);
            *self = Self::new(self.space, self.on_finish);
        } else {
            self.request_update();
        }

        Some((released, RemovedSurface { memory, stored: StoredSurface { terrain, scene } }))
    }

    /// The running state of a `surface`, as text.
    pub fn to_text(&self, surface: InstanceId) -> Result<String, String> {
        let index = self.index_of(surface)?;
        let (Some(scene), Some(node)) = (self.scene_of(index), self.list[index].node.get()) else {
            return Ok(String::new());
        };
        write(&node.upcast(), &self.list[index].terrain, &scene)
    }

    /// Notes how a body is as it leaves the tree.
    pub(super) fn record_absence(&mut self, address @ (index, key): BodyAddress) {
        let (surface, record) = (&self.list[index], self.record_of(address));
        let absent = AbsentBody { surface: surface.node.id(), record, is_stored: false };
        self.absent.insert(surface.bodies[key].id(), absent);
    }

    /// The surface that `node` was on and its record, if it is to go on there. `above` is the surface
    /// that it is now under. An error means that it is to be on none.
    pub(super) fn find_returning(
        &self,
        node: &Gd<Node2D>,
        above: Option<usize>,
    ) -> Result<Option<(usize, BodyRecord)>, ()> {
        let Some(absent) = self.absent.get(&node.instance_id()) else { return Ok(None) };
        let Some((index, _, surface)) = self.list.get_full(&absent.surface) else {
            return Ok(None);
        };
        let is_on_planet = surface.settings.planet.is_some();
        let Some(mut record) = absent.record else {
            return if above == Some(index) { Err(()) } else { Ok(None) };
        };
        let returns = match (absent.is_stored, record.local_pose) {
            (true, Some(pose)) => {
                above.is_none_or(|it| it == index || is_on_planet)
                    && pose.abs_diff_eq(widen_pose(node.get_transform()), 0.01)
            }
            (true, None) => above == Some(index),
            // A body that only changes its parent stays where it is. On a planet any parent will do.
            (false, _) => {
                record.local_pose = None;
                let belongs = above.map_or(is_on_planet, |it| it == index);
                belongs && record.shown.pose.abs_diff_eq(pose_of(node), 0.01)
            }
        };
        Ok((returns && self.is_in_this_world(node)).then_some((index, record)))
    }

    /// Has a body that has come back go on from its `record`.
    pub(super) fn resume(&mut self, (index, key): BodyAddress, record: BodyRecord) {
        let body = &mut self.list[index].bodies[key];
        if record.local_pose.is_some() {
            body.put(body.origin, record.shown.pose, DVec2::ZERO);
        }
        (body.forces.last, body.forces.next) = (record.last_step, record.last_step);
        let Some(mut rigid) = body.rigid_body() else { return };
        let (mut node, shown) = (rigid.clone().upcast(), record.shown);
        let StoredNode { velocity, spin, .. } = StoredNode::of(&node);
        let is_untouched =
            record.local_pose.is_some() || (velocity, spin) == (shown.velocity, shown.spin);
        if is_untouched && (record.local_pose.is_some() || record.stepped.is_some()) {
            shown.give_velocities(&mut rigid);
        }
        if let Some(mut stepped) = record.stepped.filter(|_| is_untouched) {
            let now = StoredNode::of(&node);
            stepped.pose.translation += now.pose.translation - shown.pose.translation;
            self.missed_steps.push(MissedStep(body.id(), [now, stepped]));
        }
        quiet::flush_pose::<D2>(&mut node);
        if record.is_asleep && is_untouched {
            rigid.set_sleeping(true);
        }
    }

    /// A body that enters the tree starts from the pose of its node, and so loses a step that its node
    /// did not show yet. If the world's clock `has_counted` that step, the body takes it now.
    pub(super) fn make_up_missed_steps(&mut self, has_counted: bool) {
        for MissedStep(id, [shown, stepped]) in std::mem::take(&mut self.missed_steps) {
            let Some((index, key)) = self.find(id).filter(|_| has_counted) else { continue };
            let body = &mut self.list[index].bodies[key];
            let Some(mut rigid) = body.rigid_body() else { continue };
            let (mut node, mut next) = (rigid.clone().upcast(), StoredNode::in_server(body.rid));
            if StoredNode::of(&node) == shown {
                next.velocity += stepped.velocity - shown.velocity;
                next.spin += stepped.spin - shown.spin;
                next.give_velocities(&mut rigid);
                body.put(
                    body.origin,
                    stepped.pose,
                    stepped.pose.translation - shown.pose.translation,
                );
                quiet::flush_pose::<D2>(&mut node);
            }
        }
    }

    fn record_of(&self, (index, key): BodyAddress) -> Option<BodyRecord> {
        let (surface, body) = (&self.list[index], &self.list[index].bodies[key]);
        let (node, rigid) = (body.node.handle().get()?, body.rigid_body());
        let (shown, is_asleep) =
            (StoredNode::of(&node), rigid.as_ref().is_some_and(|it| it.is_sleeping()));
        let is_flying = rigid.is_some_and(|it| !it.is_freeze_enabled()) && !is_asleep;
        let is_behind = is_flying && !self.is_mid_tick() && body.space.is_some();
        // A node that a script has moved since the tick is ahead of the server, and not behind it.
        let stepped = (is_behind && shown.pose.abs_diff_eq(body.pose, 1e-3))
            .then(|| StoredNode::in_server(body.rid));
        let missed = || self.missed_steps.iter().find(|it| it.0 == body.id() && it.1[0] == shown);
        let is_under = surface.node.get().is_some_and(|it| it.is_ancestor_of(&node));
        Some(BodyRecord {
            origin: body.origin,
            shown,
            stepped: stepped.or_else(|| body.space.is_none().then(missed)?.map(|it| it.1[1])),
            last_step: body.forces.next.filter(|_| !self.is_mid_tick()).or(body.forces.last),
            is_asleep,
            local_pose: (!is_under).then(|| widen_pose(node.get_transform())),
        })
    }

    /// All that is on a surface or has just left it, and the bodies under it that are elsewhere.
    fn scene_of(&self, index: usize) -> Option<StoredScene<Result<InstanceId, String>>> {
        let (surface, node) = (&self.list[index], self.list[index].node.get()?);
        let record = |id| self.absent.get(&id).filter(|it| it.surface == surface.node.id())?.record;
        let mut present: Vec<_> = surface.bodies.iter().collect();
        present.sort_by_key(|(_, it)| it.depth());
        let mut bodies: Vec<_> =
            present.iter().map(|(key, it)| (it.id(), self.record_of((index, *key)))).collect();
        bodies.extend(self.absent.keys().map(|&id| (id, record(id))).filter(|it| it.1.is_some()));
        let below = node.find_children_ex("*").type_("CollisionObject2D").owned(false).done();
        let below = below.iter_shared().map(|it| it.instance_id());
        bodies.extend(
            below.filter(|&id| !surface.holds(id) && record(id).is_none()).map(|id| (id, None)),
        );
        let bodies = bodies.into_iter().map(|(id, record)| (Ok(id), record)).collect();
        Some(StoredScene { position: surface.offset(), view_origin: surface.view_origin, bodies })
    }
}

/// A surface that has been removed, and whose state is yet to be handed to its node.
pub struct RemovedSurface {
    memory: SurfaceMemory,
    stored: StoredSurface,
}

impl RemovedSurface {
    /// Call it once the released bodies are in orbit. They come back with the surface if they have not moved on.
    pub fn store(mut self) {
        for (name, record) in &mut self.stored.scene.bodies {
            let node = name.as_ref().ok().and_then(|&id| callbacks::in_tree(id));
            if let Some((node, record)) =
                node.and_then(|it| it.try_cast::<Node2D>().ok()).zip(record.as_mut())
            {
                record.local_pose = Some(widen_pose(node.get_transform()));
            }
        }
        *self.memory.stored.lock() = Some(self.stored);
    }
}
