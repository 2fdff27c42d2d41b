//! Finding the ground below a craft.

use cozy_physics_core::aero::FluidEnvironment;
use glam::DVec3;
use godot::prelude::*;

use super::PoweredCraft;
use crate::engine::Dimension;

/// A ray passes through this many passengers.
const PASSED_BODIES: usize = 4;

/// A rotor feels the ground within this many of its diameters.
const GROUND_EFFECT_REACH: f64 = 2.0;

/// Rotors that have found no ground look again after this many steps.
const LOOK_EVERY: u8 = 8;

/// The distance to what lies within `reach` of the shown point `from`, other than the `own` bodies,
/// and the free bodies within `foot` of that point.
pub fn ground_distance<D: Dimension>(
    space: Rid,
    from: DVec3,
    reach: DVec3,
    foot: f64,
    mut own: Vec<Rid>,
) -> Option<f64> {
    (from.length() + reach.length() < 1e9).then_some(())?;
    for _ in 0..=PASSED_BODIES {
        let (hit, body) = D::cast_ray(space, from, from + reach, &own)?;
        match body.filter(|it| D::is_free_body(it) && hit.distance(from) < 0.9 * foot) {
            Some(passenger) => own.extend(D::body_rid(&passenger)),
            None => return Some(hit.distance(from)),
        }
    }
    None
}

impl<D: Dimension> PoweredCraft<D> {
    /// From its centre of mass along the shown `down` to land within `reach`, or to any sea.
    pub fn ground_distance(
        &self,
        space: Rid,
        down: DVec3,
        [reach, foot]: [f64; 2],
        fluids: &FluidEnvironment,
    ) -> Option<f64> {
        let (lead, centre) = (self.assembly.lead_index(), self.assembly.whole().centre);
        let land = match self.nodes[lead].mapping {
            Some(mapping) => {
                Some(mapping.clearance - (centre - self.assembly.ships[lead].body.origin).dot(down))
            }
            None if self.assembly.is_on_rails => None,
            None => ground_distance::<D>(
                space,
                centre,
                down * reach,
                foot,
                self.nodes.iter().map(|it| it.rid).collect(),
            ),
        };
        let sea = fluids.height_over_water(centre, reach);
        land.into_iter().chain(sea).filter(|it| it.is_finite()).reduce(f64::min)
    }

    /// Tells its rotors of the ground, if one lifts it against this shown `gravity`.
    #[inline]
    pub(super) fn find_ground_effect(
        &mut self,
        space: Rid,
        gravity: impl FnOnce() -> DVec3,
        fluids: &FluidEnvironment,
    ) {
        let assembly = &self.assembly;
        let rotors = || {
            assembly.propellers.iter().filter(|it| it.settings().ground_effect && it.is_driven())
        };
        self.ground_due_in = self.ground_due_in.saturating_sub(1);
        if self.ground_due_in > 0 {
            return;
        }
        let down = rotors().next().map_or(DVec3::ZERO, |_| gravity().normalize_or(-D::UP));
        let lifting = rotors().filter(|it| {
            (assembly.ships[it.mount.ship].body.axes * it.mount.forward()).dot(down) < -0.3
        });
        let reach =
            lifting.map(|it| GROUND_EFFECT_REACH * it.settings().shape.diameter).reduce(f64::max);
        let distance = reach.and_then(|reach| {
            self.ground_distance(space, down, [reach, reach], fluids)
                .filter(|it| (0.0..reach).contains(it))
        });
        self.assembly.ground = distance.map(|it| [self.assembly.whole().centre + down * it, -down]);
        self.ground_due_in = if distance.is_some() { 0 } else { LOOK_EVERY };
    }
}
