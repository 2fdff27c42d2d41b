//! The region round a body in which no other body ever pulls. There the cozy law needs only that
//! body.

use glam::DVec3;

use super::well::power;
use super::{Mode, System};

/// The lower and upper bounds of a distance.
#[derive(Clone, Copy, Default)]
struct DistanceRange(f64, f64);

impl DistanceRange {
    fn gap_to(self, other: Self) -> f64 {
        (self.0 - other.1).max(other.0 - self.1).max(0.0)
    }

    /// The bounds on the length of the sum of two vectors that may point anywhere.
    fn plus(self, other: Self) -> Self {
        Self(self.gap_to(other), self.1 + other.1)
    }
}

impl System {
    /// The distance from `body` within which a ship only ever feels [`Self::isolated_pull`] plus the
    /// body's own acceleration. It is zero where that is not certain.
    pub(crate) fn isolation_radius(&self, body: usize) -> f64 {
        if self.law().mode != Mode::Nearest || (self.history().is_some() && self.len() > 1) {
            return 0.0;
        }
        let (blend, own) = (self.law().blend, self.body(body));
        let lead = (1.0 + blend) / (1.0 - blend).max(1e-12);
        let clear_of = |other: usize| {
            let gap = self.least_distance(body, other);
            let outranked = (gap - self.body(other).radius + lead * own.radius) / (1.0 + lead);
            (gap - self.reach(other)).max(if outranked > own.radius { outranked } else { 0.0 })
        };
        let others = (0..self.len()).filter(|&other| other != body);
        let unfaded = if self.reach(body).is_finite() {
            self.reach(body) * own.influence_fade
        } else {
            f64::INFINITY
        };
        others.map(clear_of).fold(unfaded, f64::min)
    }

    #[inline(always)]
    pub(crate) fn isolated_pull(&self, body: usize, offset: DVec3) -> DVec3 {
        let body = self.body(body);
        let nearness = offset.length().max(body.radius).recip();
        offset * (-body.surface_gravity * power(body.radius * nearness, body.falloff) * nearness)
    }

    fn least_distance(&self, a: usize, b: usize) -> f64 {
        let (mut ends, mut spans) = ([a, b], [DistanceRange::default(); 2]);
        while ends[0] != ends[1] {
            // A parent comes first, so the later of the two is no ancestor of the other.
            let mut side = usize::from(ends[1] > ends[0]);
            if self.parent(ends[side]).is_none() {
                side = 1 - side;
            }
            let Some(parent) = self.parent(ends[side]) else {
                let apart = self.place(ends[0]).distance(self.place(ends[1]));
                return (apart
                    - spans[0].1
                    - spans[1].1
                    - self.binary_displacement(ends[0])
                    - self.binary_displacement(ends[1]))
                .max(0.0);
            };
            let rail = self.rail(ends[side]).map_or(DistanceRange::default(), |it| {
                DistanceRange(it.periapsis(), it.apoapsis())
            });
            spans[side] = spans[side]
                .plus(rail.plus(DistanceRange(0.0, self.binary_displacement(ends[side]))));
            ends[side] = parent;
        }
        spans[0].gap_to(spans[1])
    }
}
