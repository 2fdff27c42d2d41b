//! Putting a body somewhere on the surface.

use cozy_physics_core::surface::Rect;
use glam::{DAffine2, DVec2};

use super::Surface;
use crate::engine::{D2, quiet};
use crate::systems::surfaces::body::SurfaceBodyKind;
use crate::systems::surfaces::physics::SurfaceJoints;
use crate::systems::surfaces::planar::shifted;

/// Bodies that are placed this near to others get their global coordinates, so that a joint can be
/// made between them at once.
const NEIGHBOUR_DISTANCE: f64 = 1024.0;

impl Surface {
    /// Puts a body's origin at `target`. The rest of its craft goes along, unless a part of
    /// that is fixed to the ground.
    pub fn place(&mut self, key: usize, target: DVec2, joints: &mut SurfaceJoints) {
        self.link(joints);
        let mut keys = self.islands.group_of(&key).to_vec();
        let is_anchor = |it: &usize| *it != key && self.bodies[*it].is_anchor();
        if keys.iter().any(is_anchor) {
            keys.retain(|&it| self.is_carried_by(it, key));
        }
        keys.iter().for_each(|&it| self.bodies[it].read_node());
        let from = self.bodies[key].position();
        let (origin, target) = self.origin_near(target);
        let pose_of = |&it: &usize| {
            let body = &self.bodies[it];
            let way = target + (self.strip().nearest(body.position(), from) - from) - origin;
            (it, shifted(body.pose, way - body.pose.translation))
        };
        let poses = keys.iter().map(pose_of).collect();
        self.set_poses(poses, origin, DVec2::ZERO, joints);
    }

    /// Gives bodies global poses that count from `origin`, as the start of a new flight.
    pub fn set_poses(
        &mut self,
        mut poses: Vec<(usize, DAffine2)>,
        origin: DVec2,
        travel: DVec2,
        joints: &mut SurfaceJoints,
    ) {
        poses.sort_by_key(|&(key, _)| self.bodies[key].depth());
        for (key, pose) in poses {
            self.leave_island(key, joints);
            let body = &mut self.bodies[key];
            body.put(origin, pose, travel);
            body.get().into_iter().for_each(|mut node| quiet::flush_pose::<D2>(&mut node));
            body.restart_flight();
            body.space = None;
        }
        self.last_placed = Some(origin);
    }

    /// The origin to give a body at `point`, and that point on the origin's lap.
    pub fn origin_near(&self, point: DVec2) -> (DVec2, DVec2) {
        let (strip, reach) = (self.strip(), DVec2::splat(NEIGHBOUR_DISTANCE));
        let point = point.with_x(strip.wrap(point.x));
        let beside = |origin: DVec2, place: DVec2| (origin, strip.nearest(point, place));
        let is_near = |&(origin, point): &(DVec2, DVec2)| {
            (point - origin).abs().max_element() < 4.0 * NEIGHBOUR_DISTANCE
        };
        let neighbours =
            self.islands.bodies_near(Rect::around(point, reach)).map(|it| &self.bodies[it]);
        let neighbours = neighbours.map(|it| (it.position(), beside(it.origin, it.position())));
        let nearest = neighbours.min_by_key(|(place, (_, point))| place.distance(*point) as u64);
        let known = |origin: Option<DVec2>| origin.map(|it| beside(it, it)).filter(is_near);
        let found =
            known(self.last_placed).or(nearest.map(|it| it.1)).or(known(Some(self.view_origin)));
        found.unwrap_or(((point / NEIGHBOUR_DISTANCE).round() * NEIGHBOUR_DISTANCE, point))
    }

    /// Whether forces move all of a body's craft.
    pub fn is_free(&self, key: usize) -> bool {
        let parts = self.islands.group_of(&key).iter().map(|&it| &self.bodies[it]);
        parts.filter(|part| part.carrier.is_none()).all(|part| part.motion.mass > 0.0)
    }

    pub fn is_character(&self, key: usize) -> bool {
        self.bodies[key].kind == SurfaceBodyKind::Character
    }

    fn is_carried_by(&self, key: usize, carrier: usize) -> bool {
        let above = |&it: &usize| self.key_of(self.bodies[it].carrier?.0);
        std::iter::successors(Some(key), above).any(|it| it == carrier)
    }
}
