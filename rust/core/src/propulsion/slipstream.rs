//! The stream behind a propeller, and its effect on a wing.

use glam::DVec3;

use crate::math::smooth_step;

/// The stream has mixed with the air round it after this many radii.
const LENGTH: f64 = 40.0;

/// A tube of moving fluid. Vectors are global, and in any one unit of length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slipstream {
    /// The propeller's hub.
    pub hub: DVec3,
    /// The propeller's radius.
    pub radius: f64,
    /// The velocity at which the undisturbed fluid passes the hub.
    pub wind: DVec3,
    /// What the propeller adds to that in its disc. Far behind, it adds twice as much.
    pub inflow: DVec3,
}

impl Slipstream {
    /// The added velocity that gives a whole wing the force that it has with only a part in the
    /// stream. The wing reaches `half_span` to each side of its `centre`.
    pub fn velocity_over(&self, centre: DVec3, half_span: DVec3) -> DVec3 {
        let Some(downstream) = (self.wind + self.inflow).try_normalize() else {
            return DVec3::ZERO;
        };
        let behind = (centre - self.hub).dot(downstream) / self.radius;
        let [offset, half] =
            [centre - self.hub, half_span].map(|it| it.reject_from_normalized(downstream));
        let squared = half.length_squared().max(1e-30);
        let nearest = -offset.dot(half) / squared;
        let spare = (0.85 * self.radius).powi(2) - (offset + half * nearest).length_squared();
        if behind <= 0.0 || spare <= 0.0 {
            return DVec3::ZERO;
        }
        let reach = (spare / squared).sqrt();
        let share = ((nearest + reach).min(1.0) - (nearest - reach).max(-1.0)).max(0.0) / 2.0;
        let growth = (1.0 + behind / (1.0 + behind * behind).sqrt())
            * smooth_step(2.0 - 2.0 * behind / LENGTH);
        let added = self.inflow * growth;

        // The wing's mean dynamic pressure is to be that of its two parts.
        let (free, blown) = (self.wind.length(), (self.wind + added).length());
        let mean = (free * free + share * (blown * blown - free * free)).sqrt();
        added * (share * (blown + free) / (mean + free + 1e-30))
    }
}
