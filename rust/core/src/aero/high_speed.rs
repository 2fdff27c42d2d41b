//! What changes near and beyond the speed of sound.

use glam::{DMat3, DVec3};

use super::lift_slope::helmbold;
use crate::math::{interpolate, smooth_step};

/// The drag coefficient that is added at each Mach number, for a body that has 0.12, 0.47 or 1.05
/// at low speed. The first two follow the ballistic tables of the G7 projectile and of a sphere.
/// The last nears the pressure behind a normal shock.
const DRAG_RISE: [(f64, DVec3); 8] = [
    (0.3, DVec3::ZERO),
    (0.6, DVec3::new(0.0, 0.08, 0.08)),
    (0.8, DVec3::new(0.004, 0.195, 0.17)),
    (0.9, DVec3::new(0.03, 0.27, 0.22)),
    (1.0, DVec3::new(0.26, 0.348, 0.3)),
    (1.2, DVec3::new(0.268, 0.485, 0.45)),
    (2.0, DVec3::new(0.178, 0.535, 0.58)),
    (3.0, DVec3::new(0.122, 0.495, 0.62)),
];

/// Between these Mach numbers, a wing passes from the subsonic law to the supersonic one.
const TRANSONIC: [f64; 2] = [0.7, 1.2];

/// Ackeret's wave drag, times `√(M² − 1)`, of a biconvex section that is 6 % thick.
const THICKNESS_DRAG: f64 = 16.0 / 3.0 * 0.06 * 0.06;

/// The factor on the `drag` tensor of a hull that has this tensor of `area`, at this `velocity`.
/// A `speed_of_sound` of 0 stands for a fluid that is not compressible.
#[inline]
pub(super) fn drag_factor(drag: &DMat3, area: &DMat3, velocity: DVec3, speed_of_sound: f64) -> f64 {
    if speed_of_sound == 0.0 {
        return 1.0;
    }
    let coefficient = velocity.dot(*drag * velocity) / (velocity.dot(*area * velocity) + 1e-100);
    let added = interpolate(&DRAG_RISE, velocity.length() / speed_of_sound);
    // A body that is sleeker still adds less, as one that has no drag must add none.
    1.0 + interpolate(&[(0.12, added.x), (0.47, added.y), (1.05, added.z)], coefficient)
        / coefficient.max(0.12)
}

/// Sutton and Graves's heat flux at a nose, in W/m². All are in SI units.
pub(super) fn heat_flux(density: f64, speed: f64, nose_radius: f64) -> f64 {
    1.7623e-4 * (density / nose_radius).sqrt() * speed * speed * speed
}

/// What a Mach number does to a wing's attached flow.
#[derive(Clone, Copy, Debug)]
pub(super) struct MachEffect {
    /// The factor on its lift.
    pub lift: f64,
    /// From 0 to 1. Supersonic lift acts at half the chord, and leans back by the angle of attack.
    pub supersonic: f64,
    /// The drag coefficient that is added with no lift.
    pub wave_drag: f64,
}

impl MachEffect {
    /// For a wing of this `aspect_ratio`, whose lift slope at low speed is `slope`.
    pub fn of(mach: f64, aspect_ratio: f64, slope: f64) -> Self {
        let [low, high] = TRANSONIC;
        let subsonic =
            |mach: f64| helmbold(std::f64::consts::TAU / (1.0 - mach * mach).sqrt(), aspect_ratio);
        let root = (mach.max(high).powi(2) - 1.0).sqrt();
        // Ackeret's slope, less what the cones from the tips take.
        let beyond = 4.0 / root * (1.0 - 0.5 / (aspect_ratio * root).max(1.0));
        let (supersonic, below) =
            (smooth_step((mach - low) / (high - low)), subsonic(mach.min(low)) / subsonic(0.0));
        Self {
            lift: below + ((beyond / slope).min(below) - below) * supersonic,
            supersonic,
            wave_drag: THICKNESS_DRAG / root * supersonic,
        }
    }
}
