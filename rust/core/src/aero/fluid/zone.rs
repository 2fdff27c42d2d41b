//! Wind zones: thermals, updraughts and local gusts.

use std::f64::consts::TAU;

use glam::{DAffine3, DVec3};

use crate::aero::{SIZE, SPEED};
use crate::math::smooth_step;
use crate::{Limits, OutOfRange};

/// A thermal's ring of sinking air ends at this many radii.
const THERMAL_REACH: f64 = 2.5;

/// How the air moves in a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WindZoneKind {
    /// Rising fastest in the middle, not at all at the radius, and sinking gently round that.
    Thermal,
    /// Rising evenly.
    Updraught,
    /// Blowing forward evenly.
    Gust,
}

/// The settings of an upright cylinder of moving air, unchecked.
///
/// Its origin is the middle of its base. Up is +Y, and forward is −Z.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WindZone {
    /// How its air moves.
    pub kind: WindZoneKind,
    /// The air's greatest speed.
    pub speed: f64,
    /// The radius of the cylinder.
    pub radius: f64,
    /// The height of the cylinder.
    pub height: f64,
    /// The share of the radius and of the height over which it fades, at its side and top.
    pub softness: f64,
    /// The period with which its speed pulses, in seconds. 0 means steady.
    pub period: f64,
}

impl WindZone {
    /// A thermal that a sailplane can circle in, in a world that has this many units to the metre.
    pub fn thermal(units_per_meter: f64) -> Self {
        Self {
            kind: WindZoneKind::Thermal,
            speed: 4.0 * units_per_meter,
            radius: 100.0 * units_per_meter,
            height: 1000.0 * units_per_meter,
            softness: 0.25,
            period: 0.0,
        }
    }

    /// Refuses the first setting that is out of range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        SPEED.check("speed", self.speed)?;
        SIZE.check("radius", self.radius)?;
        SIZE.check("height", self.height)?;
        Limits::between(0.0, 1.0).check("softness", self.softness)?;
        Limits::PERIOD.or_zero().check("period", self.period).map(drop)
    }

    /// What it adds to the air's velocity at `point`, when it has this `pose` at `time`.
    pub fn velocity_at(&self, pose: DAffine3, time: f64, point: DVec3) -> DVec3 {
        PlacedZone::new(*self, pose, time).map_or(DVec3::ZERO, |zone| zone.at(point))
    }

    /// The distance from its axis within which it moves the air.
    fn reach(&self) -> f64 {
        self.radius * if self.kind == WindZoneKind::Thermal { THERMAL_REACH } else { 1.0 }
    }
}

/// A zone at one moment.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlacedZone {
    zone: WindZone,
    to_local: DAffine3,
    /// An upper bound on the zone's local units per world unit.
    shrinkage: f64,
    velocity: DVec3,
}

impl PlacedZone {
    /// The zone with this `pose` at `time`. `None` if the pose has a scale of zero.
    pub fn new(zone: WindZone, pose: DAffine3, time: f64) -> Option<Self> {
        let to_local = Some(pose.inverse()).filter(DAffine3::is_finite)?;
        let direction = if zone.kind == WindZoneKind::Gust { -pose.z_axis } else { pose.y_axis };
        let pulse = if zone.period > 0.0 {
            0.5 - 0.5 * libm::cos(TAU * (time / zone.period).fract())
        } else {
            1.0
        };
        Some(Self {
            zone,
            to_local,
            shrinkage: to_local
                .matrix3
                .to_cols_array()
                .iter()
                .map(|it| it * it)
                .sum::<f64>()
                .sqrt(),
            velocity: direction.try_normalize()? * (zone.speed * pulse),
        })
    }

    /// Whether it may move the air within `distance` of `point`.
    #[inline]
    pub fn is_near(&self, point: DVec3, distance: f64) -> bool {
        let (local, margin) = (self.to_local.transform_point3(point), distance * self.shrinkage);
        (-margin..self.zone.height + margin).contains(&local.y)
            && local.with_y(0.0).length_squared() < (self.zone.reach() + margin).powi(2)
    }

    #[inline]
    pub fn at(&self, point: DVec3) -> DVec3 {
        if !self.is_near(point, 0.0) {
            return DVec3::ZERO;
        }
        let (zone, local) = (&self.zone, self.to_local.transform_point3(point));
        let fade = |share: f64| smooth_step((1.0 - share) / zone.softness.max(1e-9));
        let out = local.with_y(0.0).length() / zone.radius;
        let profile = match zone.kind {
            // Gedeon's profile, in which as much air sinks as rises.
            WindZoneKind::Thermal => {
                (1.0 - out * out) * libm::exp(-out * out) * smooth_step((THERMAL_REACH - out) * 2.0)
            }
            _ => fade(out),
        };
        self.velocity * (profile * fade(local.y / zone.height))
    }
}
