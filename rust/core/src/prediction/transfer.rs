//! One burn that takes a ship from its orbit to another body.
//!
//! Hohmann's transfer gives a first guess, which is then refined by flying it under the real law.

use std::f64::consts::{PI, TAU};

use glam::DVec4;

use super::{Burn, Forces, Forecast, InitialState, Trajectory};
use crate::gravity::System;
use crate::orbit::{Conic, Motion};

/// The budget of the search, in estimated seconds of processor time.
const MAX_WORK: f64 = 1.0;
/// The number of departure times that are tried round one orbit.
const DEPARTURES: usize = 24;
/// The step tolerance for those first tries, which only need to be ranked.
const ROUGH_TOLERANCE: f64 = 1e-4;

/// Why there is no transfer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TransferError {
    /// The ship is falling or escaping.
    #[error("The ship is on no lasting orbit. Put it in one first.")]
    NotInOrbit,
    /// The target is more than one step away in the family of bodies.
    #[error("The body must be a moon, a sibling or the parent of the one that the ship orbits.")]
    NotANeighbour,
    /// The search ended without an arrival.
    #[error("No single burn was found that gets there. Try another orbit or periapsis.")]
    NotFound,
}

/// Finds a burn, no sooner than `earliest`, after which the ship passes `target` at `periapsis`.
///
/// Also returns the time of that pass. A pass within the target's air is planned as if it had none.
pub fn plan_transfer(
    forces: &Forces,
    start: InitialState,
    target: usize,
    periapsis: f64,
    earliest: f64,
) -> Result<(Burn, f64), TransferError> {
    let system = &*forces.system;
    let home = forces.at_start(start).1.ok_or(TransferError::NotInOrbit)?;
    let centre = system.motion_at(home, start.time);
    let (offset, velocity) = (start.position - centre.position, start.velocity - centre.velocity);
    let parking = Conic { gm: system.body(home).gm(), offset, velocity };
    let lap =
        Some(parking.osculating(system.plane()).period).filter(|it| it.is_finite() && *it > 0.0);
    let lap = lap.ok_or(TransferError::NotInOrbit)?;
    let guess = TransferGuess::new(
        system,
        parking,
        (start.time, home),
        (target, periapsis),
        earliest.max(start.time),
    )?;

    let first = (guess.departure - lap / 2.0).max(earliest).max(start.time);
    let waiting =
        Forecast::new(forces.clone(), start, &[], first + 2.0 * lap - start.time).finish();
    if waiting.impact().is_some() || waiting.is_cut_short() {
        return Err(if waiting.is_cut_short() {
            TransferError::NotFound
        } else {
            TransferError::NotInOrbit
        });
    }
    let mut floors = forces.floors.to_vec();
    floors[target] = 0.0;
    // Air that deep could capture the ship, and then no path would have a pass to measure.
    let drag = forces.drag.clone().filter(|drag| periapsis >= drag.ceiling(target));
    let forces = Forces { floors: floors.into(), drag, ..forces.clone() };
    let scale = DVec4::splat(velocity.length()).with_x(lap / TAU);
    let mut search = TransferSearch {
        forces,
        waiting,
        target,
        periapsis,
        first,
        flight_time: 1.6 * guess.flight_time + lap,
        scale,
        work: 0.0,
    };

    let tolerance = std::mem::replace(&mut search.forces.tolerance, ROUGH_TOLERANCE);
    let grid = (0..DEPARTURES).flat_map(|i| {
        [0.9, 1.0, 1.15].map(|it| (first + lap * i as f64 / DEPARTURES as f64, guess.prograde * it))
    });
    let mut tries: Vec<_> = grid
        .map(|(time, prograde)| DVec4::new(time, prograde, 0.0, 0.0))
        .map(|it| (search.fly(it).0.abs(), it))
        .collect();
    search.forces.tolerance = tolerance;
    tries.sort_by(|a, b| a.0.total_cmp(&b.0));
    tries
        .into_iter()
        .take(6)
        .find_map(|(_, burn)| search.refine(burn))
        .ok_or(TransferError::NotFound)
}

struct TransferGuess {
    departure: f64,
    prograde: f64,
    /// The time from the burn to the arrival.
    flight_time: f64,
}

