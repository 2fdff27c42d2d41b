//! One body's wings, hulls and pilot, and their step.

mod body;
mod external;
mod load;
mod local_fluids;
mod sleep;
mod solve;

pub use body::{Inertia, RigidBody};

use external::ExternalAcceleration;
pub(super) use load::FluidLoad;
pub(super) use local_fluids::{LocalFluids, RelativeFlow};
use sleep::SleepTracker;

use super::{FluidEnvironment, Hull, MountedWing, Pilot, Twist, WingReading, Wrench};
use crate::lanes::*;
use crate::propulsion::Slipstream;

/// Wings that cancel less than this fraction of a disturbance in one step are integrated
/// explicitly.
const MAX_EXPLICIT_STIFFNESS: f64 = 0.5;

/// The durations of the engine's last and next steps, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StepLengths {
    /// The duration of the step just taken.
    pub last: f64,
    /// The duration of the coming step, which is above zero.
    pub next: f64,
}

/// The force and torque to apply to a body in the coming step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AeroOutput {
    /// The global force, and the torque about the centre of mass. They are always finite, and zero
    /// for a body that may stay asleep.
    pub wrench: Wrench,
    /// Whether the body has come to rest, and may be put to sleep instead.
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
    /// The pilot that moves its control surfaces.
    pub pilot: Option<Box<Pilot>>,
    /// The greatest distance of any part from the body's origin.
    reach: f64,
    /// Whether any of its wings meet.
    has_panels: bool,
    external: ExternalAcceleration,
    sleep: SleepTracker,
}

impl Craft {
    /// Recomputes what depends on its parts, or on the mass, inertia or centre of mass of its
    /// `body`.
    pub fn rebuild(&mut self, body: &RigidBody) {
        self.has_panels = MountedWing::join(&mut self.wings);
        self.wings.iter_mut().for_each(|wing| wing.update_mobility(body));
        let wings = self.wings.iter().map(MountedWing::extent).map(|(at, size)| at.length() + size);
        self.reach = wings.chain(self.hulls.iter().map(Hull::reach)).fold(1e-9, f64::max);
        if let Some(pilot) = &mut self.pilot {
            pilot.connect(&mut self.wings, body.centre);
        }
    }

    /// Discards the estimate of outside forces. Call it after setting the body's velocity directly.
    pub fn reset_motion_history(&mut self) {
        self.external = ExternalAcceleration::default();
    }

    /// The greatest distance of any part from the body's origin.
    pub fn reach(&self) -> f64 {
        self.reach
    }

    /// Gives each wing its part of these `slipstreams`, until the next call.
    pub fn set_slipstreams(&mut self, body: &RigidBody, slipstreams: &[Slipstream]) {
        for wing in &mut self.wings {
            let (centre, half_span) = (
                body.to_global(wing.centre),
                body.axes * wing.axes.x_axis * (wing.wing.shape().span / 2.0),
            );
            wing.slipstream =
                slipstreams.iter().map(|it| it.velocity_over(centre, half_span)).sum();
        }
    }

    /// Computes the total force and torque of all its parts for the coming step.
    pub fn step(
        &mut self,
        body: &RigidBody,
        fluids: &FluidEnvironment,
        steps: StepLengths,
    ) -> AeroOutput {
        in_lanes!(simd => self.step_in_lanes(simd, body, fluids, steps))
    }

    /// The forces and airflow at one `wing`. The body's velocity is `lag` seconds older than its
    /// pose.
    pub fn read_wing(
        &self,
        wing: usize,
        body: &RigidBody,
        fluids: &FluidEnvironment,
        lag: f64,
    ) -> WingReading {
        let at = LocalFluids::new(fluids, body, self.reach, lag);
        if !self.has_panels {
            return self.wings[wing].read(&at);
        }
        let mut wings = self.wings.clone();
        MountedWing::share_lift(&mut wings, &at);
        wings[wing].read(&at)
    }

