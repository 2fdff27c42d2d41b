//! The automatic influence radius of a body.

use super::{Body, Member};
use crate::orbit::Orbit;

/// The influence radius that the user set, if it lies above the surface.
pub(super) fn chosen(body: &Body) -> Option<f64> {
    (body.influence_radius > body.radius).then_some(body.influence_radius)
}

/// The influence radius of each member under the cozy law.
pub(super) fn reaches(members: &[Member], rails: &[Option<Orbit>]) -> Vec<f64> {
    let (mut reaches, mut moons_reach) = (vec![0.0; members.len()], vec![0.0_f64; members.len()]);
    // Children first, since a body's influence must hold that of its moons.
    for (index, (Member { body, parent, .. }, rail)) in members.iter().zip(rails).enumerate().rev()
    {
        let automatic =
            parent.map(|it| automatic(body, rail.as_ref(), &members[it].body, moons_reach[index]));
        reaches[index] = chosen(body).or(automatic).unwrap_or(f64::INFINITY);
        if let (&Some(parent), Some(rail)) = (parent, rail) {
            moons_reach[parent] = moons_reach[parent].max(rail.apoapsis() + reaches[index]);
        }
    }
    reaches
}

/// The automatic influence radius of `body` on `rail` round `parent`.
///
/// `moons_reach` is the greatest distance from `body` that the influence of any of its moons gets
/// to.
fn automatic(body: &Body, rail: Option<&Orbit>, parent: &Body, moons_reach: f64) -> f64 {
    let semi_major_axis = rail.map_or(0.0, |rail| rail.elements().semi_major_axis);
    let hill_radius = semi_major_axis * libm::cbrt(body.gm() / (3.0 * parent.gm()));
    // `max` passes over the NaN that 0/0 leaves in either quotient.
    let wanted = (4.0 * body.radius).max(3.0 * hill_radius).max(moons_reach / body.influence_fade);
    let gap = rail.map_or(0.0, Orbit::periapsis) - parent.radius - body.radius;
    // Even a body that lies inside its parent needs a shell to fade in.
    wanted.min(body.radius + (gap / 2.0).max(body.radius / 1000.0))
}
