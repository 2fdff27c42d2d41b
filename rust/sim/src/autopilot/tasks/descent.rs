//! Landing, from an orbit or from a hover.
//!
//! From an orbit, a burn by Lambert's problem aims at a point above the site, and the craft coasts
//! toward that. It then brakes along a parabola, over the ground and downward each by itself.

use std::f64::consts::{PI, TAU};

use cozy_physics_core::orbit::{Lambert, Plane};
use glam::{DQuat, DVec3};

use super::burn::FiniteBurn;
use super::hover::{lean, vertical_delay};
use super::{Failure, FlightState, Planet, Step, Watchdog, going, require};
use crate::autopilot::{Demand, approach};

enum Stage {
    Starting,
    Deorbiting(FiniteBurn),
    Coasting,
    /// With the level acceleration that it plans to brake by.
    Powered(f64),
}

pub(super) struct Descent {
    /// In the ground's coordinates.
    site: Option<DVec3>,
    /// What the coast aims at: the site, or else any point ahead.
    aim: DVec3,
    stage: Stage,
    watchdog: Watchdog,
}

impl Descent {
    pub fn new(site: Option<DVec3>) -> Self {
        Self {
            site,
            aim: site.unwrap_or_default(),
            stage: Stage::Starting,
            watchdog: Watchdog::default(),
        }
    }

    pub fn restart(&mut self) {
        *self = Self::new(self.site);
    }

    pub fn step(&mut self, flight: &FlightState) -> Step {
        require(flight.pull() > 0.0, Failure::NoGround)?;
        let gravity = surface_gravity(flight);
        require(flight.abilities.main > 1.02 * gravity, Failure::TooLittleThrust)?;
        match &mut self.stage {
            Stage::Starting => {
                require(
                    flight.abilities.delta_v > flight.ground_velocity().length(),
                    Failure::TooLittleFuel,
                )?;
                let burn = flight.planet.and_then(|planet| self.deorbit(flight, planet, gravity));
                self.stage =
                    burn.map_or(Stage::Powered(level_braking(flight, gravity)), Stage::Deorbiting);
            }
            Stage::Deorbiting(burn) => match burn.step(flight) {
                Some(demand) => return going(demand),
                None => self.stage = Stage::Coasting,
            },
            Stage::Coasting => match self.coast(flight, gravity) {
                Some(demand) => return going(demand),
                None => self.stage = Stage::Powered(level_braking(flight, gravity)),
            },
            &mut Stage::Powered(braking) => return self.brake(flight, gravity, braking),
        }
        going(Demand::default())
    }

    /// The cheapest burn within a lap that leads to the site. None unless the craft is in orbit.
    fn deorbit(
        &mut self,
        flight: &FlightState,
        planet: Planet,
        gravity: f64,
    ) -> Option<FiniteBurn> {
        let orbit = flight.conic(flight.bearings().velocity);
        let (elements, normal) =
            (orbit.osculating(Plane::Xy), orbit.offset.cross(orbit.velocity).try_normalize()?);
        (elements.periapsis > planet.radius && elements.period.is_finite()).then_some(())?;
        let (lead, speed_squared) =
            (FiniteBurn::lead(0.3 * orbit.velocity.length(), flight), gravity * planet.radius);
        let level = self.site.map_or(planet.radius, DVec3::length);
        let gate = (level + (0.02 * speed_squared / flight.abilities.main).max(5.0 * flight.size))
            .min(elements.periapsis.max(level + flight.size));
        let ground_after = |seconds: f64| {
            DQuat::from_scaled_axis(flight.ground.spin * seconds) * flight.ground.orientation
        };

        let try_one = |index: u32| {
            let wait = lead + elements.period * f64::from(index / 8) / 32.0;
            let from = orbit.after(wait)?;
            let lap = TAU * (from.offset.length().midpoint(gate).powi(3) / orbit.gm).sqrt();
            let duration = lap * (0.2 + 0.04 * f64::from(index % 8));
            let anywhere = || DQuat::from_axis_angle(normal, 0.8 * PI) * from.offset;
            let to = self
                .site
                .map_or_else(anywhere, |site| ground_after(wait + duration) * site)
                .normalize()
                * gate;
            let [leaving, arriving] =
                Lambert { gm: orbit.gm, from: from.offset, to, normal }.solve(duration)?;
            let is_ahead = from.offset.cross(to).dot(normal) > 0.0;
            (is_ahead && arriving.dot(to) <= 0.0).then_some(())?;
            let cost =
                leaving.distance(from.velocity) + arriving.distance(flight.ground.spin.cross(to));
            Some((
                cost * (1.0 + 0.02 * wait / elements.period),
                wait,
                leaving - from.velocity,
                ground_after(wait + duration).inverse() * to,
            ))
        };
        let (_, wait, change, aim) =
            (0..8 * 32).filter_map(try_one).min_by(|a, b| a.0.total_cmp(&b.0))?;
        self.aim = aim.normalize() * level;
        Some(FiniteBurn::new(flight.time + wait, change, flight.gained))
    }

    /// None once it is time to brake.
    fn coast(&self, flight: &FlightState, gravity: f64) -> Option<Demand> {
        let ((way, rise), velocity, up) =
            (flight.way_to(self.aim), flight.ground_velocity(), flight.up());
        let (speed, sink, margin) = (
            velocity.reject_from_normalized(up).length(),
            -velocity.dot(up),
            2.0 * flight.lean_time(),
        );
        let spare_way =
            way.length() - speed * (speed / (2.0 * level_braking(flight, gravity)) + margin);
        let spare_height = -rise
            - 2.0 * flight.size
            - sink.max(0.0) * (sink / (2.0 * vertical_braking(flight, gravity)) + margin);
        let seconds = (spare_way / speed.max(1e-9)).min(spare_height / sink.max(0.05 * speed));
        let mut demand = flight.pushing(-velocity, 0.0);
        // Far from the end, a leap may turn the craft along with its orbit.
        if seconds > 4.0 * flight.abilities.turn_time(PI) {
            demand.pointing = flight.bearings().orbital_pointing(
                flight.abilities.axis,
                DVec3::NEG_X,
                flight.is_flat,
            );
            demand.lasts = seconds.min(0.4 * (flight.offset().length() / flight.pull()).sqrt());
        }
        (seconds > 0.0).then_some(demand)
    }

