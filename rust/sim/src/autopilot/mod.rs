//! Flying an assembly by its wheels, gimbals, thrusters and rotors.
//!
//! A [`Task`] or a [`Hold`] says where to point and how hard to push. The attitude control makes
//! that an angular acceleration, and the allocation shares both among the actuators.

mod abilities;
mod actuators;
mod allocation;
mod attitude;
mod control;
mod hold;
mod tasks;
mod turn_limits;

use abilities::Abilities;
pub(crate) use abilities::FACING;
pub use actuators::Actuators;
use attitude::AttitudeControl;
use cozy_physics_core::{Limits, OutOfRange};
use glam::DVec3;
pub use hold::{Bearings, Hold};
pub use tasks::{Failure, Planet, Port, Progress, Situation, Task};

use crate::propulsion::Mount;

/// The settings of an autopilot, unchecked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AutopilotSettings {
    /// The torque of its wheels about each axis, in newton metres.
    pub wheel_torque: f64,
    /// The fastest that it turns, in radians a second. With 0, there is no limit.
    pub max_turn_rate: f64,
    /// The share of all the torque that it has, about each of its own right, up and back.
    pub turn_input: DVec3,
    /// The share of all the push of its control thrusters, along each of those.
    pub move_input: DVec3,
    /// The share of the main engines' push.
    pub throttle: f64,
    /// What it points at.
    pub hold: Hold,
    /// The shown direction of [`Hold::Direction`].
    pub hold_direction: DVec3,
}

impl Default for AutopilotSettings {
    fn default() -> Self {
        let (wheel_torque, max_turn_rate, turn_input, move_input, throttle, hold_direction) =
            Default::default();
        Self {
            wheel_torque,
            max_turn_rate,
            turn_input,
            move_input,
            throttle,
            hold: Hold::Off,
            hold_direction,
        }
    }
}

impl AutopilotSettings {
    /// Refuses the first setting that is out of range. A finite input beyond ±1 is clamped in use.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        Limits::between(0.0, 1e18).check("wheel_torque", self.wheel_torque)?;
        Limits::between(0.0, 1e3).check("max_turn_rate", self.max_turn_rate)?;
        for (name, input) in [
            ("turn_input", self.turn_input),
            ("move_input", self.move_input),
            ("throttle", DVec3::splat(self.throttle)),
        ] {
            if !input.is_finite() {
                Limits::between(-1.0, 1.0).check_each(name, input)?;
            }
        }
        Limits::COORDINATE.check_each("hold_direction", self.hold_direction).map(drop)
    }
}

/// Where a craft is to point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pointing {
    /// In the lead ship's axes.
    pub axis: DVec3,
    /// The true direction for that axis.
    pub direction: DVec3,
    /// The true angular velocity of that direction.
    pub rate: DVec3,
    /// The prograde, normal and radial parts of the direction, if it follows the orbit.
    pub orbital: Option<DVec3>,
    /// A second axis, and the true direction that it is to be nearest to.
    pub top: Option<[DVec3; 2]>,
}

/// What a task asks of a craft for one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Demand {
    /// Where the craft is to point. With none, it only stops turning.
    pub pointing: Option<Pointing>,
    /// The acceleration by the main engines.
    pub main: f64,
    pub lights_solids: bool,
    /// The true acceleration by the control thrusters.
    pub jets: DVec3,
    /// The seconds for which this demand stays right. A warp leaps at most half of them.
    pub lasts: f64,
}

/// A task, and the nodes that it is about.
pub struct Assignment<Id> {
    /// What to do.
    pub task: Task,
    /// The celestial body on whose ground the task's points lie.
    pub planet: Option<Id>,
    /// The craft's own port, and the one to dock with.
    pub ports: Option<[Id; 2]>,
    /// Is told the planned time of each burn as that begins.
    pub on_burn: Option<Box<dyn Fn(f64) + Send + Sync>>,
}

