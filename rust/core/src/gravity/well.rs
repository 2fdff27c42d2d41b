//! One body's potential: a power law with a rounded core and a cubic edge.

use serde::{Deserialize, Serialize};

use super::{Body, influence};
use crate::OutOfRange;
use crate::math::bisect;

/// The greatest ratio of initial to mean slope at which the cubic edge stays below zero.
const HUMP_STEEPNESS: f64 = 3.0;
/// The fraction of the range at which a cliff starts, at the earliest.
const CLIFF_START: f64 = 0.98;

/// How a well of finite range returns to zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum WellEdge {
    /// It never repels: a fade that is wide enough to make a hump starts farther out.
    #[default]
    Smooth,
    /// The fade starts where it was asked to. A wide one rises above zero, and repels outside.
    Hump,
    /// The power law holds almost to the end, and then drops off in a narrow, rounded step.
    Cliff,
}

/// A radial potential that is exactly zero beyond its range. Value and slope are continuous.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Well {
    radius: f64,
    surface_gravity: f64,
    falloff: f64,
    core_exponent: f64,
    fade_start: f64,
    range: f64,
    /// How far below zero the potential is where the fade starts.
    fade_depth: f64,
    /// The slope where the fade starts, over the fade's mean slope.
    steepness: f64,
}

/// The constants from which a shader can draw a [`Well`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WellProfile {
    /// The distance at which the power law gives way to the cubic edge. Infinite for an unlimited
    /// well.
    pub fade_start: f64,
    /// The depth of the potential at `fade_start`.
    pub fade_depth: f64,
    /// The slope at `fade_start`, over the edge's mean slope.
    pub steepness: f64,
}

impl Well {
    /// The well of `body` alone, in which automatic influence is unlimited.
    pub fn new(body: &Body) -> Result<Self, OutOfRange> {
        body.validate()?;
        Ok(Self::with_range(body, influence::chosen(body).unwrap_or(f64::INFINITY)))
    }

    /// The well of a valid `body`, out to a `range` beyond its surface.
    pub(super) fn with_range(body: &Body, range: f64) -> Self {
        let mut well = Self {
            radius: body.radius,
            surface_gravity: body.surface_gravity,
            falloff: body.falloff,
            core_exponent: body.core_exponent,
            fade_start: f64::INFINITY,
            range,
            fade_depth: 0.0,
            steepness: 0.0,
        };
        if range.is_finite() {
            let asked = (body.influence_fade * range).max(body.radius);
            let is_smooth = |start| well.steepness_from(start) <= HUMP_STEEPNESS;
            well.fade_start = match body.well_edge {
                WellEdge::Smooth if !is_smooth(asked) => bisect(asked, range, is_smooth),
                WellEdge::Smooth | WellEdge::Hump => asked,
                WellEdge::Cliff => asked.max(CLIFF_START * range),
            };
            well.fade_depth = well.climb(well.fade_start, range);
            well.steepness = well.steepness_from(well.fade_start);
        }
        well
    }

    /// The distance beyond which it is flat; infinite for an unlimited well.
    pub fn range(&self) -> f64 {
        self.range
    }

    /// The constants of its edge.
    pub(crate) fn edge_profile(&self) -> WellProfile {
        let Self { fade_start, fade_depth, steepness, .. } = *self;
        WellProfile { fade_start, fade_depth, steepness }
    }

    /// The potential at `distance` from the centre.
    ///
    /// An unlimited well with a falloff of 1 or less never levels out, so its zero is the surface.
    pub fn potential(&self, distance: f64) -> f64 {
        if distance >= self.range {
            0.0
        } else if distance >= self.fade_start {
            let t = self.fade_fraction(distance);
            -self.fade_depth * (1.0 - t) * (1.0 - t) * (1.0 + (2.0 - self.steepness) * t)
        } else if distance >= self.radius {
            let levels_out = self.range.is_finite() || self.falloff > 1.0;
            -self.climb(distance, if levels_out { self.range } else { self.radius })
        } else {
            let risen = libm::pow(distance / self.radius, self.core_exponent);
            let core_depth = self.surface_gravity * self.radius / self.core_exponent;
            self.potential(self.radius) - core_depth * (1.0 - risen)
        }
    }

    /// The pull toward the centre at `distance`: the slope of the potential.
    pub fn pull(&self, distance: f64) -> f64 {
        if distance >= self.range {
            0.0
        } else if distance >= self.fade_start {
            let (t, m) = (self.fade_fraction(distance), self.steepness);
            self.fade_depth / (self.range - self.fade_start) * (1.0 - t) * (m + (6.0 - 3.0 * m) * t)
        } else if distance >= self.radius {
            self.outer_pull(distance)
        } else {
            self.surface_gravity * power(distance / self.radius, self.core_exponent - 1.0)
        }
    }

    /// Its `gm` and radius, if it is a uniform ball under Newton's law out to any distance.
    #[inline(always)]
    pub(super) fn as_newtonian(&self) -> Option<(f64, f64)> {
        let is_newtonian =
            self.falloff == 2.0 && self.core_exponent == 2.0 && self.range.is_infinite();
        is_newtonian.then_some((self.surface_gravity * self.radius * self.radius, self.radius))
    }

    fn fade_fraction(&self, distance: f64) -> f64 {
        (distance - self.fade_start) / (self.range - self.fade_start)
    }

    fn outer_pull(&self, distance: f64) -> f64 {
        self.surface_gravity * power(self.radius / distance, self.falloff)
    }

    /// The energy to climb `from` one distance `to` another under the power law.
    fn climb(&self, from: f64, to: f64) -> f64 {
        self.outer_pull(from) * from * self.relative_climb(from, to)
    }

    /// [`Self::climb`] in units of the pull at `from` times `from`; smooth through a falloff of 1.
    fn relative_climb(&self, from: f64, to: f64) -> f64 {
        let exponent = self.falloff - 1.0;
        let log_ratio = libm::log1p((to - from).abs() / from.min(to)).copysign(to - from);
        if exponent == 0.0 { log_ratio } else { -libm::expm1(-exponent * log_ratio) / exponent }
    }

    fn steepness_from(&self, start: f64) -> f64 {
        (self.range - start) / (start * self.relative_climb(start, self.range))
    }
}

/// `base` to the power `exponent`, quickly for the exponents that games use.
#[inline(always)]
pub(super) fn power(base: f64, exponent: f64) -> f64 {
    match exponent {
        2.0 => base * base,
        1.0 => base,
        0.0 => 1.0,
        _ => uncommon_power(base, exponent),
    }
}

// Kept out of line, or the compiler calls `powf` before it looks at the exponent.
#[inline(never)]
fn uncommon_power(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}