    fn brake(&mut self, flight: &FlightState, gravity: f64, braking: f64) -> Step {
        let (up, size, delay) = (flight.up(), flight.size, flight.lean_time());
        let (velocity, free) = (flight.ground_velocity(), flight.free_acceleration());
        let (climb, level) = (velocity.dot(up), velocity.reject_from_normalized(up));
        let (way, rise) =
            self.site.map_or((DVec3::ZERO, f64::NEG_INFINITY), |site| flight.way_to(site));
        let over_radius = flight.planet.map(|it| flight.offset().length() - it.radius);
        let below = flight
            .ground_distance
            .or(over_radius)
            .or(self.site.map(|_| -rise))
            .ok_or(Failure::NoGround)?
            - flight.foot;
        let is_over_site = way.length() < size;
        let height = if is_over_site { below } else { below.min(-rise - flight.foot) };

        let touchdown = (0.25 * (gravity * size).sqrt()).min(flight.units_per_meter);
        let is_stopped =
            climb.abs() < 0.3 * touchdown + gravity * flight.step && level.length() < touchdown;
        let is_down = is_stopped
            && (below < 0.1 * size || below < size && flight.disturbance.dot(up) > 0.5 * gravity)
            || below < -size;
        if is_down && (way.length() < 3.0 * size || below < -size) {
            return Ok(None);
        }
        self.watchdog.check(
            way.length() + height.abs() + velocity.length() * delay,
            flight.step,
            120.0 + 2.0 * level.length().max(-climb) / gravity,
        )?;

        let pace =
            if flight.abilities.has_rotors { (gravity * size).sqrt() } else { f64::INFINITY };
        let orbital = flight
            .planet
            .map_or(f64::INFINITY, |_| (flight.pull() * flight.offset().length()).sqrt());
        let cruise = (0.5 * (gravity * way.length()).sqrt())
            .min(0.7 * orbital)
            .min(4.0 * pace)
            .max(level.dot(way.normalize_or_zero()))
            .max(touchdown);
        let aside = match self.site {
            Some(_) => approach(way, level, braking, delay, cruise),
            None => (-level / delay).clamp_length_max(1.2 * braking),
        };
        // It stays up until it is over the site and no longer drifts.
        let unready = 0.5 * (way.length() - 0.3 * size).max(0.0)
            + delay * (level.length() - 0.5 * touchdown).max(0.0);
        let floor = unready.min(2.0 * size + 0.02 * way.length());
        let time_to_go = (level.length() / braking).max(way.length() / cruise);
        let fastest = (2.0 * (height - floor).abs() / time_to_go.max(1e-9))
            .clamp(touchdown, (1.2 * pace).max(touchdown));
        let sinking = touchdown * (1.0 - floor / (0.2 * size)).max(0.0);
        // The last stretch is flown at the speed of the touchdown.
        let drop = if height > floor {
            (height - floor - sinking * vertical_delay(flight)).max(0.0)
        } else {
            height.max(0.0) - floor
        };
        let vertical = approach(
            -up * drop,
            up * (climb + sinking),
            vertical_braking(flight, gravity),
            vertical_delay(flight),
            fastest,
        ) - free;

        let most_aside = gravity * (0.2 + 0.3 * (below.max(0.0) / size).powi(2));
        let aside = (aside - free).reject_from_normalized(up).clamp_length_max(
            most_aside.min(if pace.is_finite() { 0.7 * gravity } else { most_aside }),
        );
        // At low speed it keeps fairly upright, so that it is ready for the last braking.
        let slowness = (2.0 - level.length() / (0.15 * orbital)).clamp(0.0, 1.0);
        // That must not make it climb, high over a small moon.
        let weight = (-free.dot(up)).clamp(0.0, gravity);
        let least = (1.5 * aside.length()).min(0.8 * weight).max(if pace.is_finite() {
            0.4 * weight
        } else {
            0.0
        }) * slowness;
        let vertical =
            vertical.dot(up).clamp(least.min(flight.abilities.main), flight.abilities.main);
        let mut demand = lean(flight, vertical, aside);
        if let Some(pointing) = &mut demand.pointing {
            pointing.direction = (pointing.direction * vertical.hypot(aside.length())
                + up * (0.3 * weight - vertical).max(0.0) * slowness)
                .normalize_or(up);
        } else {
            demand = flight.pushing(up, 0.0);
        }
        going(demand)
    }
}

fn surface_gravity(flight: &FlightState) -> f64 {
    flight.pull()
        * flight.planet.map_or(1.0, |it| (flight.offset().length() / it.radius).max(1.0).powi(2))
}

fn vertical_braking(flight: &FlightState, gravity: f64) -> f64 {
    0.4 * (flight.abilities.main - gravity).min(4.0 * gravity)
}

/// A slow craft brakes gently, so that it has time to come upright.
fn level_braking(flight: &FlightState, gravity: f64) -> f64 {
    let most = 0.7 * (flight.abilities.main.powi(2) - gravity * gravity).sqrt();
    most.min((0.35 * gravity).max(flight.ground_velocity().length() / (10.0 * flight.lean_time())))
}
