//! One change of velocity by engines of finite thrust, centred on the time of the impulse.

use std::f64::consts::PI;

use glam::DVec3;

use super::FlightState;
use crate::autopilot::Demand;
use crate::autopilot::control::ALIGNED;

pub(super) struct FiniteBurn {
    pub time: f64,
    /// What [`FlightState::gained`] is to come to.
    goal: DVec3,
    size: f64,
    direction: DVec3,
    pub has_begun: bool,
}

impl FiniteBurn {
    /// `gained` is that of the flight when the `change` was worked out.
    pub fn new(time: f64, change: DVec3, gained: DVec3) -> Self {
        Self {
            time,
            goal: gained + change,
            size: change.length(),
            direction: change.normalize_or_zero(),
            has_begun: false,
        }
    }

    /// The seconds that a craft needs before the time of a burn of this `size`, to turn and to light.
    pub fn lead(size: f64, flight: &FlightState) -> f64 {
        1.3 * flight.abilities.turn_time(PI)
            + 10.0 * flight.step
            + flight.abilities.burn_time(size, flight.abilities.main)[1]
    }

    /// None once it is done.
    pub fn step(&mut self, flight: &FlightState) -> Option<Demand> {
        let abilities = &flight.abilities;
        // An engine that spools down goes on pushing for a while.
        let left = self.goal - flight.gained - flight.thrust * abilities.main_lag;
        // Near the end, the change of velocity that is left swings round faster than the craft
        // could follow.
        let is_ending = self.has_begun
            && left.length() < (abilities.main * flight.lean_time()).min(0.3 * self.size);
        // It also swings round while the craft turns by its main engines.
        let is_turning = flight.thrust_axis().distance(self.direction) > 10.0 * ALIGNED
            || left.normalize_or_zero().distance(self.direction) > 1.0;
        if !(is_ending || abilities.turns_under_power && is_turning) {
            self.direction = left.normalize_or(self.direction);
        }
        let along = left.dot(self.direction);
        if along <= 1e-6 * self.size {
            return (flight.thrust.length() > 1e-2 * abilities.main && abilities.main_lag > 0.0)
                .then(|| flight.pushing(self.direction, 0.0));
        }
        let [duration, middle] = abilities.burn_time(along, abilities.main);
        let wait = self.time - middle - abilities.main_lag - flight.time;
        let is_aligned = |angle: f64| flight.thrust_axis().distance(self.direction) < angle;
        self.has_begun |= wait < flight.step && is_aligned(ALIGNED / 3.0);
        if !self.has_begun {
            let spare = if is_aligned(ALIGNED / 3.0) {
                wait - 3.0 * flight.step
            } else {
                wait - 1.2 * abilities.turn_time(PI)
            };
            return Some(Demand { lasts: spare.max(0.0), ..flight.pushing(self.direction, 0.0) });
        }
        let push = (along / (flight.step + abilities.main_lag)).min(abilities.main)
            * f64::from(is_aligned(10.0 * ALIGNED));
        let lasts = if is_aligned(ALIGNED / 3.0) && duration > 1.0 { duration } else { 0.0 };
        Some(Demand { lasts, ..flight.pushing(self.direction, push) })
    }
}
