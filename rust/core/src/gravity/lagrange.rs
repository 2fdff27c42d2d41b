//! The five places that keep station with an orbiting body under Newton's law.

use std::f64::consts::FRAC_PI_3;

use glam::DVec3;

use super::Snapshot;
use crate::math::bisect;
use crate::rotation;

impl Snapshot {
    /// L1 to L5 of `body` and its parent, as if nothing else pulled. L4 leads, and L5 trails.
    pub fn lagrange_points(&self, body: usize) -> Option<[DVec3; 5]> {
        let (system, parent) = (self.system(), self.system().parent(body)?);
        let (centre, own) = (self.motions()[parent], self.motions()[body]);
        let offset = own.position - centre.position;
        let normal =
            offset.cross(own.velocity - centre.velocity).normalize_or(system.plane().normal());
        let share = system.body(body).gm()
            / (system.body(body).gm() + system.body(parent).gm()).max(1e-100);
        // Along the line, with the parent at 0 and the body at 1.
        let is_outward = |x: f64| {
            x - share
                > (1.0 - share) * x / x.abs().powi(3) + share * (x - 1.0) / (x - 1.0).abs().powi(3)
        };
        let [l1, l2, l3] = [(0.0, 1.0), (1.0, 3.0), (-2.0, 0.0)]
            .map(|(low, high)| offset * bisect(low, high, is_outward));
        let [l4, l5] = [FRAC_PI_3, -FRAC_PI_3].map(|angle| rotation::about(normal, angle) * offset);
        Some([l1, l2, l3, l4, l5].map(|point| centre.position + point))
    }
}