/// An autopilot on a ship.
pub struct Autopilot<Id> {
    /// Its node.
    pub id: Id,
    /// Where it sits on its ship. The mount's forward is the craft's nose.
    pub mount: Mount,
    /// Its settings, which must be valid.
    pub settings: AutopilotSettings,
    /// What a hold that follows the orbit, the ground or a target goes by. The caller keeps it fresh.
    pub bearings: Bearings,
    pub(crate) assignment: Option<Box<Assignment<Id>>>,
    /// What the task last asked for, and the time of that.
    pub(crate) demand: Option<(Demand, f64)>,
    /// Where it last pointed the craft.
    pointing: Option<Pointing>,
    attitude: AttitudeControl,
    abilities: abilities::Measured,
}

impl<Id> Autopilot<Id> {
    /// For valid `settings`.
    pub fn new(id: Id, mount: Mount, settings: AutopilotSettings) -> Self {
        let (bearings, assignment, demand, pointing, attitude, abilities) = Default::default();
        Self { id, mount, settings, bearings, assignment, demand, pointing, attitude, abilities }
    }

    /// Whether it has a task, a hold or an input.
    #[inline]
    pub(crate) fn is_active(&self) -> bool {
        let AutopilotSettings { turn_input, move_input, throttle, hold, .. } = self.settings;
        hold != Hold::Off
            || self.assignment.is_some()
            || throttle > 0.0
            || turn_input != DVec3::ZERO
            || move_input != DVec3::ZERO
    }

    /// Its task, if it has one.
    pub fn assignment(&self) -> Option<&Assignment<Id>> {
        self.assignment.as_deref()
    }

    /// Gives it a task or none, and gives back the one that it had.
    pub fn assign(
        &mut self,
        assignment: Option<Box<Assignment<Id>>>,
    ) -> Option<Box<Assignment<Id>>> {
        (self.demand, self.abilities) = Default::default();
        std::mem::replace(&mut self.assignment, assignment)
    }

    /// If it hovers and `new` is to hover over the same ground, moves its point there and says so. It
    /// then keeps what it has learnt of the wind.
    pub fn move_hover(&mut self, new: &Assignment<Id>) -> bool
    where
        Id: PartialEq,
    {
        self.assignment
            .as_mut()
            .is_some_and(|old| old.planet == new.planet && old.task.move_hover(&new.task))
    }

    /// Forgets the attitude that it holds steady, and what it has learnt. Call it after a jump.
    pub fn forget_motion(&mut self) {
        self.attitude.forget();
    }

    /// The angle between where the craft points and where it is to.
    pub fn error(&self) -> f64 {
        self.attitude.error
    }

    /// The time of the clock past which a warp must not leap.
    pub fn warp_horizon(&self) -> f64 {
        match (&self.assignment, self.demand) {
            (None, _) => f64::INFINITY,
            (_, Some((demand, time))) => time + demand.lasts / 2.0,
            (_, None) => f64::NEG_INFINITY,
        }
    }
}

/// The acceleration toward a point at this `offset` that brings something with this `velocity` to
/// rest there soonest. It plans to slow down by `braking`, goes no faster than `top_speed`, and takes
/// about `delay` seconds to correct a small error. It also serves for angles.
fn approach(offset: DVec3, velocity: DVec3, braking: f64, delay: f64, top_speed: f64) -> DVec3 {
    let (toward, distance) = (offset.normalize_or_zero(), offset.length());
    let root = ((braking * delay).powi(2) + 2.0 * braking * distance).sqrt() + 1e-100;
    // The speed from which it can stop, over the distance. That is one over `delay` near the point.
    let (rate, closing) = (2.0 * braking / (root + braking * delay), velocity.dot(toward));
    let slope = if rate * distance < top_speed { braking / root } else { 0.0 };
    let rate = rate.min(top_speed / (distance + 1e-100));
    (offset * rate - velocity) / delay
        - toward * (closing * slope)
        - (velocity - toward * closing) * rate
}
