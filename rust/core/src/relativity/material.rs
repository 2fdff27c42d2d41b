//! The force of a block, as it is in the block's own rest frame.
//!
//! There a body's velocity changes by this force over γ². Since only quantities of that frame go
//! in, every observer agrees on the outcome.

use glam::DVec3;

use super::Light;
use crate::math::smooth_step;
use crate::{Limits, OutOfRange};

/// Damping adds at most this many times the spring's force, so that it sets in without a jolt.
const DAMPING_ONSET: f64 = 20.0;
/// The rate at which friction ends a slow slide, as a multiple of the spring's angular frequency.
const GRIP: f64 = 4.0;
/// The pull fades over this last share of its range.
const PULL_FADE: f64 = 0.25;

/// How the push grows with the depth δ, for stiffness k and profile depth L.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Profile {
    /// kδ: a spring.
    #[default]
    Linear,
    /// kδ²/L: soft at first, and ever harder.
    Quadratic,
    /// kδL/√(δ² + L²): a spring that levels off at kL.
    Cushion,
}

/// The forces that a block applies to nearby bodies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// The acceleration for each unit of depth, in 1/s².
    pub stiffness: f64,
    /// How the push grows with depth.
    pub profile: Profile,
    /// The depth at which a profile departs from the linear one.
    pub profile_depth: f64,
    /// The damping ratio: 0 is elastic.
    pub damping: f64,
    /// Coulomb's coefficient.
    pub friction: f64,
    /// The acceleration toward the nearest surface.
    pub pull: f64,
    /// How far from the surface the pull ends.
    pub pull_range: f64,
}

impl Material {
    /// An elastic wall, for a world that has this many units to the metre.
    pub fn new(units_per_meter: f64) -> Self {
        Self {
            stiffness: 2500.0,
            profile: Profile::Linear,
            profile_depth: 0.1 * units_per_meter,
            damping: 0.0,
            friction: 0.0,
            pull: 0.0,
            pull_range: f64::INFINITY,
        }
    }

    /// Refuses a setting that is out of range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        Limits::between(1e-3, 1e8).check("stiffness", self.stiffness)?;
        Limits::LENGTH.check("profile_depth", self.profile_depth)?;
        Limits::between(0.0, 10.0).check("damping", self.damping)?;
        Limits::between(0.0, 100.0).check("friction", self.friction)?;
        Limits::between(-1e12, 1e12).check("pull", self.pull)?;
        Limits::LENGTH.or_infinity().check("pull_range", self.pull_range).map(drop)
    }

    /// The work of pressing a body to `depth`. With no damping, this plus c²·ln γ is conserved.
    pub fn energy(&self, depth: f64) -> f64 {
        let (linear, knee) = (self.stiffness * depth * depth, self.profile_depth);
        match self.profile {
            Profile::Linear => linear / 2.0,
            Profile::Quadratic => linear * depth / (3.0 * knee),
            Profile::Cushion => linear * knee / (libm::hypot(depth, knee) + knee),
        }
    }

    /// The greatest head-on speed that it stops within `depth`, with no help from damping.
    pub fn max_stopped_speed(&self, light: Light, depth: f64) -> f64 {
        light.speed * (-libm::expm1(-2.0 * self.energy(depth) * light.inverse_square)).sqrt()
    }

    /// The distance from the surface within which it acts.
    pub(super) fn reach(&self) -> f64 {
        if self.pull == 0.0 { 0.0 } else { self.pull_range }
    }

    #[inline]
    pub(super) fn is_elastic(&self) -> bool {
        self.damping == 0.0 && self.friction == 0.0
    }

    /// The push on a body that is `depth` inside, and moves at `velocity`.
    #[inline(always)]
    pub(super) fn push(&self, depth: f64, normal: DVec3, velocity: DVec3) -> DVec3 {
        let spring = self.spring(depth);
        if self.is_elastic() {
            return normal * spring;
        }
        let (rate, outward) = (self.stiffness.sqrt(), velocity.dot(normal));
        let damper = -2.0 * self.damping * rate * outward;
        let pressure = spring + damper.max(-spring).min(DAMPING_ONSET * spring);
        let grip = (normal * outward - velocity) * (GRIP * rate);
        normal * pressure + grip.clamp_length_max(self.friction * pressure)
    }

    /// The pull on a body at `distance` from the surface.
    #[inline]
    pub(super) fn pull_at(&self, distance: f64) -> f64 {
        self.pull * smooth_step((1.0 - distance / self.pull_range) / PULL_FADE)
    }

    /// The fastest rate per second at which the contact force changes a body's motion at `depth`.
    #[inline]
    pub(super) fn rate(&self, light: Light, depth: f64) -> f64 {
        let hardening = match self.profile {
            Profile::Quadratic => (2.0 * depth / self.profile_depth).max(1.0),
            Profile::Linear | Profile::Cushion => 1.0,
        };
        let rate = (self.stiffness * hardening).sqrt() * self.damping.max(1.0);
        rate.max(self.spring(depth) / light.speed)
    }

    #[inline]
    fn spring(&self, depth: f64) -> f64 {
        let (linear, knee) = (self.stiffness * depth, self.profile_depth);
        match self.profile {
            Profile::Linear => linear,
            Profile::Quadratic => linear * depth / knee,
            Profile::Cushion => linear * knee / (depth * depth + knee * knee).sqrt(),
        }
    }
}
