//! One body's wings, hulls and pilot, and their step.

mod body;
mod load;
mod pushes;
mod rest;
mod solve;
mod surroundings;

pub use body::{Inertia, RigidBody};

pub(super) use load::Load;
use pushes::Pushes;
use rest::Rest;
pub(super) use surroundings::{Stream, Surroundings};

use super::{FluidEnvironment, Hull, MountedWing, Pilot, Twist, WingReading, Wrench};
use crate::lanes::*;

/// Wings that undo less than this share of a disturbance in one step may simply hold their force.
const MILD: f64 = 0.5;

/// The lengths of the engine's steps round this moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StepLengths {
    /// The one that it has just taken.
    pub last: f64,
    /// The one that it is about to take, which is above zero.
    pub next: f64,
}

/// What to do to a body for the coming step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AeroOutput {
    /// Global, and about the centre of mass. It is always finite, and zero for a body that may
    /// sleep on.
    pub wrench: Wrench,
    /// Whether it has come to rest, and may be put to sleep instead.
    pub dozes_off: bool,
}

/// The parts of one body that meet the air and the water. Call [`Self::rebuild`] after changing any.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Craft {
    /// Its wings, tails, fins and keels.
    pub wings: Vec<MountedWing>,
    /// Its solid parts.
    pub hulls: Vec<Hull>,
    /// Who works its controls.
    pub pilot: Option<Box<Pilot>>,
    /// How far its parts are from the body's origin, at most.
    reach: f64,
    pushes: Pushes,
    rest: Rest,
}

impl Craft {
    /// Takes up a change of its parts, or of the mass, inertia or centre of mass of its `body`.
    pub fn rebuild(&mut self, body: &RigidBody) {
        self.wings.iter_mut().for_each(|wing| wing.weigh(body));
        let wings = self.wings.iter().map(MountedWing::extent).map(|(at, size)| at.length() + size);
        self.reach = wings.chain(self.hulls.iter().map(Hull::reach)).fold(1e-9, f64::max);
        if let Some(pilot) = &mut self.pilot {
            pilot.connect(&mut self.wings, body.centre);
        }
    }

    /// Takes up a change of its body's velocity that no force has made.
    pub fn reset_motion_history(&mut self) {
        self.pushes = Pushes::default();
    }

    /// How far its parts are from the body's origin, at most.
    pub fn reach(&self) -> f64 {
        self.reach
    }

    /// Works out the one force and one torque that stand for all its parts in the coming step.
    pub fn step(
        &mut self,
        body: &RigidBody,
        weather: &FluidEnvironment,
        steps: StepLengths,
    ) -> AeroOutput {
        in_lanes!(simd => self.step_in_lanes(simd, body, weather, steps))
    }

    /// What instruments would show of one `wing`. The body's velocity is `lag` seconds old.
    pub fn read_wing(
        &self,
        wing: usize,
        body: &RigidBody,
        weather: &FluidEnvironment,
        lag: f64,
    ) -> WingReading {
        self.wings[wing].read(&Surroundings::new(weather, body, self.reach, lag))
    }

    /// The share of one `hull`'s volume that is under water.
    pub fn submerged_fraction(
        &mut self,
        hull: usize,
        body: &RigidBody,
        weather: &FluidEnvironment,
    ) -> f64 {
        self.hulls[hull].submerged_fraction(&Surroundings::new(weather, body, self.reach, 0.0))
    }

    #[inline(always)]
    fn step_in_lanes<S: Simd>(
        &mut self,
        simd: S,
        body: &RigidBody,
        weather: &FluidEnvironment,
        steps: StepLengths,
    ) -> AeroOutput {
        let (mut at, step) =
            (Surroundings::new(weather, body, self.reach, steps.last / 2.0), steps.next);
        if at.is_vacuum() {
            self.pushes = Pushes::default();
            return AeroOutput::default();
        }
        let pushed = self.pushed(&at, step);
        (at.step, at.pushed) = (step, pushed.linear);

        let mut load = Load::new(at.densest().motion);
        for hull in &mut self.hulls {
            hull.add_load(simd, &at, &mut load);
        }
        let mut stiffness = 0.0;
        for wing in &mut self.wings {
            stiffness += wing.add_force(simd, &at, &mut load);
        }
        if stiffness > MILD {
            for wing in &self.wings {
                wing.add_response(&at, &mut load);
            }
        }
        if let Some(pilot) = &mut self.pilot {
            pilot.swing(&at, &mut load);
        }
        if self.rest.sleeps_on(body, &load, self.reach) {
            self.pushes = Pushes::default();
            return AeroOutput::default();
        }

        let others = Twist { linear: at.gravity + pushed.linear, ..pushed };
        let change = load.solve(body, others, step, !self.wings.is_empty());
        if let Some(pilot) = &mut self.pilot {
            pilot.react(&mut self.wings, &at, &load, change);
        }
        let is_idle = load.flow == Wrench::default() && load.buoyancy == Wrench::default();
        let is_sound = (change.linear + change.angular).is_finite() && !is_idle;
        let by_fluids = if is_sound { change - others * step } else { Twist::default() };
        let global = by_fluids.seen_in(&body.axes.transpose());
        self.pushes.expect(
            body,
            Twist { linear: global.linear + body.gravity * step, ..global },
            step,
        );
        AeroOutput {
            wrench: (body.momentum(by_fluids) * step.recip()).turned(&body.axes),
            dozes_off: self.rest.dozes_off(&at, &load),
        }
    }

    /// The acceleration by joints, contacts and scripts, in the body's axes. It is bounded, since
    /// a body that they let go of gets the force that was meant for one held.
    #[inline(always)]
    fn pushed(&mut self, at: &Surroundings, step: f64) -> Twist {
        let pushed = self.pushes.estimate(at.body);
        if pushed == Twist::default() {
            return pushed;
        }
        let speed = at.air.motion.linear.length().max(at.densest().motion.linear.length());
        let most = speed / step + 2.0 * at.gravity.length();
        let spin = at.air.motion.angular.length();
        let most_turning =
            f64::from(at.body.inertia.turns()) * (spin / step + 4.0 * most / self.reach);
        let linear = pushed.linear.clamp_length_max(most);
        Twist { linear, angular: pushed.angular.clamp_length_max(most_turning) }
            .seen_in(&at.body.axes)
    }
}
