//! An assembly taken as one rigid body.

use cozy_physics_core::internal::outer;
use glam::{DMat3, DVec3};

use super::Ship;

/// An axis with this many times the least moment of inertia counts as locked.
const LOCKED: f64 = 1e5;

/// A ship hangs loose once it has moved by this share of its distance from the lead ship.
const LOOSE: f64 = 0.12;

/// How a ship with no engines is held to the lead ship. Only watching it can tell, for any joints.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Attachment {
    #[default]
    Unknown,
    /// With its origin in the lead ship's coordinates.
    Rigid(DVec3),
    /// It adds to the mass, but does not turn with the rest.
    Loose,
}

impl Attachment {
    pub fn watch(&mut self, offset: DVec3) {
        *self = match *self {
            Self::Unknown => Self::Rigid(offset),
            Self::Rigid(first) if first.distance(offset) > LOOSE * first.length() + 1e-2 => {
                Self::Loose
            }
            same => same,
        };
    }
}

/// The mass, the inertia and the motion of all the ships of an assembly that can move.
#[derive(Clone, Copy, Debug, Default)]
pub struct MassProperties {
    /// In kilograms.
    pub mass: f64,
    /// The shown centre of mass.
    pub centre: DVec3,
    /// The shown centre of mass of the ships that turn as one.
    pub(crate) pivot: DVec3,
    /// The shown velocity of `centre`, as the physics engine stores it.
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
    /// The properties of these `ships` together. It also gives each ship its place relative to the
    /// one at the index `lead`.
    pub(super) fn of<Id>(ships: &mut [Ship<Id>], lead: usize) -> Self {
        let body = ships[lead].body;
        let mut whole = Self {
            mass: body.mass,
            centre: body.to_global(body.centre),
            pivot: body.to_global(body.centre),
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

    /// Gives each ship the wrench that turns them all as one under this `torque`, in the lead ship's
    /// axes. A strong torque on a light ship alone would shake its joints.
    pub(super) fn share_torque<Id>(&self, torque: DVec3, ships: &mut [Ship<Id>]) {
        if let [only] = ships {
            return only.wrench.torque += torque;
        }
        let turn = self.inverse_inertia * torque;
        for ship in ships.iter_mut().filter(|it| it.attachment != Attachment::Loose) {
            let (axes, origin) = ship.to_lead;
            let along = turn.cross(origin + axes * ship.body.centre);
            ship.wrench.force += axes.mul_transpose_vec3(along) * ship.body.mass;
            ship.wrench.torque += ship.body.inertia.tensor() * axes.mul_transpose_vec3(turn);
        }
    }

    fn add_others<Id>(&mut self, ships: &mut [Ship<Id>], lead: usize, unlocked: DMat3) {
        let is_counted = |(index, ship): &(usize, &Ship<Id>)| ship.is_free || *index == lead;
        let turns_along =
            |it: &(usize, &Ship<Id>)| is_counted(it) && it.1.attachment != Attachment::Loose;
        let (_, pivot, pivot_velocity) =
            combined(ships.iter().enumerate().filter(turns_along), self.centre);
        (self.mass, self.centre, self.velocity) =
            combined(ships.iter().enumerate().filter(is_counted), self.centre);
        self.pivot = pivot;

        let inward = self.axes.transpose();
        for ship in ships.iter_mut() {
            ship.to_lead = (inward * ship.body.axes, inward * (ship.body.origin - pivot));
        }

        let (mut inertia, mut turning) = (DMat3::ZERO, DVec3::ZERO);
        for (_, Ship { body, to_lead: (axes, origin), .. }) in
            ships.iter().enumerate().filter(turns_along)
        {
            let (own, arm) =
                (*axes * body.inertia.tensor() * axes.transpose(), *origin + *axes * body.centre);
            inertia += own + (DMat3::IDENTITY * arm.length_squared() - outer(arm, arm)) * body.mass;
            turning += own * (inward * body.motion.angular)
                + arm.cross(inward * (body.motion.linear - pivot_velocity)) * body.mass;
        }
        self.inertia_ratio = (unlocked
            * (inertia.diagonal() / self.inertia.diagonal().max(DVec3::splat(1e-100))))
        .max_element()
        .max(1.0);
        (self.inertia, self.spin) =
            (inertia, self.axes * (unlocked * (inertia.inverse_or_zero() * turning)));
    }
}

/// The mass of these `ships`, their centre of mass and its velocity. They are `near` a point.
fn combined<'a, Id: 'a>(
    ships: impl Iterator<Item = (usize, &'a Ship<Id>)>,
    near: DVec3,
) -> (f64, DVec3, DVec3) {
    let (mut mass, mut moment, mut momentum) = (0.0, DVec3::ZERO, DVec3::ZERO);
    for (_, Ship { body, .. }) in ships {
        mass += body.mass;
        moment += (body.to_global(body.centre) - near) * body.mass;
        momentum += body.motion.linear * body.mass;
    }
    (mass, near + moment / mass, momentum / mass)
}
