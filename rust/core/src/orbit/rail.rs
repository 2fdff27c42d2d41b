//! One ellipse, and the motion along it.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

use super::{Motion, Plane, kepler};
use crate::lanes::*;
use crate::rotation;
use crate::{Limits, OutOfRange};

pub(crate) const ECCENTRICITY: Limits = Limits::between(0.0, 0.99);

/// The numbers that describe an orbit, unchecked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Elements {
    /// Half the long axis of the ellipse.
    pub semi_major_axis: f64,
    /// The time of one orbit. With infinity, nothing moves.
    pub period: f64,
    /// The eccentricity, from 0 for a circle to 0.99.
    pub eccentricity: f64,
    /// The mean anomaly at time zero, counted from periapsis in the direction of motion.
    pub phase: f64,
    /// The angle from the ascending node to periapsis.
    pub periapsis_angle: f64,
    /// The tilt out of the reference plane.
    pub inclination: f64,
    /// The angle from +X to the line that the orbit is tilted about.
    pub ascending_node: f64,
    /// Whether the ellipse is run the other way.
    pub reversed: bool,
}

impl Elements {
    /// A circle in the reference plane that starts at +X.
    pub fn circle(radius: f64, period: f64) -> Self {
        Self {
            semi_major_axis: radius,
            period,
            eccentricity: 0.0,
            phase: 0.0,
            periapsis_angle: 0.0,
            inclination: 0.0,
            ascending_node: 0.0,
            reversed: false,
        }
    }

    /// The semi-major axis and mean anomaly with which an orbit of this shape and tilt passes
    /// through `offset`. An offset outside the orbit's plane keeps its distance and bearing.
    pub fn fit_through(&self, plane: Plane, offset: DVec3) -> (f64, f64) {
        let (periapsis, ahead) = self.axes(plane);
        let true_anomaly = libm::atan2(offset.dot(ahead), offset.dot(periapsis));
        let e = self.eccentricity;
        let semi_major_axis = offset.length() * (1.0 + e * libm::cos(true_anomaly)) / (1.0 - e * e);
        (semi_major_axis, kepler::mean_anomaly(true_anomaly, e))
    }

    /// The rotation that takes the reference plane to the orbit's, and +X to periapsis.
    fn attitude(&self, plane: Plane) -> DQuat {
        plane.turn(self.ascending_node)
            * rotation::about(DVec3::X, self.inclination)
            * plane.turn(self.periapsis_angle)
    }

    /// Unit vectors toward periapsis, and along the motion there.
    fn axes(&self, plane: Plane) -> (DVec3, DVec3) {
        let attitude = self.attitude(plane);
        (attitude * DVec3::X, attitude * plane.normal().cross(DVec3::X) * self.direction())
    }

    fn direction(&self) -> f64 {
        if self.reversed { -1.0 } else { 1.0 }
    }
}

/// A checked orbit round the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    plane: Plane,
    elements: Elements,
    toward_periapsis: DVec3,
    /// The direction of motion at periapsis, scaled by the ratio of the minor axis to the major.
    sideways: DVec3,
    turns_per_second: f64,
}

impl Orbit {
    /// Checks `elements`, and lays the orbit out against `plane`.
    pub fn new(plane: Plane, elements: Elements) -> Result<Self, OutOfRange> {
        Limits::LENGTH.check("semi_major_axis", elements.semi_major_axis)?;
        Limits::PERIOD.or_infinity().check("period", elements.period)?;
        let e = ECCENTRICITY.check("eccentricity", elements.eccentricity)?;
        Limits::ANGLE.check("phase", elements.phase)?;
        Limits::ANGLE.check("periapsis_angle", elements.periapsis_angle)?;
        Limits::ANGLE.check("inclination", elements.inclination)?;
        Limits::ANGLE.check("ascending_node", elements.ascending_node)?;
        let (toward_periapsis, ahead) = elements.axes(plane);
        let sideways = ahead * (1.0 - e * e).sqrt();
        let turns_per_second = elements.period.recip();
        Ok(Self { plane, elements, toward_periapsis, sideways, turns_per_second })
    }

    /// The elements that it was made from.
    pub fn elements(&self) -> &Elements {
        &self.elements
    }

    /// The time of one orbit.
    pub fn period(&self) -> f64 {
        self.elements.period
    }

    /// The least distance from the focus.
    pub fn periapsis(&self) -> f64 {
        self.elements.semi_major_axis * (1.0 - self.elements.eccentricity)
    }

    /// The greatest distance from the focus.
    pub fn apoapsis(&self) -> f64 {
        self.elements.semi_major_axis * (1.0 + self.elements.eccentricity)
    }

    /// The unit vector that the motion turns about, by the right-hand rule.
    pub fn normal(&self) -> DVec3 {
        self.toward_periapsis.cross(self.sideways).normalize()
    }

    /// The motion relative to the focus at `time`.
    pub fn motion_at(&self, time: f64) -> Motion {
        let mut motion = [Motion::default()];
        in_lanes!(simd => Self::motions_at(simd, &[Some(*self)], time, &mut motion));
        motion[0]
    }

    /// [`Self::motion_at`] for up to `LANES` orbits at once. Where there is none, nothing moves.
    #[inline(always)]
    pub(crate) fn motions_at<S: Simd>(
        simd: S,
        orbits: &[Option<Self>],
        time: f64,
        motions: &mut [Motion],
    ) {
        let [mut mean, mut eccentricity] = [[0.0; LANES]; 2];
        for (lane, orbit) in orbits.iter().enumerate() {
            if let Some(orbit) = orbit {
                (mean[lane], eccentricity[lane]) =
                    (orbit.mean_anomaly_at(time), orbit.elements.eccentricity);
            }
        }
        let (sin, cos) =
            kepler::eccentric_sin_cos(mean.simd_into(simd), eccentricity.simd_into(simd));
        for (lane, (orbit, motion)) in orbits.iter().zip(motions).enumerate() {
            *motion = match orbit {
                Some(orbit) => orbit.motion_at_anomaly(sin[lane], cos[lane]),
                None => Motion::default(),
            };
        }
    }

    #[inline(always)]
    fn mean_anomaly_at(&self, time: f64) -> f64 {
        let turns = time * self.turns_per_second + self.elements.phase * TAU.recip();
        TAU * (turns - turns.round_ties_even())
    }

    #[inline(always)]
    fn motion_at_anomaly(&self, sin: f64, cos: f64) -> Motion {
        let Elements { semi_major_axis, eccentricity, .. } = self.elements;
        let nearness = (1.0 - eccentricity * cos).recip();
        let rate = TAU * self.turns_per_second * nearness;
        let along =
            |x: f64, y: f64| (self.toward_periapsis * x + self.sideways * y) * semi_major_axis;
        let position = along(cos - eccentricity, sin);
        Motion {
            position,
            velocity: along(-sin, cos) * rate,
            acceleration: position * (-rate * rate * nearness),
        }
    }

    /// The orientation and angular velocity of a tidally locked body with this `motion` on this
    /// orbit. Its −X side always faces the focus.
    pub(crate) fn locked_spin(&self, motion: Motion) -> (DQuat, DVec3) {
        let Motion { position, velocity, .. } = motion;
        let attitude = self.elements.attitude(self.plane);
        let angle = rotation::angle_of(self.plane.project(attitude.inverse() * position));
        (
            attitude * self.plane.turn(angle),
            position.cross(velocity) / position.length_squared().max(1e-100),
        )
    }
}
