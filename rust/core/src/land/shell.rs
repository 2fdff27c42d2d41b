//! The surface of one of the game's own collision shapes, and the distance to it.

use std::panic::RefUnwindSafe;

use glam::{DAffine3, DVec3, Vec3};
use once_cell::sync::Lazy;
use quickhull::ConvexTriangleMesh;

/// A branch with no more triangles is searched one by one.
const LEAF_SIZE: usize = 8;

type Sorted = (Vec<[Vec3; 3]>, Vec<[Vec3; 2]>);

/// All points within some distance of some triangles. A ball or a capsule is one that has no area.
pub struct Shell {
    origin: DVec3,
    rounding: f64,
    bounds: [Vec3; 2],
    top: f64,
    /// The triangles from `origin`, and the boxes of a binary tree that halves their list again and
    /// again. Most shells are never asked, so it is made on first use.
    tree: Lazy<Sorted, Box<dyn FnOnce() -> Sorted + Send + RefUnwindSafe>>,
}

impl Shell {
    /// Triangles with this `pose` on their planet. None if there are none, or they are not finite.
    pub fn new(triangles: &[[DVec3; 3]], rounding: f64, pose: DAffine3) -> Option<Self> {
        let mut triangles: Vec<_> =
            triangles.iter().map(|it| it.map(|corner| (pose.matrix3 * corner).as_vec3())).collect();
        let (origin, rounding) = (pose.translation, rounding * pose.x_axis.length());
        let corners = || triangles.as_flattened().iter().map(|it| origin + it.as_dvec3());
        (rounding.is_finite() && corners().all(|it| it.length() < 1e15)).then_some(())?;
        let top = corners().map(DVec3::length).reduce(f64::max)? + rounding;
        let bounds = bounds_of(&triangles);
        let sort = move || {
            let mut boxes = Vec::new();
            sort_branch(&mut triangles, 0, &mut boxes);
            (triangles, boxes)
        };
        Some(Self { origin, rounding, bounds, top, tree: Lazy::new(Box::new(sort)) })
    }

    /// The triangles of the convex hull of finite `points`. There are none if those lie in one plane.
    pub fn hull_of(points: &[DVec3]) -> Vec<[DVec3; 3]> {
        let narrow: Vec<_> =
            points.iter().map(|it| it.as_vec3a()).filter(|it| it.length() < 1e9).collect();
        let Ok(hull) = ConvexTriangleMesh::try_from_points(&narrow, None) else {
            return Vec::new();
        };
        hull.indices()
            .iter()
            .map(|face| face.map(|it| hull.vertices()[it as usize].as_dvec3()))
            .collect()
    }

    /// A distance from the planet's centre that no part of it is beyond.
    pub fn top(&self) -> f64 {
        self.top
    }

    /// The distance from `point`, or else `most` if that is less.
    pub(super) fn distance(&self, point: DVec3, most: f64) -> f64 {
        let (point, mut least) = (point - self.origin, most + self.rounding);
        if distance_to_box(point, self.bounds) >= least {
            return most;
        }
        self.search(point, &self.tree.0, 0, &mut least);
        if least < most + self.rounding { least - self.rounding } else { most }
    }

    fn search(&self, point: DVec3, triangles: &[[Vec3; 3]], branch: usize, least: &mut f64) {
        if triangles.len() <= LEAF_SIZE {
            let distances =
                triangles.iter().map(|it| distance_to_triangle(point, it.map(Vec3::as_dvec3)));
            *least = distances.fold(*least, f64::min);
            return;
        }
        let (first, second) = triangles.split_at(triangles.len() / 2);
        let mut halves = [(first, 2 * branch + 1), (second, 2 * branch + 2)]
            .map(|(half, it)| (distance_to_box(point, self.tree.1[it]), half, it));
        halves.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (distance, half, branch) in halves {
            if distance < *least {
                self.search(point, half, branch, least);
            }
        }
    }
}

impl std::fmt::Debug for Shell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Shell").field("top", &self.top).finish_non_exhaustive()
    }
}

fn sort_branch(triangles: &mut [[Vec3; 3]], branch: usize, boxes: &mut Vec<[Vec3; 2]>) {
    boxes.resize(boxes.len().max(branch + 1), [Vec3::ZERO; 2]);
    boxes[branch] = bounds_of(triangles);
    if triangles.len() > LEAF_SIZE {
        let (axis, middle) =
            ((boxes[branch][1] - boxes[branch][0]).max_position(), triangles.len() / 2);
        triangles.select_nth_unstable_by(middle, |a, b| a[0][axis].total_cmp(&b[0][axis]));
        let (first, second) = triangles.split_at_mut(middle);
        sort_branch(first, 2 * branch + 1, boxes);
        sort_branch(second, 2 * branch + 2, boxes);
    }
}

fn bounds_of(triangles: &[[Vec3; 3]]) -> [Vec3; 2] {
    let widen = |[low, high]: [Vec3; 2], corner: &Vec3| [low.min(*corner), high.max(*corner)];
    triangles.as_flattened().iter().fold([Vec3::INFINITY, Vec3::NEG_INFINITY], widen)
}

fn distance_to_box(point: DVec3, [low, high]: [Vec3; 2]) -> f64 {
    point.distance(point.clamp(low.as_dvec3(), high.as_dvec3()))
}

fn distance_to_triangle(point: DVec3, [a, b, c]: [DVec3; 3]) -> f64 {
    let (normal, edges) = ((b - a).cross(c - a), [(a, b - a), (b, c - b), (c, a - c)]);
    if edges.iter().all(|&(start, edge)| edge.cross(point - start).dot(normal) > 0.0) {
        return (point - a).dot(normal).abs() / normal.length();
    }
    let to_edge = |(start, edge): (DVec3, DVec3)| {
        let along = (point - start).dot(edge) / edge.length_squared().max(1e-100);
        point.distance_squared(start + edge * along.clamp(0.0, 1.0))
    };
    edges.into_iter().map(to_edge).fold(f64::INFINITY, f64::min).sqrt()
}
