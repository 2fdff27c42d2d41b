//! From the ground to a circular orbit.
//!
//! It leans over as its apoapsis rises, until that is at the height. The insertion then adds the
//! speed that is missing, and steers so that the climb ends at the height too.

use std::f64::consts::FRAC_PI_2;

use cozy_physics_core::orbit::Plane;
use glam::DVec3;

use super::{Failure, FlightState, Planet, Step, Watchdog, going, require};
use crate::autopilot::Demand;

/// The angle to the airflow that it allows itself, times the dynamic pressure in pascals.
const MAX_AIR_LOAD: f64 = 6000.0;

/// An orbit is taken as it is if its height is within this share of the one that was asked for.
const TOLERANCE: f64 = 0.02;

/// A craft that cannot turn fast enough for the rest accepts an orbit within this share of the
/// height.
const FAIR: f64 = 0.25;

pub(super) struct Ascent {
    height: f64,
    heading: f64,
    /// The normal of the orbit, and the distance from the centre at the start.
    start: Option<(DVec3, f64)>,
    is_inserting: bool,
    was_aligned: bool,
    insertions: u32,
    /// The change of velocity that its engines have spent.
    spent: f64,
    watchdog: Watchdog,
}

/// The craft's motion round the planet, and what is missing of the orbit.
struct Climb {
    up: DVec3,
    along: DVec3,
    distance: f64,
    goal: f64,
    rate: f64,
    /// The pull, less what the level speed carries.
    weight: f64,
    /// The level velocity that is missing of a circle here.
    missing: DVec3,
    /// The acceleration that it uses, and the seconds that the insertion would take at that.
    push: f64,
    time_to_go: f64,
}

impl Ascent {
    pub fn new(height: f64, heading: f64) -> Self {
        Self {
            height,
            heading,
            start: None,
            is_inserting: false,
            was_aligned: false,
            insertions: 0,
            spent: 0.0,
            watchdog: Watchdog::default(),
        }
    }

    pub fn restart(&mut self) {
        *self = Self::new(self.height, self.heading);
    }

    pub fn step(&mut self, flight: &FlightState) -> Step {
        let (planet, abilities) = (flight.planet.ok_or(Failure::NoBody)?, &flight.abilities);
        let ((up, distance), velocity, pull) =
            (flight.offset().normalize_and_length(), flight.bearings().velocity, flight.pull());
        let (level, circular) =
            (velocity.reject_from_normalized(up), (pull * distance).max(0.0).sqrt());
        let (normal, first_distance) = match self.start {
            Some(start) => start,
            None => {
                *self.start.insert((self.check_and_aim(flight, planet, level, circular)?, distance))
            }
        };
        let (along, goal, settle) = (
            normal.cross(up).normalize_or_zero(),
            planet.radius + self.height,
            2.0 * flight.lean_time(),
        );
        self.spent += flight.thrust.length() * flight.step;
        let least = (pull * distance * distance / planet.radius).sqrt();
        require(
            self.spent < 4.0 * least + 120.0 * least * least / planet.radius,
            Failure::NoOrbit,
        )?;
        // A slow turner must not reach the height before it has leant over.
        let push = (abilities.main + abilities.solid)
            .min(1.5 * pull + circular / (3.0 * abilities.turn_time(1.5)));
        let (missing, rate) = (along * circular - level, velocity.dot(up));
        let to_go = (missing - up * rate).length();
        let time_to_go = abilities.burn_time(to_go, push)[0].max(settle);
        let climb = Climb {
            up,
            along,
            distance,
            goal,
            rate,
            weight: pull - level.length_squared() / distance,
            missing,
            push,
            time_to_go,
        };

        let orbit = flight.conic(velocity).osculating(Plane::Xy);
        let apoapsis = orbit.apoapsis;
        let is_high_enough = apoapsis > goal - TOLERANCE / 2.0 * self.height;
        let is_near_top = goal.min(apoapsis) - distance <= 0.35 * rate * time_to_go
            || rate < 0.0 && distance > goal - TOLERANCE * self.height;
        if !self.is_inserting
            && (is_high_enough && is_near_top
                || goal - distance <= 0.35 * rate * time_to_go && distance < goal)
        {
            (self.is_inserting, self.watchdog) = (true, Watchdog::default());
        }
        if !self.is_inserting {
            if !is_high_enough {
                self.watchdog.check(goal - apoapsis, flight.step, 60.0)?;
            }
            return going(self.raise(flight, planet, &climb, apoapsis, distance - first_distance));
        }
        // Near the end, the missing velocity swings round: a slow craft would chase it for ever.

        let miss = (orbit.apoapsis - goal).max(goal - orbit.periapsis);
        if self.was_aligned && flight.error > 0.5 && miss < FAIR * self.height {
            return Ok(None);
        }
        self.was_aligned = flight.error < 0.5;
        if to_go > circular * self.height / (800.0 * distance) {
            self.watchdog.check(to_go, flight.step, 60.0 + 20.0 * settle)?;
            return going(insert(flight, &climb, settle));
        }
        self.insertions += 1;
        if distance > goal - TOLERANCE * self.height || self.insertions > 2 {
            return Ok(None);
        }
        (self.is_inserting, self.watchdog) = (false, Watchdog::default());
        going(Demand::default())
    }