    /// The heat flux at the nose of one `hull`, in W/m². The body's velocity is `lag` seconds older than
    /// its pose.
    pub fn heat_flux(
        &self,
        hull: usize,
        body: &RigidBody,
        fluids: &FluidEnvironment,
        lag: f64,
    ) -> f64 {
        self.hulls[hull].heat_flux(&LocalFluids::new(fluids, body, self.reach, lag))
    }

    /// The share of one `hull`'s volume that is under water.
    pub fn submerged_fraction(
        &mut self,
        hull: usize,
        body: &RigidBody,
        fluids: &FluidEnvironment,
    ) -> f64 {
        self.hulls[hull].submerged_fraction(&LocalFluids::new(fluids, body, self.reach, 0.0))
    }

    #[inline(always)]
    fn step_in_lanes<S: Simd>(
        &mut self,
        simd: S,
        body: &RigidBody,
        fluids: &FluidEnvironment,
        steps: StepLengths,
    ) -> AeroOutput {
        let (mut at, step) =
            (LocalFluids::new(fluids, body, self.reach, steps.last / 2.0), steps.next);
        if at.is_vacuum() {
            self.external = ExternalAcceleration::default();
            return AeroOutput::default();
        }
        let external_acceleration = self.external_acceleration(&at, step);
        (at.step, at.external_acceleration) = (step, external_acceleration.linear);

        let mut load = FluidLoad::new(at.densest().motion);
        for hull in &mut self.hulls {
            hull.add_load(simd, &at, &mut load);
        }
        if self.has_panels {
            MountedWing::share_lift(&mut self.wings, &at);
        }
        let mut stiffness = 0.0;
        for wing in &mut self.wings {
            stiffness += wing.add_force(simd, &at, &mut load);
        }
        if stiffness > MAX_EXPLICIT_STIFFNESS {
            for wing in &self.wings {
                wing.add_response(&at, &mut load);
            }
        }
        if let Some(pilot) = &mut self.pilot {
            pilot.swing(&at, &mut load);
        }
        if self.sleep.stays_asleep(body, &load, self.reach) {
            self.external = ExternalAcceleration::default();
            return AeroOutput::default();
        }

        let others =
            Twist { linear: at.gravity + external_acceleration.linear, ..external_acceleration };
        let change = load.solve(body, others, step, !self.wings.is_empty());
        if let Some(pilot) = &mut self.pilot {
            pilot.react(&mut self.wings, &at, &load, change);
        }
        let is_idle = load.flow == Wrench::default() && load.buoyancy == Wrench::default();
        let is_valid = (change.linear + change.angular).is_finite() && !is_idle;
        let fluid_change = if is_valid { change - others * step } else { Twist::default() };
        let global = fluid_change.seen_in(&body.axes.transpose());
        self.external.expect(
            body,
            Twist { linear: global.linear + body.gravity * step, ..global },
            step,
        );
        AeroOutput {
            wrench: (body.momentum(fluid_change) * step.recip()).turned(&body.axes),
            dozes_off: self.sleep.should_sleep(&at, &load),
        }
    }

    /// The acceleration by joints, contacts and scripts, in the body's axes. It is clamped, because
    /// a body that is suddenly released still gets one step of the force computed for a held body.
    #[inline(always)]
    fn external_acceleration(&mut self, at: &LocalFluids, step: f64) -> Twist {
        let external_acceleration = self.external.estimate(at.body);
        if external_acceleration == Twist::default() {
            return external_acceleration;
        }
        let speed = at.air.motion.linear.length().max(at.densest().motion.linear.length());
        let most = speed / step + 2.0 * at.gravity.length();
        let spin = at.air.motion.angular.length();
        let most_turning =
            f64::from(at.body.inertia.turns()) * (spin / step + 4.0 * most / self.reach);
        let linear = external_acceleration.linear.clamp_length_max(most);
        Twist { linear, angular: external_acceleration.angular.clamp_length_max(most_turning) }
            .seen_in(&at.body.axes)
    }
}
