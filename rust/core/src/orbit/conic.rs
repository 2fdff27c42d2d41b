//! The conic that a body would fly under one fixed mass, from where it is.

use std::f64::consts::{PI, TAU};

use glam::DVec3;

use super::{Motion, Plane};

/// A position and velocity relative to a point mass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conic {
    /// The gravitational parameter of the point mass.
    pub gm: f64,
    /// The position relative to the point mass.
    pub offset: DVec3,
    /// The velocity relative to the point mass.
    pub velocity: DVec3,
}

/// The orbital elements of a [`Conic`], with angles as [`Elements`](super::Elements) has them.
///
/// No field is NaN. An undefined angle, such as the periapsis of a circle, is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct OsculatingElements {
    /// Half the long axis. Negative for a hyperbola, and infinite for a parabola.
    pub semi_major_axis: f64,
    /// The eccentricity: 1 or more for a path that escapes, and 1 for one straight up or down.
    pub eccentricity: f64,
    /// The least distance.
    pub periapsis: f64,
    /// The greatest distance; infinite for a path that escapes.
    pub apoapsis: f64,
    /// The time of one orbit. Infinite for a path that escapes.
    pub period: f64,
    /// The tilt from the reference plane. Above a quarter turn, the orbit is retrograde.
    pub inclination: f64,
    /// The angle from +X to where the orbit rises through the reference plane.
    pub ascending_node: f64,
    /// The angle from the ascending node to the periapsis.
    pub periapsis_angle: f64,
    /// The angle from the periapsis to the current position.
    pub true_anomaly: f64,
}

impl Conic {
    /// Its elements against `plane`.
    pub fn osculating(&self, plane: Plane) -> OsculatingElements {
        let (gm, momentum) = (self.gm.max(1e-100), self.offset.cross(self.velocity));
        let pointer = self.velocity.cross(momentum) / gm - self.offset.normalize_or_zero();
        let (eccentricity, axis) = (pointer.length(), self.inverse_axis().recip());
        let periapsis = momentum.length_squared() / (gm * (1.0 + eccentricity));
        let normal = momentum.normalize_or(plane.normal());
        let rising = plane.normal().cross(normal);
        let node = if rising.length() > 1e-9 { rising.normalize() } else { DVec3::X };
        let lowest = if eccentricity > 1e-9 { pointer } else { node };
        let angle = |from: DVec3, to: DVec3, about: DVec3| {
            libm::atan2(from.cross(to).dot(about), from.dot(to))
        };
        let if_bound = |value: f64| if axis >= 0.0 { value } else { f64::INFINITY };
        OsculatingElements {
            semi_major_axis: axis,
            eccentricity,
            periapsis,
            apoapsis: if_bound(2.0 * axis - periapsis),
            period: if_bound(TAU * (axis.powi(3) / gm).sqrt()),
            inclination: libm::atan2(rising.length(), plane.normal().dot(normal)),
            ascending_node: angle(DVec3::X, node, plane.normal()),
            periapsis_angle: angle(node, lowest, normal),
            true_anomaly: angle(lowest, self.offset, normal),
        }
    }

    /// The same ellipse, `time` later. None for a path that escapes.
    pub fn after(&self, time: f64) -> Option<Self> {
        let axis =
            Some(self.inverse_axis().recip()).filter(|axis| *axis > 0.0 && axis.is_finite())?;
        let (distance, rate) = (self.offset.length(), (self.gm / axis.powi(3)).sqrt());
        let (e_cos, e_sin) =
            (1.0 - distance / axis, self.offset.dot(self.velocity) / (rate * axis * axis));
        // Kepler's equation by Newton's method, from a start at which it never fails.
        let (start, eccentricity) = (libm::atan2(e_sin, e_cos), libm::hypot(e_cos, e_sin));
        let mean = (start - e_sin + rate * time).rem_euclid(TAU);
        let mut anomaly = if eccentricity < 0.5 { mean } else { PI };
        for _ in 0..60 {
            let (sin, cos) = libm::sincos(anomaly);
            let correction = (anomaly - eccentricity * sin - mean) / (1.0 - eccentricity * cos);
            anomaly -= correction;
            if correction.abs() < 1e-9 {
                break;
            }
        }
        let (sin, cos) = libm::sincos(anomaly - start);
        let offset = self.offset * (1.0 - axis / distance * (1.0 - cos))
            + self.velocity * ((distance / axis * sin + e_sin * (1.0 - cos)) / rate);
        let nearness = axis / offset.length();
        let velocity = self.offset * (-rate * axis / distance * nearness * sin)
            + self.velocity * (1.0 - nearness * (1.0 - cos));
        (offset + velocity).is_finite().then_some(Self { offset, velocity, ..*self })
    }

    /// The time of one lap. It is NaN for a path that escapes.
    pub(crate) fn period(&self) -> f64 {
        TAU / (self.gm * self.inverse_axis().powi(3)).sqrt()
    }

    pub(crate) fn motion(&self) -> Motion {
        let acceleration = self.offset * (-self.gm / self.offset.length().powi(3));
        Motion { position: self.offset, velocity: self.velocity, acceleration }
    }

    fn inverse_axis(&self) -> f64 {
        2.0 / self.offset.length().max(1e-100)
            - self.velocity.length_squared() / self.gm.max(1e-100)
    }
}