    /// Refuses a craft that cannot make it, and gives the normal of the orbit.
    fn check_and_aim(
        &self,
        flight: &FlightState,
        planet: Planet,
        level: DVec3,
        circular: f64,
    ) -> Result<DVec3, Failure> {
        let (abilities, up) = (&flight.abilities, flight.up());
        let is_flying = flight.ground_velocity().length() > 0.3 * circular;
        require(
            is_flying || abilities.main + abilities.solid > flight.pull(),
            Failure::TooLittleThrust,
        )?;
        let least = (flight.pull() * flight.offset().length_squared()
            / (planet.radius + self.height))
            .sqrt()
            - level.length();
        require(abilities.delta_v > least, Failure::TooLittleFuel)?;
        let east = planet.north.cross(up).normalize_or(up.any_orthonormal_vector());
        let (sin, cos) = self.heading.sin_cos();
        let heading =
            if flight.is_flat { east * sin.signum() } else { east * sin + up.cross(east) * cos };
        Ok(up.cross(if is_flying { level.normalize_or(heading) } else { heading }))
    }

    /// Raises the `apoapsis` to the goal, and coasts once it is there.
    fn raise(
        &self,
        flight: &FlightState,
        planet: Planet,
        climb: &Climb,
        apoapsis: f64,
        climbed: f64,
    ) -> Demand {
        let &Climb { up, along, distance, goal, rate, weight, push, .. } = climb;
        let turn_height =
            self.height.min((planet.radius / 4.0).max(planet.air_top - planet.radius));
        let progress = ((apoapsis - (distance - climbed))
            / (planet.radius + turn_height - (distance - climbed)).max(1e-9))
        .clamp(0.0, 1.0);
        // It must not sink while the level speed is still far too low.
        let rise = (planet.radius + turn_height - distance).max(0.0);
        let time = climb.time_to_go.max(1.4 * (6.0 * rise / flight.pull()).sqrt());
        let sustaining = ((weight + 6.0 * rise / (time * time) - 4.0 * rate / time) / push)
            .clamp(0.0, 1.0)
            .asin();
        let is_clear = climbed > flight.size
            || flight.ground_velocity().length_squared() > flight.pull() * flight.size * 4.0;
        let is_done = apoapsis > goal - TOLERANCE / 4.0 * self.height;
        let pitch =
            if is_done { 0.0 } else { (1.0 - progress.sqrt() * f64::from(is_clear)) * FRAC_PI_2 };
        let (sin, cos) = pitch.max(sustaining * f64::from(!is_done)).sin_cos();
        let mut direction = up * sin
            + climb.missing.try_normalize().filter(|it| it.dot(along) > 0.5).unwrap_or(along) * cos;
        if let Some(airflow) =
            flight.air_velocity.try_normalize().filter(|_| flight.dynamic_pressure > MAX_AIR_LOAD)
        {
            direction = airflow.rotate_towards(direction, MAX_AIR_LOAD / flight.dynamic_pressure);
        }
        if is_done {
            let coasting =
                (goal.min(apoapsis) - distance) / rate.max(1e-9) - 0.35 * climb.time_to_go;
            let lasts = if flight.error < 0.1 {
                coasting.min(0.2 * (distance / flight.pull()).sqrt()) - 1.0
            } else {
                0.0
            };
            return Demand { lasts: lasts.max(0.0), ..flight.pushing(direction, 0.0) };
        }
        let (velocity, nudge) = (flight.bearings().velocity, push * flight.step);
        let nudged = flight.conic(velocity + flight.thrust_axis() * nudge).osculating(Plane::Xy);
        let gain = (nudged.apoapsis - apoapsis) / nudge;
        let wanted = if gain > 0.0 && gain.is_finite() {
            (goal - apoapsis) / (gain * 2.0 * flight.throttle_time())
        } else {
            push
        };
        Demand {
            lights_solids: true,
            ..flight.pushing(
                direction,
                wanted.min(push)
                    * flight
                        .alignment(direction)
                        .max(f64::from(rate < 0.0 || !is_clear) * flight.thrust_axis().dot(up)),
            )
        }
    }
}

fn insert(flight: &FlightState, climb: &Climb, settle: f64) -> Demand {
    let &Climb { up, rate, weight, missing, push, time_to_go: time, .. } = climb;
    // With little time left, only the rate of climb can still be put right, and not the height.
    let care = (time / settle - 1.5).clamp(0.0, 1.0);
    let to_height = 6.0 * (climb.goal - climb.distance) / (time * time) - 3.0 * rate / time;
    let vertical = (weight - rate / time + (care * to_height).clamp(-0.4 * push, 0.4 * push))
        .clamp(-0.9 * push, 0.9 * push);
    let thrust = up * vertical
        + (missing / settle).clamp_length_max((push * push - vertical * vertical).sqrt());
    Demand {
        lights_solids: time > 4.0 * settle,
        ..flight.pushing(thrust, thrust.length() * flight.alignment(thrust))
    }
}
