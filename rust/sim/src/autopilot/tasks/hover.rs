//! Staying at a point over the ground, by leaning the main push or by the control thrusters.

use glam::DVec3;

use super::{Failure, FlightState, Progress, Step, require};
use crate::autopilot::{Demand, approach};

/// The tangent of the furthest that it leans.
const MAX_LEAN: f64 = 0.7;

#[derive(Clone, Copy)]
pub(super) struct Hover {
    /// In the ground's coordinates.
    point: DVec3,
}

impl Hover {
    pub fn new(point: DVec3) -> Self {
        Self { point }
    }

    pub fn step(&mut self, flight: &FlightState) -> Step {
        let (abilities, up, pull) = (&flight.abilities, flight.up(), flight.pull());
        let ((level, rise), velocity, free) =
            (flight.way_to(self.point), flight.ground_velocity(), flight.free_acceleration());
        let demand = if abilities.jets > 2.0 * pull.abs() || abilities.main == 0.0 {
            require(abilities.jets > 1.05 * pull, Failure::TooLittleThrust)?;
            let braking = 0.4 * (abilities.jets - pull.abs());
            let wanted = approach(
                level + up * rise,
                velocity,
                braking,
                4.0 * abilities.delay,
                f64::INFINITY,
            );
            Demand { jets: wanted.clamp_length_max(2.0 * braking) - free, ..Demand::default() }
        } else {
            require(pull > 0.0, Failure::NoJets)?;
            require(abilities.main > 1.02 * pull, Failure::TooLittleThrust)?;
            let pace =
                if abilities.has_rotors { (pull * flight.size).sqrt() } else { f64::INFINITY };
            let (climb, spare) = (up * velocity.dot(up), (abilities.main - pull).min(pull));
            let vertical =
                approach(up * rise, climb, 0.4 * spare, vertical_delay(flight), 1.2 * pace) - free;
            let braking = (0.3 * pull).min(0.5 * (abilities.main.powi(2) - pull * pull).sqrt());
            let cruise = (4.0 * pace)
                .min(flight.planet.map_or(f64::INFINITY, |it| 0.5 * (pull * it.radius).sqrt()));
            let aside =
                approach(level, velocity - climb, braking, flight.lean_time(), cruise) - free;
            let vertical = vertical.dot(up).clamp(0.4 * pull, abilities.main);
            lean(
                flight,
                vertical,
                aside.reject_from_normalized(up).clamp_length_max(MAX_LEAN * vertical),
            )
        };
        let near = (0.5 * flight.size).min(0.5 * flight.units_per_meter);
        let is_there = (level + up * rise).length() < near && velocity.length() < 2.0 * near;
        Ok(Some((demand, if is_there { Progress::Arrived } else { Progress::Going })))
    }
}

/// The seconds in which an error of height is corrected.
pub(super) fn vertical_delay(flight: &FlightState) -> f64 {
    (2.0 * flight.throttle_time()).max(0.2)
}

/// Has the main engines give this `vertical` acceleration, and as much of the `level` one as they can.
pub(super) fn lean(flight: &FlightState, vertical: f64, level: DVec3) -> Demand {
    let (up, axis, most) = (flight.up(), flight.thrust_axis(), flight.abilities.main);
    // Some thrust is kept back for steering, since rotors and uneven engines turn by it.
    let level =
        level.clamp_length_max((most * most - vertical * vertical).max(0.02 * most * most).sqrt());
    // The throttle that comes nearest while the craft is still turning. The height counts most.
    let upright = axis.dot(up);
    let push = (4.0 * vertical * upright + level.dot(axis)) / (1.0 + 3.0 * upright * upright);
    let mut demand = flight.pushing(up * vertical + level, push.clamp(0.0, most));
    demand.pointing.iter_mut().for_each(|it| it.rate = flight.ground.spin);
    demand
}
