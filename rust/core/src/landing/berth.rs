//! When a body has settled, and when it has been disturbed.
//!
//! An engine's friction lets a body creep over moving ground by some millimetres a second, for
//! ever. So a settled body is looked at now and then, and put back.

use glam::DAffine3;

use crate::frame::RigidState;

/// The calm looks in a row after which a body has settled.
const PATIENCE: u8 = 3;
/// What rounding to 32 bits does to a body in contact, as a share of its coordinates.
const ROUNDING: f64 = 1.5e-6;

/// How little a body moves while it counts as still.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calm {
    /// Over the ground.
    pub speed: f64,
    /// From one look to the next.
    distance: f64,
    /// Likewise, in radians.
    angle: f64,
}

impl Calm {
    /// For a body that weighs `weight` for each unit of its mass, at this `distance` from the
    /// engine's origin, when looks are `interval` seconds apart.
    ///
    /// What falls freely is never calm, however weak its gravity.
    pub fn new(weight: f64, distance: f64, interval: f64) -> Self {
        let fall = weight * interval * interval / 2.0;
        let slack = (fall / 60.0 + ROUNDING * distance).min(fall / 4.0);
        Self { speed: (8.0 * slack).min(fall) / interval, distance: slack, angle: 0.01 }
    }
}

/// What to do with a body that has been looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// It is on the move.
    Moving,
    /// It may be coming to rest.
    Settling,
    /// It is where it settled.
    Settled,
    /// It has crept, and is to be put back.
    Crept,
}

/// The place on the ground where a body is coming to rest, or rests.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Berth {
    /// In the ground's coordinates.
    pub pose: DAffine3,
    calm_looks: u8,
}

impl Berth {
    /// For a body that has just been seen to be slow.
    pub fn tentative(pose: DAffine3) -> Self {
        Self { pose, calm_looks: 0 }
    }

    /// For a body that is known to rest.
    pub fn settled(pose: DAffine3) -> Self {
        Self { pose, calm_looks: PATIENCE }
    }

    /// Whether the body has settled.
    pub fn is_settled(&self) -> bool {
        self.calm_looks >= PATIENCE
    }

    /// Takes a look at the body, whose `state` is in the ground's frame.
    pub fn look(&mut self, state: &RigidState, calm: Calm) -> Ruling {
        let strayed = state.pose.translation.distance(self.pose.translation) / calm.distance;
        let change = state.pose.matrix3 - self.pose.matrix3;
        let turned = change.to_cols_array().into_iter().fold(0.0, |most, it| it.abs().max(most));
        // Leaving takes more than arriving, or a body on the verge would go to and fro.
        let unrest = strayed.max(turned / calm.angle) / if self.is_settled() { 2.0 } else { 1.0 };
        if !(unrest <= 1.0 && state.velocity.length() <= calm.speed) {
            Ruling::Moving
        } else if !self.is_settled() {
            (self.pose, self.calm_looks) = (state.pose, self.calm_looks + 1);
            if self.is_settled() { Ruling::Settled } else { Ruling::Settling }
        } else if unrest > 0.1 {
            Ruling::Crept
        } else {
            Ruling::Settled
        }
    }
}
