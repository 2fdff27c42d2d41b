//! The velocity that starts a ship on a chosen orbit.

use glam::DVec3;

use super::{Mode, System, Well};

/// A ship's place and true velocity, relative to the body that it is to orbit.
///
/// Orbits are prograde, in the plane through the ship that is nearest to that of the body's rail.
/// They hold for any falloff. `gravity_scale` is the factor by which the ship feels gravity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Launch {
    /// The position relative to the body's centre.
    pub offset: DVec3,
    /// The velocity relative to the body's centre.
    pub velocity: DVec3,
}

impl Launch {
    /// A circle through `offset`. None at the centre, or where the body does not pull inward.
    pub fn circle(system: &System, body: usize, offset: DVec3, gravity_scale: f64) -> Option<Self> {
        let distance = offset.length();
        Self::ellipse(system, body, offset, gravity_scale, distance, distance)
    }

    /// An orbit between two distances from the centre, given in either order.
    ///
    /// A ship between them stays where it is, and climbs. Any other is moved straight up or down
    /// to the nearer one. None at the centre, or where the body does not pull inward.
    pub fn ellipse(
        system: &System,
        body: usize,
        offset: DVec3,
        gravity_scale: f64,
        periapsis: f64,
        apoapsis: f64,
    ) -> Option<Self> {
        let outward = offset.try_normalize()?;
        let (low, high) =
            if periapsis < apoapsis { (periapsis, apoapsis) } else { (apoapsis, periapsis) };
        if !(low > 0.0 && high.is_finite()) {
            return None;
        }
        let distance = offset.length().clamp(low, high);
        let well = felt_well(system, body);
        let climb_to = |distance: f64| well.potential(distance) - well.potential(low);

        // Energy and angular momentum are the same at both ends, where all motion is sideways.
        let (momentum_squared, climb_rate_squared) = if high - low > 1e-6 * high {
            let momentum_squared = 2.0 * climb_to(high) / (low.powi(-2) - high.powi(-2));
            let spare =
                momentum_squared * (low.powi(-2) - distance.powi(-2)) - 2.0 * climb_to(distance);
            (momentum_squared, spare.max(0.0))
        } else {
            (well.pull(distance) * distance.powi(3), 0.0)
        };
        if momentum_squared < 0.0 {
            return None;
        }
        let normal = system.rail(body).map_or(system.plane().normal(), |rail| rail.normal());
        let across = normal.cross(outward);
        // Right over a pole, every plane is as near as any other.
        let prograde = if across.length() > 1e-9 {
            across.normalize()
        } else {
            outward.any_orthonormal_vector()
        };
        let velocity =
            prograde * (momentum_squared.sqrt() / distance) + outward * climb_rate_squared.sqrt();
        let launch = Self { offset: outward * distance, velocity: velocity * gravity_scale.sqrt() };
        launch.velocity.is_finite().then_some(launch)
    }
}

/// The well whose slope is what a ship feels where `body` alone pulls it.
fn felt_well(system: &System, body: usize) -> Well {
    match system.law().mode {
        Mode::Summed => *system.well(body),
        Mode::Nearest => {
            let uniform_ball = super::Body { core_exponent: 2.0, ..*system.body(body) };
            Well::with_range(&uniform_ball, f64::INFINITY)
        }
    }
}