impl TransferGuess {
    fn new(
        system: &System,
        parking: Conic,
        (now, home): (f64, usize),
        (target, periapsis): (usize, f64),
        earliest: f64,
    ) -> Result<Self, TransferError> {
        let is_moon = system.parent(target) == Some(home);
        let hub = if is_moon { Some(home) } else { system.parent(home) };
        let hub = hub
            .filter(|&hub| target != home && (target == hub || system.parent(target) == Some(hub)));
        let hub = hub.ok_or(TransferError::NotANeighbour)?;
        // Conics stand in for the bodies, whose true future may be costly.
        let conic_of = |body: usize| {
            let Motion { position, velocity, .. } =
                system.motion_at(body, now) - system.motion_at(hub, now);
            Conic { gm: system.body(hub).gm(), offset: position, velocity }
        };
        let (from, to) = (if is_moon { parking } else { conic_of(home) }, conic_of(target));
        let (near, far) =
            (from.offset.length(), if target == hub { periapsis } else { to.offset.length() });
        let flight_time = PI * (near.midpoint(far).powi(3) / from.gm).sqrt();
        let mut prograde =
            (from.gm * (2.0 / near - 2.0 / (near + far))).sqrt() - from.velocity.length();
        if !is_moon {
            let reach = system.well(home).range();
            let climb = 2.0 * parking.gm * (parking.offset.length().recip() - reach.recip());
            prograde = (prograde * prograde + climb).sqrt() - parking.velocity.length();
        }

        // The first time at which it sets out opposite to where the target will be.
        let stride = TAU * near.min(far) / from.velocity.length().max(to.velocity.length()) / 64.0;
        let lag = |time: f64| {
            let ends = from.after(time - now).zip(to.after(time + flight_time - now));
            ends.map_or(0.0, |(from, to)| {
                from.offset.normalize_or_zero().dot(to.offset.normalize_or_zero())
            })
        };
        let times = (0..4096).map(|i| earliest + stride * f64::from(i));
        let departure = times
            .take_while(|_| target != hub)
            .find(|&time| lag(time) < -0.7 && lag(time + stride) >= lag(time));
        let guess = Self { departure: departure.unwrap_or(earliest), prograde, flight_time };
        (guess.departure + prograde + flight_time < 1e10)
            .then_some(guess)
            .ok_or(TransferError::NotFound)
    }
}

/// The search for a transfer. It holds a burn as a vector of its time and its prograde, normal and
/// radial parts.
struct TransferSearch {
    forces: Forces,
    /// The ship's path with no burn.
    waiting: Trajectory,
    target: usize,
    periapsis: f64,
    first: f64,
    flight_time: f64,
    /// The scale of each part of a burn, chosen so that all have about the same effect.
    scale: DVec4,
    work: f64,
}

impl TransferSearch {
    /// The height of the closest pass above the wanted periapsis, and the time of that pass.
    fn fly(&mut self, burn: DVec4) -> (f64, f64) {
        if self.work > MAX_WORK
            || !burn.is_finite()
            || !(self.first..self.waiting.end_time()).contains(&burn.x)
        {
            return (f64::INFINITY, 0.0);
        }
        let Motion { position, velocity, .. } = self.waiting.motion_at(burn.x, None);
        let path = Forecast::new(
            self.forces.clone(),
            InitialState::new(burn.x, position, velocity),
            &[as_burn(burn)],
            self.flight_time,
        );
        let pass = path.finish_counting(&mut self.work).closest_to_body(self.target);
        (pass.distance - self.periapsis, pass.time)
    }

    /// Refines a burn by Newton's method, taking the smallest change at each step.
    fn refine(&mut self, mut burn: DVec4) -> Option<(Burn, f64)> {
        let (mut miss, mut arrival) = self.fly(burn);
        for _ in 0..40 {
            if miss.abs() < 1e-4 * self.periapsis {
                // A path that ends on its way in is nearest at its end, which is no pass.
                let has_passed = arrival - burn.x < 0.999 * self.flight_time;
                return has_passed.then_some((as_burn(burn), arrival));
            }
            let mut slope_along =
                |axis: DVec4| (self.fly(burn + axis * self.scale * 1e-6).0 - miss) / 1e-6;
            let mut slope = DVec4::from(DVec4::AXES.map(&mut slope_along));
            // In a flat system, any slope out of the plane is rounding.
            if slope.z.abs() < 1e-3 * slope.length() {
                slope.z = 0.0;
            }
            let change =
                (slope * (-miss / slope.length_squared())).clamp_length_max(0.2) * self.scale;
            let mut shares = std::iter::successors(Some(1.0), |share| Some(share / 2.0)).take(8);
            (burn, (miss, arrival)) = shares.find_map(|share| {
                let tried = burn + change * share;
                Some((tried, self.fly(tried))).filter(|(_, (new, _))| new.abs() < miss.abs())
            })?;
        }
        None
    }
}

fn as_burn(burn: DVec4) -> Burn {
    Burn { time: burn.x, prograde: burn.y, normal: burn.z, radial: burn.w }
}
