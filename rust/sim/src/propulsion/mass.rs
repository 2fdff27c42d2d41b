//! An assembly taken as one rigid body.

use glam::{DMat3, DVec3};

use super::Ship;

/// An axis with this many times the least moment of inertia counts as locked.
const LOCKED: f64 = 1e5;

/// The mass, the inertia and the motion of all the ships of an assembly that can move.
#[derive(Clone, Copy, Debug, Default)]
pub struct MassProperties {
    /// In kilograms.
    pub mass: f64,
    /// The shown centre of mass.
    pub centre: DVec3,
    /// Its stored velocity.
    pub velocity: DVec3,
    /// The shown axes of the lead ship, which is the one with the autopilot.
    pub axes: DMat3,
    /// The shown spin of a rigid body with the same angular momentum. Loose joints do not shake it.
    pub spin: DVec3,
    /// In the lead ship's axes, as is `inverse_inertia`. That is zero along a locked axis.
    pub(crate) inertia: DMat3,
    pub(crate) inverse_inertia: DMat3,
    /// The whole inertia over the lead ship's own.
    pub(crate) inertia_ratio: f64,
}

impl MassProperties {
    /// Also gives each ship its place relative to the one at the index `lead`.
    pub(super) fn of<Id>(ships: &mut [Ship<Id>], lead: usize) -> Self {
        let body = ships[lead].body;
        let mut whole = Self {
            mass: body.mass,
            centre: body.to_global(body.centre),
            velocity: body.motion.linear,
            axes: body.axes,
            spin: body.motion.angular,
            inertia: body.inertia.tensor(),
            inverse_inertia: DMat3::ZERO,
            inertia_ratio: 1.0,
        };
        let own = whole.inertia.diagonal();
        let unlocked = DMat3::from_diagonal(
            own.map(|it| f64::from(it > 0.0 && it < LOCKED * own.min_element())),
        );
        if let [only] = ships {
            only.to_lead = (DMat3::IDENTITY, -body.centre);
        } else {
            whole.add_others(ships, lead, unlocked);
        }
        whole.inverse_inertia = unlocked * whole.inertia.inverse_or_zero() * unlocked;
        whole
    }

    fn add_others<Id>(&mut self, ships: &mut [Ship<Id>], lead: usize, unlocked: DMat3) {
        let is_counted = |(index, ship): &(usize, &Ship<Id>)| ship.is_free || *index == lead;
        let (mut mass, mut moment, mut momentum) = (0.0, DVec3::ZERO, DVec3::ZERO);
        for (_, Ship { body, .. }) in ships.iter().enumerate().filter(is_counted) {
            mass += body.mass;
            moment += (body.to_global(body.centre) - self.centre) * body.mass;
            momentum += body.motion.linear * body.mass;
        }
        (self.mass, self.centre, self.velocity) =
            (mass, self.centre + moment / mass, momentum / mass);
        let inward = self.axes.transpose();
        for ship in ships.iter_mut() {
            ship.to_lead = (inward * ship.body.axes, inward * (ship.body.origin - self.centre));
        }

        let (mut inertia, mut turning) = (DMat3::ZERO, DVec3::ZERO);
        for (_, Ship { body, to_lead: (axes, origin), .. }) in
            ships.iter().enumerate().filter(is_counted)
        {
            let (own, arm) =
                (*axes * body.inertia.tensor() * axes.transpose(), *origin + *axes * body.centre);
            let along = DMat3::from_cols(arm * arm.x, arm * arm.y, arm * arm.z);
            inertia += own + (DMat3::IDENTITY * arm.length_squared() - along) * body.mass;
            turning += own * (inward * body.motion.angular)
                + arm.cross(inward * (body.motion.linear - self.velocity)) * body.mass;
        }
        self.inertia_ratio = (unlocked
            * (inertia.diagonal() / self.inertia.diagonal().max(DVec3::splat(1e-100))))
        .max_element()
        .max(1.0);
        (self.inertia, self.spin) =
            (inertia, self.axes * (unlocked * (inertia.inverse_or_zero() * turning)));
    }
}
