//! The exact distance to a convex hull, or to a convex polygon.

use glam::DVec3;
use quickhull::{ConvexHull2d, ConvexTriangleMesh};

use super::{Gap, Primitive, ShapeError};
use crate::Limits;

#[derive(Clone, Debug)]
pub(super) struct Convex {
    /// For each face: its outward normal, and its distance from the origin along that normal.
    faces: Vec<(DVec3, f64)>,
    edges: Vec<[DVec3; 2]>,
    /// How far outside a face a point still counts as on it.
    tolerance: f64,
}

impl Convex {
    pub fn hull(points: &[DVec3]) -> Result<Self, ShapeError> {
        let narrow: Vec<_> = checked(points)?.iter().map(|point| point.as_vec3a()).collect();
        let hull = ConvexTriangleMesh::try_from_points(&narrow, None).or(Err(ShapeError::Flat))?;
        let corner = |index: u32| hull.vertices()[index as usize].as_dvec3();
        let triangles = hull.indices().iter();
        let normals =
            triangles.clone().map(|it| it.map(corner)).map(|[a, b, c]| (b - a).cross(c - a));
        // Each edge is met twice, once from either end.
        let edges =
            triangles.flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).filter(|[a, b]| a < b);
        Self::new(normals, edges.map(|edge| edge.map(corner)).collect())
    }

    pub fn polygon(points: &[DVec3]) -> Result<Self, ShapeError> {
        let narrow: Vec<_> = checked(points)?.iter().map(|it| it.truncate().as_vec2()).collect();
        let hull = ConvexHull2d::from_points(&narrow);
        let corners = hull.vertices().iter().map(|corner| corner.as_dvec2().extend(0.0));
        let next = corners.clone().cycle().skip(1);
        let edges: Vec<_> = corners.zip(next).map(<[DVec3; 2]>::from).collect();
        Self::new(edges.clone().into_iter().map(|[from, to]| (to - from).cross(DVec3::Z)), edges)
    }

    /// Each face is put against the furthest corner, so the hull's rounding cuts nothing off.
    fn new(
        normals: impl Iterator<Item = DVec3>,
        edges: Vec<[DVec3; 2]>,
    ) -> Result<Self, ShapeError> {
        let mut faces: Vec<(DVec3, f64)> = Vec::new();
        for normal in normals.filter_map(DVec3::try_normalize) {
            // A flat side comes as several triangles.
            if faces.iter().all(|face| !face.0.abs_diff_eq(normal, 1e-6)) {
                faces.push((normal, support(&edges, normal)));
            }
        }
        let mut convex = Self { faces, edges, tolerance: 0.0 };
        convex.tolerance = 1e-9 * convex.half_size().length();
        let is_solid = convex.faces.len() >= 3 && convex.thickness() > convex.tolerance;
        is_solid.then_some(convex).ok_or(ShapeError::Flat)
    }

    pub fn gap(&self, point: DVec3, blend: f64) -> Gap {
        let face = self.highest_face(point);
        if face.distance * blend < -self.tolerance {
            return face.blended(blend, self.gaps(point));
        }
        let foot = point - face.normal * face.distance;
        if face.distance <= self.tolerance || self.highest_face(foot).distance <= self.tolerance {
            return face;
        }
        let ways = self.edges.iter().map(|&[from, to]| {
            let share = (point - from).dot(to - from) / from.distance_squared(to);
            point - from.lerp(to, share.clamp(0.0, 1.0))
        });
        let way = ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let (normal, distance) = way.unwrap_or_default().normalize_and_length();
        Gap { distance, normal }
    }

    pub fn half_size(&self) -> DVec3 {
        self.edges.as_flattened().iter().fold(DVec3::ZERO, |most, corner| most.max(corner.abs()))
    }

    pub fn thickness(&self) -> f64 {
        let across = |&(normal, offset): &(DVec3, f64)| offset + support(&self.edges, -normal);
        self.faces.iter().map(across).fold(f64::INFINITY, f64::min)
    }

    /// The signed distance from `point` to the plane of each face.
    fn gaps(&self, point: DVec3) -> impl Iterator<Item = Gap> + Clone {
        let gap = move |&(normal, offset): &(DVec3, f64)| Gap {
            distance: normal.dot(point) - offset,
            normal,
        };
        self.faces.iter().map(gap)
    }

    fn highest_face(&self, point: DVec3) -> Gap {
        let lowest = Gap { distance: f64::NEG_INFINITY, normal: DVec3::X };
        self.gaps(point).fold(lowest, |a, b| if b.distance > a.distance { b } else { a })
    }
}

fn support(edges: &[[DVec3; 2]], direction: DVec3) -> f64 {
    edges.as_flattened().iter().map(|corner| corner.dot(direction)).fold(f64::MIN, f64::max)
}

fn checked(points: &[DVec3]) -> Result<&[DVec3], ShapeError> {
    match points.len() {
        ..3 => return Err(ShapeError::Flat),
        3..=Primitive::MAX_POINTS => {}
        _ => return Err(ShapeError::TooManyPoints),
    }
    for &point in points {
        Limits::between(-1e9, 1e9).check_each("a point of it", point)?;
    }
    Ok(points)
}
