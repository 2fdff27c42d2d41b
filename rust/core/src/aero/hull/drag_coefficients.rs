//! The drag of simple forms, from handbook values at Reynolds numbers of 1e4 to 1e5.

use std::f64::consts::PI;

use glam::{DVec3, Vec3Swizzles};

use super::solid::{Solid, SolidKind};
use crate::math::interpolate;

pub(in crate::aero) const BALL: f64 = 0.47;
const CUBE: f64 = 1.05;
/// The drag coefficient of a flat face, by the length behind it over its width: a plate, a cube, a
/// rod.
const BLUNT: [(f64, f64); 3] = [(0.0, 1.17), (1.0, CUBE), (2.0, 0.85)];
/// The extra drag coefficient of a narrow face, by its width over its height. An infinite plate has
/// 1.98 in all.
const NARROW: [(f64, f64); 4] = [(0.0, 0.81), (0.05, 0.33), (0.2, 0.03), (1.0, 0.0)];
/// The drag coefficient of a cylinder from the side, by its diameter over its length.
const BROADSIDE: [(f64, f64); 3] = [(0.0, 1.2), (0.2, 0.74), (1.0, 0.63)];
/// The drag coefficient of an ellipsoid, by its length over its width: a disc, a ball, a
/// streamlined body.
const ROUNDED: [(f64, f64); 4] = [(0.0, 1.17), (1.0, BALL), (2.0, 0.15), (4.0, 0.04)];
/// The angular drag of a round solid about its own axis, as a fraction of a flat paddle's.
const SKIN: f64 = 0.02;

/// The drag data of one solid. Each vector has one value for each of the solid's own axes.
pub(super) struct DragCoefficients {
    pub coefficient: DVec3,
    pub area: DVec3,
    /// The torque about the axis, over density and the square of the angular velocity.
    pub angular: DVec3,
}

impl DragCoefficients {
    pub fn of(solid: &Solid) -> Self {
        let (size, scale) = (solid.size(), solid.scale());
        let (one, other) = (size.yzx(), size.zxy());
        let (narrow, wide) = (one.min(other), one.max(other));
        let look_up = |table: &[(f64, f64)], ratio: DVec3| ratio.map(|it| interpolate(table, it));
        let blunt = look_up(&BLUNT, size / narrow) + look_up(&NARROW, narrow / wide);
        let mesh = solid.mesh.as_ref();
        let coefficient = match solid.kind {
            SolidKind::Cuboid => blunt,
            SolidKind::Ellipsoid => look_up(&ROUNDED, size / narrow),
            SolidKind::Cylinder => {
                look_up(&BROADSIDE, DVec3::new(size.z, 0.0, size.x) / size.y).with_y(blunt.y)
            }
            SolidKind::Capsule => {
                DVec3::splat(BALL).lerp(DVec3::new(0.6, 0.3, 0.6), (size.y / size.x - 1.0).min(1.0))
            }
            // Newton's rule gives 1, ⅔ and ½ for a cube, a cylinder and a ball, near enough to theirs.
            SolidKind::Mesh => mesh.map_or(DVec3::ONE, |mesh| mesh.bluntness) * CUBE,
        };
        let area =
            mesh.map_or(DVec3::splat(PI), |mesh| mesh.silhouette) * scale.yzx() * scale.zxy();

        // Each side is a paddle, whose torque grows as the fourth power of its length.
        let paddles = |length: DVec3, area: DVec3| CUBE * area * (length * length * length) / 64.0;
        let angular = paddles(one, area.zxy()) + paddles(other, area.yzx());
        let unroundness = (1.0 - narrow / wide).max(DVec3::splat(SKIN));
        let angular = match solid.kind {
            SolidKind::Cuboid | SolidKind::Mesh => angular,
            SolidKind::Ellipsoid => angular * unroundness * BALL,
            SolidKind::Cylinder | SolidKind::Capsule => {
                angular * coefficient.zxy().with_y(unroundness.y)
            }
        };
        Self { coefficient, area, angular }
    }
}
