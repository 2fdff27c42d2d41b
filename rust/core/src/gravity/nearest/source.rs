//! What the cozy law reads of a body.

use glam::DVec3;

use crate::gravity::Body;
use crate::lanes::*;

/// Heights are kept above this fraction of the radius, so that any two have a ratio.
const LEAST_HEIGHT: f64 = 1e-9;

/// One body, in one cache line and so in one load.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Source {
    pub centre: DVec3,
    pub radius: f64,
    pub reach: f64,
    /// One over the width of the fade.
    pub fade_per_unit: f64,
    pub surface_gravity: f64,
    pub falloff: f64,
}

impl Source {
    pub fn new(body: &Body, reach: f64) -> Self {
        let fade_width = if reach.is_finite() { reach * (1.0 - body.influence_fade) } else { 1.0 };
        let Body { radius, surface_gravity, falloff, .. } = *body;
        let fade_per_unit = fade_width.recip();
        Self { centre: DVec3::ZERO, radius, reach, fade_per_unit, surface_gravity, falloff }
    }

    /// A body with no influence, to fill unused lanes.
    pub fn padding() -> Self {
        Self { reach: 0.0, ..Self::new(&Body::new(1.0, 0.0), 1.0) }
    }

    #[inline(always)]
    fn record(&self) -> [f64; LANES] {
        let DVec3 { x, y, z } = self.centre;
        [x, y, z, self.radius, self.reach, self.fade_per_unit, self.surface_gravity, self.falloff]
    }
}

/// A [`Source`] in each lane.
pub(super) struct WideSource<S: Simd> {
    pub centre: WideVec<S>,
    pub radius: Wide<S>,
    reach: Wide<S>,
    fade_per_unit: Wide<S>,
    pub surface_gravity: Wide<S>,
    pub falloff: Wide<S>,
}

impl<S: Simd> WideSource<S> {
    #[inline(always)]
    pub fn gather(simd: S, sources: &[Source], bodies: &[usize; LANES]) -> Self {
        let mut records = [Wide::splat(simd, 0.0); LANES];
        for lane in 0..LANES {
            records[lane] = sources[bodies[lane]].record().simd_into(simd);
        }
        Self::of(transpose(records))
    }

    #[inline(always)]
    pub fn splat(simd: S, source: &Source) -> Self {
        let (record, mut fields) = (source.record(), [Wide::splat(simd, 0.0); LANES]);
        for field in 0..LANES {
            fields[field] = Wide::splat(simd, record[field]);
        }
        Self::of(fields)
    }

    #[inline(always)]
    fn of(
        [x, y, z, radius, reach, fade_per_unit, surface_gravity, falloff]: [Wide<S>; LANES],
    ) -> Self {
        Self { centre: WideVec { x, y, z }, radius, reach, fade_per_unit, surface_gravity, falloff }
    }

    #[inline(always)]
    pub fn height(&self, distance: Wide<S>) -> Wide<S> {
        (distance - self.radius).max(self.radius * LEAST_HEIGHT)
    }

    /// The position of `distance` in the fade: 0 at the edge of the influence, and 1 or more at
    /// full strength.
    #[inline(always)]
    pub fn depth(&self, distance: Wide<S>) -> Wide<S> {
        (self.reach - distance) * self.fade_per_unit
    }
}
