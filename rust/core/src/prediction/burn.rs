//! A planned change of velocity.

use glam::DVec3;

use crate::orbit::Plane;

/// An impulse, in the axes of the ship's motion round its dominant body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Burn {
    /// The time of the burn, on the system's clock.
    pub time: f64,
    /// The change of velocity along the motion.
    pub prograde: f64,
    /// The change of velocity along the orbit's normal, by the right-hand rule.
    pub normal: f64,
    /// The change of velocity across the motion, away from the body.
    pub radial: f64,
}

impl Burn {
    /// The burn at `time` that makes this `change`: the inverse of [`Self::change`].
    pub fn of_change(
        time: f64,
        plane: Plane,
        offset: DVec3,
        velocity: DVec3,
        change: DVec3,
    ) -> Self {
        let [prograde, normal, radial] = DVec3::AXES
            .map(|axis| Self::along(time, axis).change(plane, offset, velocity).dot(change));
        Self { time, prograde, normal, radial }
    }

    /// The burn at `time` whose prograde, normal and radial parts are those of `parts`.
    pub fn along(time: f64, parts: DVec3) -> Self {
        Self { time, prograde: parts.x, normal: parts.y, radial: parts.z }
    }

    /// Its prograde, normal and radial parts.
    pub fn parts(&self) -> DVec3 {
        DVec3::new(self.prograde, self.normal, self.radial)
    }

    /// The change for a ship at `offset` from its body, with `velocity` relative to it.
    ///
    /// At rest, prograde is the way that orbits run in `plane`.
    pub fn change(&self, plane: Plane, offset: DVec3, velocity: DVec3) -> DVec3 {
        let prograde = velocity.normalize_or(plane.normal().cross(offset).normalize_or(DVec3::X));
        let upright = plane.normal().reject_from_normalized(prograde).normalize_or(DVec3::X);
        let normal = offset.cross(prograde).normalize_or(upright);
        prograde * self.prograde + normal * self.normal + prograde.cross(normal) * self.radial
    }
}
