//! Where calm water meets a floating body.

use std::f64::consts::TAU;

use glam::DVec3;

use super::{Hull, Solid, WaterSurface};
use crate::lanes::*;
use crate::rotation;

/// Enough halvings to find the level to a billionth of the hulls' height.
const HALVINGS: usize = 30;
const PIECES_OF_AN_ELLIPSE: u32 = 48;

/// The waterline of a body that is held upright in calm water. Points are in the body's axes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waterline {
    /// The line segments in which the surface cuts its solids, in no order.
    pub pieces: Vec<[DVec3; 2]>,
    /// The centroid of the water that it displaces.
    pub centre_of_buoyancy: DVec3,
    /// The depth of its lowest point below the surface.
    pub draught: f64,
}

impl Waterline {
    /// The waterline at which `hulls` displace this `volume`, with the unit vector `up` out of the
    /// water. `None` if they are too small for that, and sink.
    pub fn of(hulls: &[Hull], up: DVec3, volume: f64) -> Option<Self> {
        let solids = || {
            let buoyant = hulls.iter().filter(|hull| hull.displacement > 0.0);
            buoyant.flat_map(|hull| hull.pieces.iter().map(|it| (&it.solid, hull.displacement)))
        };
        let surface = |solid: &Solid, level: f64| WaterSurface {
            normal: up,
            depth: level - solid.centroid().dot(up),
        };
        let displaced = |level: f64| {
            solids().fold((0.0, DVec3::ZERO, 0.0), |(sum, moment, draught), (solid, share)| {
                let wet =
                    in_lanes!(simd => solid.immerse(simd, surface(solid, level), solid.volume()));
                let (part, at) = (wet.volume * share, solid.centroid() + wet.centroid);
                (sum + part, moment + at * part, wet.draught.max(draught))
            })
        };
        let edge = |side: DVec3| {
            solids().map(|(it, _)| it.centroid().dot(side) + it.reach_along(side)).reduce(f64::max)
        };
        let (mut low, mut high) = (-edge(-up)?, edge(up)?);
        if volume <= 0.0 || volume >= hulls.iter().map(Hull::displaced_volume).sum() {
            return None;
        }
        for _ in 0..HALVINGS {
            let middle = low.midpoint(high);
            *(if displaced(middle).0 < volume { &mut low } else { &mut high }) = middle;
        }
        let (sum, moment, draught) = displaced(high);
        let pieces = solids().flat_map(|(solid, _)| cut(solid, surface(solid, high))).collect();
        Some(Self { pieces, centre_of_buoyancy: moment / sum, draught })
    }
}

fn cut(solid: &Solid, WaterSurface { normal, depth }: WaterSurface) -> Vec<[DVec3; 2]> {
    let (normal, stretch) = solid.pose.matrix3.mul_transpose_vec3(normal).normalize_and_length();
    let (level, place) = (depth / stretch, |point| solid.pose.transform_point3(point));
    let Some(mesh) = &solid.mesh else {
        let radius = (1.0 - level * level).sqrt();
        let corner = |step: u32| {
            let turn = TAU * f64::from(step) / f64::from(PIECES_OF_AN_ELLIPSE);
            place(
                normal * level
                    + rotation::about(normal, turn) * normal.any_orthonormal_vector() * radius,
            )
        };
        let pieces = (0..PIECES_OF_AN_ELLIPSE).map(|step| [corner(step), corner(step + 1)]);
        return pieces.filter(|_| radius > 0.0).collect();
    };
    let crossing = |[from, to]: [DVec3; 2]| {
        let [early, late] = [from, to].map(|it| it.dot(normal) - level);
        ((early < 0.0) != (late < 0.0)).then(|| place(from.lerp(to, early / (early - late))))
    };
    let piece = |[a, b, c]: [DVec3; 3]| {
        let mut ends = [[a, b], [b, c], [c, a]].into_iter().filter_map(crossing);
        Some([ends.next()?, ends.next()?])
    };
    mesh.triangles().filter_map(piece).collect()
}
