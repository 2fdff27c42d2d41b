//! `PlanetSurface2D`: the wrapped ground of a 2D planet, and the bodies on it.
//!
//! - [`node`]: the class, as the editor and scripts see it.
//! - [`land`]: one surface, its [`resident`]s and their islands.
//! - [`physics`]: the spaces, ground, joints and copies that those need in the physics server.
//! - [`picture`]: drawing, and the camera.
//! - [`link`]: all that concerns the rest of the world, and the order of a tick.

mod body;
mod link;
mod physics;
mod picture;
pub mod planar;
mod settings;
mod surface;
mod warnings;

use std::collections::{HashMap, VecDeque};

use glam::{DAffine2, DVec2, DVec3};
use godot::prelude::*;
use indexmap::IndexMap;
pub use link::preview;
pub use link::{SurfaceMapping, SurfaceRestoration};
pub use physics::GroundMaterial;
pub use picture::GroundStyle;
pub use settings::SurfaceSettings;
pub use surface::Surface;
pub use warnings::unsupported_node_warning;

/// A resident: the index of its surface, and its key there.
type Address = (usize, usize);

/// A resident that has left the tree in this frame, and may be on its way to another parent.
struct Departure {
    surface: InstanceId,
    origin: DVec2,
    pose: DAffine2,
}

/// A signal of a surface that waits to be emitted.
enum News {
    Entered(InstanceId),
    Exited(InstanceId),
    Shifted(DVec2),
}

/// The surfaces of a world. One in 3D has none.
#[derive(Default)]
pub struct Surfaces {
    pub list: IndexMap<InstanceId, Surface>,
    joints: physics::Joints,
    rig: picture::Rig,
    lamps: picture::Lamps,
    departures: HashMap<InstanceId, Departure>,
    news: VecDeque<(InstanceId, News)>,
    schedule: link::Schedule,
    workbench: link::Workbench,
}

impl Surfaces {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Whether `node` is on one of them.
    pub fn holds(&self, node: InstanceId) -> bool {
        self.find(node).is_some()
    }

    /// Whether `node` is on one of them, or under a node that is.
    pub fn carries(&self, node: InstanceId) -> bool {
        Gd::try_from_instance_id(node).is_ok_and(|node| self.find_carrier(&node).is_some())
    }

    /// The surface that `node` is on.
    pub fn surface_of(&self, node: InstanceId) -> Option<InstanceId> {
        Some(self.land_of(node)?.node.id())
    }

    /// The celestial body on whose surface `node` is.
    pub fn planet_of(&self, node: InstanceId) -> Option<InstanceId> {
        Some(self.land_of(node)?.planet?.node)
    }

    /// Likewise, if it sleeps there.
    pub fn ground_of(&self, node: InstanceId) -> Option<InstanceId> {
        let (land, key) = self.find(node)?;
        self.planet_of(node).filter(|_| self.list[land].bodies[key].is_resting)
    }

    /// The uniform gravity of the space that `node` is in, if that is a surface's.
    pub fn gravity_on(&self, node: InstanceId) -> Option<DVec3> {
        Some(DVec3::Y * self.land_of(node)?.gravity())
    }

    fn land_of(&self, node: InstanceId) -> Option<&Surface> {
        self.list.values().find(|land| land.key_of(node).is_some())
    }

    fn find(&self, node: InstanceId) -> Option<Address> {
        self.list.values().enumerate().find_map(|(index, land)| Some((index, land.key_of(node)?)))
    }

    /// The resident that is `node`, or the nearest that carries it.
    fn find_carrier(&self, node: &Gd<Node2D>) -> Option<Address> {
        let carriers = || crate::engine::scene::carriers::<crate::engine::D2>(node);
        self.find(node.instance_id())
            .or_else(|| carriers().find_map(|(it, _)| self.find(it.instance_id())))
    }

    pub fn drawn_pose(&self, node: &Gd<Node2D>) -> DAffine2 {
        let map = self.find_carrier(node).map(|(land, key)| self.list[land].map_of(key));
        map.unwrap_or_default() * planar::pose_of(node)
    }

    fn show_lamps(&mut self) {
        let mut lamps = std::mem::take(&mut self.lamps);
        lamps.show(|lamp| self.drawn_pose(lamp));
        self.lamps = lamps;
    }

    fn refresh_joints(&mut self) {
        let mut joints = std::mem::take(&mut self.joints);
        let is_resting = |body| {
            self.list
                .values()
                .any(|land| land.key_of(body).is_some_and(|key| land.bodies[key].is_resting))
        };
        joints.refresh(is_resting, &|node, other| {
            self.shift_between(node, other).unwrap_or_default()
        });
        self.joints = joints;
    }

    /// From the global coordinates of `node` to those of `other`, the short way round.
    fn shift_between(&self, node: &Gd<Node2D>, other: &Gd<Node2D>) -> Option<DVec2> {
        let ((land, key), (other_land, other_key)) =
            (self.find_carrier(node)?, self.find_carrier(other)?);
        let land = (land == other_land).then(|| &self.list[land])?;
        let shift = land.bodies[key].origin - land.bodies[other_key].origin;
        let [x, target] = [node, other].map(|it| planar::pose_of(it).translation.x);
        Some(shift + land.strip().laps(land.strip().laps_toward(x + shift.x, target)))
    }
}
