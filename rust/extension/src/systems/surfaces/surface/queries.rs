//! Rays and shapes, across every island and the wrap.
//!
//! Each body is asked about in its own space and coordinates, and the ground of the terrain itself,
//! so the answers are right wherever the islands end, and where no ground has been made.

use cozy_physics_core::surface::{Collider, Rect, level_slab};
use glam::{DAffine2, DVec2};
use godot::classes::{
    CollisionObject2D, ConvexPolygonShape2D, PhysicsRayQueryParameters2D, Shape2D,
};
use godot::prelude::*;

use super::Surface;
use crate::engine::{D2, Dimension};
use crate::systems::surfaces::body::{SurfaceBody, SurfaceBodyKind, for_each_shape};
use crate::systems::surfaces::physics::{SpacePool, reshape};
use crate::systems::surfaces::planar::{narrow, narrow_pose, shifted, widen};

/// How many other things may lie in the way of a ray within one body's bounds.
const MOST_IN_THE_WAY: usize = 64;

pub struct RayHit {
    /// How far along the ray it is, from 0 to 1.
    pub share: f64,
    pub normal: DVec2,
    pub collider: InstanceId,
}

impl Surface {
    /// The first thing that a ray goes into. It does not see what it starts in.
    pub fn cast_ray(&mut self, from: DVec2, to: DVec2, mask: u32) -> Option<RayHit> {
        let (strip, area, mut first) = (self.strip(), Rect::spanning(from, to), None::<RayHit>);
        let mut crossings = Vec::new();
        for (key, laps) in self.bodies_in(area, mask) {
            let bounds = self.bodies[key].bounds().grown(1.0).shifted(strip.laps(laps));
            crossings.extend(bounds.crossing(from, to).map(|shares| (shares, key, laps)));
        }
        crossings.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
        for ((enters, leaves), key, laps) in crossings {
            let (body, nearest) = (&self.bodies[key], first.as_ref().map_or(1.0, |it| it.share));
            let origin = body.origin + strip.laps(laps);
            let ends = [enters, leaves.min(nearest)].map(|share| from.lerp(to, share) - origin);
            if let Some((point, normal)) =
                (enters < nearest).then(|| hit_on(body, ends, mask, &self.spaces)).flatten()
            {
                let share = from.distance(point + origin) / from.distance(to);
                first = Some(RayHit { share, normal, collider: body.id() });
            }
        }
        let reach = first.as_ref().map_or(1.0, |hit| hit.share);
        let ground =
            self.has_ground_for(mask).then(|| self.terrain.cast_ray(from, from.lerp(to, reach)));
        let collider = self.node.id();
        ground
            .flatten()
            .map(|(share, normal)| RayHit { share: share * reach, normal, collider })
            .or(first)
    }

    /// All that a `shape` overlaps at `pose` in the strip, with the surface for its ground.
    pub fn overlaps(
        &mut self,
        shape: &mut Gd<Shape2D>,
        pose: DAffine2,
        mask: u32,
    ) -> Vec<InstanceId> {
        let (strip, rect) = (self.strip(), shape.get_rect());
        let area = Rect::spanning(widen(rect.position), widen(rect.end())).posed(pose);
        let mut touches = |other: &Gd<Shape2D>, place: DAffine2| {
            let [own, place] = [pose, place].map(|it| narrow_pose(shifted(it, -pose.translation)));
            D2::flush_server();
            shape.collide(own, other, place)
        };
        let mut found = Vec::new();
        for (key, laps) in self.bodies_in(area, mask) {
            let body = &self.bodies[key];
            let Some(Ok(node)) = body.get().map(Gd::try_cast) else { continue };
            let place = shifted(body.pose, body.origin + strip.laps(laps));
            for_each_shape(&node, |other, within| {
                if !found.contains(&body.id()) && touches(&other, place * within) {
                    found.push(body.id());
                }
            });
        }
        let touches_chunk = |chunk| {
            let pieces = match self.terrain.collider(chunk) {
                Collider::Level(y) => vec![level_slab(0.0, strip.chunk_size().x, y)],
                Collider::Pieces(pieces) => pieces,
            };
            pieces.into_iter().any(|piece| {
                // Rounding may dent a straight side, of which the resource's own setter would warn.
                let polygon = ConvexPolygonShape2D::new_gd();
                reshape(polygon.get_rid(), &piece);
                touches(&polygon.upcast(), DAffine2::from_translation(strip.corner(chunk)))
            })
        };
        let is_buried = || self.terrain.is_solid(pose.translation);
        if self.has_ground_for(mask)
            && (is_buried() || strip.chunks_in(area).iter().any(touches_chunk))
        {
            found.push(self.node.id());
        }
        found
    }

    fn has_ground_for(&self, mask: u32) -> bool {
        self.settings.material.collision_layer & mask != 0
    }

    /// The solid bodies that may be in `area`, each with the laps that take it there.
    fn bodies_in(&mut self, area: Rect, mask: u32) -> Vec<(usize, i64)> {
        let (strip, mut found) = (self.strip(), Vec::new());
        for (key, body) in &mut self.bodies {
            // The stored bounds may be a step old, and a new body has none.
            let slack = 2.0 * body.travel.length() + 64.0;
            let is_near = body.space.is_none() || strip.meet(body.bounds().grown(slack), area);
            if !is_near || matches!(body.kind, SurfaceBodyKind::Area | SurfaceBodyKind::Prop) {
                continue;
            }
            body.read_node();
            let node = body.get().and_then(|node| node.try_cast::<CollisionObject2D>().ok());
            if node.is_some_and(|node| node.get_collision_layer() & mask != 0)
                && strip.meet(body.bounds(), area)
            {
                found
                    .extend(strip.laps_onto(body.bounds(), area).take(128).map(|laps| (key, laps)));
            }
        }
        found
    }
}

/// The point and the normal at which a ray goes into a body, in that body's global coordinates.
fn hit_on(
    body: &SurfaceBody,
    [from, to]: [DVec2; 2],
    mask: u32,
    spaces: &SpacePool,
) -> Option<(DVec2, DVec2)> {
    let space = Some(body.real_space()).filter(|space| space.is_valid())?;
    let mut state = spaces.state_of(space)?;
    let mut query = PhysicsRayQueryParameters2D::create(narrow(from), narrow(to))?;
    query.set_collision_mask(mask);
    let mut others = Array::new();
    while others.len() < MOST_IN_THE_WAY {
        let hit = state.intersect_ray(&query);
        let vector = |name: &str| hit.get(name)?.try_to().ok().map(widen);
        let rid: Rid = hit.get("rid")?.try_to().ok()?;
        if rid == body.rid {
            return vector("position").zip(vector("normal"));
        }
        others.push(rid);
        query.set_exclude(&others);
    }
    None
}
