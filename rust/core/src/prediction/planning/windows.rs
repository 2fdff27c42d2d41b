//! Compares many times of departure and of flight, on conics round one hub.

use std::f64::consts::{PI, TAU};

use glam::DVec3;

use crate::gravity::System;
use crate::orbit::{Conic, Lambert, Motion, Plane};
use crate::prediction::Burn;
use crate::prediction::search::pause;

/// The departures that are tried in each lap, and the most laps that are tried.
const DEPARTURES: u32 = 16;
const MAX_LAPS: f64 = 40.0;

/// The times of flight that are tried for each departure.
const FLIGHTS: u32 = 12;

/// The span of the search is cut into this many windows, of which the best few are refined.
const WINDOWS: usize = 12;
const REFINED: usize = 6;

/// The most whole laps that a rendezvous may take to catch up.
const PHASING_LAPS: u32 = 6;

/// The points of a parking orbit from which an escape is tried.
const ESCAPE_POINTS: u32 = 40;

/// How something moves round the hub.
#[derive(Clone, Copy)]
pub(super) enum Track {
    /// It has this conic at the start.
    Conic(Conic),
    /// It is the body at this index.
    Body(usize),
}

/// The orbit round a body, other than the hub, that the ship has to leave first.
pub(super) struct Escape {
    pub gm: f64,
    /// The distance at which the body's pull ends.
    pub reach: f64,
    pub floor: f64,
    pub points: Vec<Conic>,
}

impl Escape {
    pub fn new(parking: Conic, reach: f64, floor: f64) -> Self {
        let point =
            |index| parking.after(parking.period() * f64::from(index) / f64::from(ESCAPE_POINTS));
        Self {
            gm: parking.gm,
            reach,
            floor,
            points: (0..ESCAPE_POINTS).filter_map(point).collect(),
        }
    }

    /// The velocity at `offset` of the hyperbola that leaves with `exit`, unless it meets the ground.
    pub fn velocity(&self, offset: DVec3, exit: DVec3) -> Option<DVec3> {
        let ((out, distance), (direction, speed)) =
            (offset.normalize_and_length(), exit.normalize_and_length());
        let excess = (speed * speed - 2.0 * self.gm / self.reach).max(0.1 * speed * speed);
        let bend = (1.0 + 4.0 * self.gm / (distance * excess * (1.0 + direction.dot(out)))).sqrt();
        let velocity = (direction * (bend + 1.0) + out * (bend - 1.0)) * (excess.sqrt() / 2.0);
        let is_clear =
            velocity.dot(out) >= 0.0 || periapsis(self.gm, offset, velocity) > self.floor;
        (is_clear && velocity.is_finite()).then_some(velocity)
    }

    fn least_burn(&self, exit: DVec3) -> Option<f64> {
        let burn =
            |point: &Conic| Some(self.velocity(point.offset, exit)?.distance(point.velocity));
        self.points.iter().filter_map(burn).min_by(f64::total_cmp)
    }
}

/// What the flight is for.
#[derive(Clone, Copy)]
pub(super) enum Arrival {
    /// To pass the target, at whatever speed.
    Pass(Track),
    /// To stop beside it.
    Stop(Track),
    /// To pass the hub itself at this distance.
    Hub(f64),
}

pub(super) struct WindowSearch<'a> {
    pub system: &'a System,
    pub hub: usize,
    /// The distance from the hub that no flight may come within.
    pub floor: f64,
    /// The time of the tracks' conics, and the soonest departure.
    pub now: f64,
    pub earliest: f64,
    pub origin: Track,
    pub escape: Option<Escape>,
    pub arrival: Arrival,
    /// Whether a flight may have a second burn on the way.
    pub may_correct: bool,
}

/// One flight that is tried.
#[derive(Clone, Copy)]
struct Choice {
    departure: f64,
    duration: f64,
    /// The share of the target's distance from the origin's plane that is left for a second burn.
    left: f64,
    /// The share of the flight at which that burn comes.
    split: f64,
    /// Whole laps on the way, and which of the two such conics it is.
    laps: (u32, bool),
}

/// A flight on conics.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    choice: Choice,
    pub departure: f64,
    pub arrival: f64,
    /// The change of velocity round the hub at the departure.
    pub change: DVec3,
    pub correction: Option<Burn>,
    /// The velocity at the arrival, relative to the target.
    pub approach: DVec3,
    pub delta_v: f64,
    /// What its change of velocity is multiplied by, for the time that it takes.
    pub penalty: f64,
}

impl Estimate {
    fn score(&self) -> f64 {
        self.delta_v * self.penalty
    }
}

impl WindowSearch<'_> {
    /// The best flight of each of the best windows, best first.
    pub async fn best(&self) -> Vec<Estimate> {
        let Some(scales) = self.scales() else { return Vec::new() };
        let mut windows = [None::<Estimate>; WINDOWS + 1];
        let laps = (scales.span / scales.lap).ceil();
        for (index, lap) in (0..laps.min(MAX_LAPS) as u32)
            .map(|it| (it, (f64::from(it) * (laps / MAX_LAPS).max(1.0)).floor()))
        {
            for phase in 0..scales.departures {
                let wait = (lap + f64::from(phase) / f64::from(scales.departures)) * scales.lap;
                // The first lap is a window of its own, so that nobody waits for a mere rounding.
                let window = if index == 0 && laps > 4.0 {
                    WINDOWS
                } else {
                    (wait / (laps * scales.lap) * WINDOWS as f64) as usize
                };
                for (count, choice) in
                    self.choices(self.earliest + wait, index == 0, &scales).enumerate()
                {
                    let found = self.estimate(choice, &scales);
                    windows[window] = better(windows[window], found);
                    if count % 16 == 0 {
                        pause().await;
                    }
                }
            }
        }
        let mut best: Vec<_> = windows.into_iter().flatten().collect();
        best.sort_by(|a, b| a.score().total_cmp(&b.score()));
        best.truncate(REFINED);
        best.extend(
            windows[WINDOWS].filter(|first| best.iter().all(|it| it.departure != first.departure)),
        );
        for estimate in &mut best {
            *estimate = self.refine(*estimate, &scales).await;
        }
        best.sort_by(|a, b| a.score().total_cmp(&b.score()));
        best
    }

    pub fn motion_of(&self, track: Track, time: f64) -> Option<Motion> {
        match track {
            Track::Conic(conic) => conic.after(time - self.now).map(|it| it.motion()),
            Track::Body(body) => {
                Some(self.system.motion_at(body, time) - self.system.motion_at(self.hub, time))
            }
        }
    }

    /// The `gm` of the hub, as the origin's conic has it.
    pub fn gm(&self) -> f64 {
        match self.origin {
            Track::Conic(conic) => conic.gm,
            Track::Body(_) => self.system.body(self.hub).gm(),
        }
    }

    /// The time of a track's lap, and its least and greatest distance.
    fn extent(&self, track: Track) -> Option<[f64; 3]> {
        let (period, near, far) = match track {
            Track::Body(body) => {
                self.system.rail(body).map(|it| (it.period(), it.periapsis(), it.apoapsis()))?
            }
            Track::Conic(conic) => Some(conic.osculating(Plane::Xy))
                .map(|it| (it.period, it.periapsis, it.apoapsis))?,
        };
        Some([period.min(100.0 * TAU * (far.powi(3) / self.gm()).sqrt()), near, far])
    }

    fn scales(&self) -> Option<Scales> {
        let [lap, near, far] = self.extent(self.origin)?;
        let [other_lap, other_near, other_far] = match self.arrival {
            Arrival::Pass(track) | Arrival::Stop(track) => self.extent(track)?,
            Arrival::Hub(distance) => [lap, distance, distance],
        };
        let half_lap = |a: f64, b: f64| PI * (a.midpoint(b).powi(3) / self.gm()).sqrt();
        let (longer, synodic) =
            (lap.max(other_lap), (lap.recip() - other_lap.recip()).abs().recip());
        let (span, patience) = match (self.arrival, &self.escape) {
            (Arrival::Hub(_), _) => (lap, 10.0 * lap),
            (Arrival::Stop(_), _) => (1.2 * synodic.clamp(longer, 30.0 * longer), 50.0 * longer),
            (_, None) => (1.1 * synodic.clamp(longer, 6.0 * longer), 10.0 * longer),
            (_, Some(_)) => (2.0 * synodic.min(6.0 * longer), 7.0 * synodic.min(6.0 * longer)),
        };
        let flights = [0.35 * half_lap(near, other_near), 1.6 * half_lap(far, other_far)];
        let (lap, departures) = if self.escape.is_some() {
            (lap.min(other_lap), 2 * DEPARTURES)
        } else {
            (lap, DEPARTURES)
        };
        (span + flights[1] < 1e10 && flights[0] > 0.0).then_some(Scales {
            lap,
            other_lap,
            departures,
            span,
            patience,
            flights,
        })
    }

    fn choices(
        &self,
        departure: f64,
        is_first_lap: bool,
        scales: &Scales,
    ) -> impl Iterator<Item = Choice> + use<> {
        let ([shortest, longest], lap) = (scales.flights, scales.other_lap);
        let single =
            move |duration| Choice { departure, duration, left: 0.0, split: 0.5, laps: (0, false) };
        let count = if matches!(self.arrival, Arrival::Hub(_)) { 1 } else { FLIGHTS };
        let share = |index: u32| f64::from(index) / f64::from(FLIGHTS - 1);
        let direct =
            (0..count).map(move |it| single(shortest * libm::pow(longest / shortest, share(it))));
        let with_correction = direct.clone().map(|it| Choice { left: 1.0, ..it });
        let laps =
            if is_first_lap && matches!(self.arrival, Arrival::Stop(_)) { PHASING_LAPS } else { 0 };
        let lag = if laps > 0 { self.lag_of_target(departure).unwrap_or_default() } else { 0.0 };
        let phasing =
            (1..=laps).flat_map(|laps| [(laps, false), (laps, true)]).flat_map(move |laps| {
                // The cheapest ends just short of where it began, when the target comes by there.
                let returning = (f64::from(laps.0 + 1) - lag).round() + lag - 0.005;
                let spread = (0..FLIGHTS).map(move |it| f64::from(laps.0) - 0.1 + 1.3 * share(it));
                spread.chain([returning]).map(move |it| Choice { laps, ..single(lap * it) })
            });
        direct
            .chain(with_correction.take(if self.may_correct { usize::MAX } else { 0 }))
            .chain(phasing)
    }

    /// The share of a lap by which the target is behind the origin at `time`.
    fn lag_of_target(&self, time: f64) -> Option<f64> {
        let (Arrival::Pass(track) | Arrival::Stop(track)) = self.arrival else { return None };
        let (own, other) =
            (self.motion_of(self.origin, time)?.position, self.motion_of(track, time)?);
        let normal = other.position.cross(other.velocity).try_normalize()?;
        Some(libm::atan2(other.position.cross(own).dot(normal), other.position.dot(own)) / TAU)
    }

    fn estimate(&self, choice: Choice, scales: &Scales) -> Option<Estimate> {
        let Choice { departure, mut duration, left, split, laps } = choice;
        (departure >= self.earliest
            && (0.0..=1.0).contains(&left)
            && (0.15..=0.85).contains(&split))
        .then_some(())?;
        let (from, gm) = (self.motion_of(self.origin, departure)?, self.gm());
        let normal = from.position.cross(from.velocity).normalize_or(self.system.plane().normal());
        let (mut correction, mut penalised) = (None, departure - self.earliest);
        let (leaving, approach) = match self.arrival {
            Arrival::Hub(distance) => {
                let (out, height) = from.position.normalize_and_length();
                let leaving = normal.cross(out)
                    * (2.0 * gm * distance / (height * (height + distance))).sqrt();
                duration = PI * (height.midpoint(distance).powi(3) / gm).sqrt();
                (leaving, -out)
            }
            Arrival::Pass(track) | Arrival::Stop(track) => {
                let to = self.motion_of(track, departure + duration)?;
                let aim = (to.position - normal * (to.position.dot(normal) * left)).normalize()
                    * to.position.length();
                let lambert = Lambert { gm, from: from.position, to: aim, normal };
                let [leaving, mut arriving] = match laps {
                    (0, _) => lambert.solve(duration),
                    (laps, is_wide) => lambert.solve_with_laps(duration, laps, is_wide),
                }?;
                let (falls, rises) = (leaving.dot(from.position) < 0.0, arriving.dot(aim) > 0.0);
                let is_long_way = from.position.cross(aim).dot(normal) < 0.0;
                let passes_periapsis =
                    laps.0 > 0 || falls && rises || is_long_way && (falls || rises);
                (!passes_periapsis || periapsis(gm, from.position, leaving) > self.floor)
                    .then_some(())?;
                if left > 0.0 {
                    let on_the_way = Conic { gm, offset: from.position, velocity: leaving }
                        .after(split * duration)?;
                    let rest = Lambert { from: on_the_way.offset, to: to.position, ..lambert }
                        .solve((1.0 - split) * duration)?;
                    let (time, change) =
                        (departure + split * duration, rest[0] - on_the_way.velocity);
                    correction = Some(Burn::of_change(
                        time,
                        self.system.plane(),
                        on_the_way.offset,
                        on_the_way.velocity,
                        change,
                    ));
                    arriving = rest[1];
                }
                (leaving, arriving - to.velocity)
            }
        };
        let change = leaving - from.velocity;
        let mut delta_v =
            self.escape.as_ref().map_or(Some(change.length()), |it| it.least_burn(change))?;
        delta_v += correction.map_or(0.0, |it| it.parts().length());
        if matches!(self.arrival, Arrival::Stop(_)) {
            (delta_v, penalised) = (delta_v + approach.length(), penalised + duration);
        }
        // A second burn has to be worth the trouble.
        let penalty =
            (1.0 + penalised / scales.patience) * if correction.is_some() { 1.03 } else { 1.0 };
        let arrival = departure + duration;
        delta_v.is_finite().then_some(Estimate {
            choice,
            departure,
            arrival,
            change,
            correction,
            approach,
            delta_v,
            penalty,
        })
    }

    /// A pattern search. Moves that keep the arrival follow the narrow valleys near half a turn.
    async fn refine(&self, mut best: Estimate, scales: &Scales) -> Estimate {
        let mut size = 1.0;
        for _ in 0..60 {
            let (from, before) = (best.choice, best.score());
            let (turn, flight) = (
                scales.lap / f64::from(scales.departures),
                0.08 * from.duration.min(scales.other_lap),
            );
            let is_split = f64::from(from.left > 0.0);
            let moves = [
                [turn, 0.0, 0.0, 0.0],
                [0.0, flight, 0.0, 0.0],
                [turn, -turn, 0.0, 0.0],
                [turn, flight, 0.0, 0.0],
                [turn, -flight, 0.0, 0.0],
                [0.0, 0.0, 0.25 * is_split, 0.0],
                [0.0, 0.0, 0.0, 0.15 * is_split],
            ];
            for step in moves.into_iter().filter(|it| *it != [0.0; 4]) {
                for size in [size, -size] {
                    let ([departure, duration, left, split], it) =
                        (step.map(|it| it * size), best.choice);
                    let choice = Choice {
                        departure: it.departure + departure,
                        duration: it.duration + duration,
                        left: it.left + left,
                        split: it.split + split,
                        ..it
                    };
                    best = better(Some(best), self.estimate(choice, scales)).unwrap_or(best);
                }
            }
            pause().await;
            if best.score() > before * (1.0 - 1e-5) {
                size /= 2.0;
            }
            if size < 2e-3 {
                break;
            }
        }
        best
    }
}

/// The times that matter in a search.
struct Scales {
    /// The origin's lap, and the departures that are tried in it.
    lap: f64,
    departures: u32,
    other_lap: f64,
    /// How far ahead departures are tried.
    span: f64,
    /// The wait that is as bad as twice the change of velocity.
    patience: f64,
    /// The shortest and the longest flight.
    flights: [f64; 2],
}

fn better(old: Option<Estimate>, new: Option<Estimate>) -> Option<Estimate> {
    old.into_iter().chain(new).min_by(|a, b| a.score().total_cmp(&b.score()))
}

fn periapsis(gm: f64, offset: DVec3, velocity: DVec3) -> f64 {
    let momentum = offset.cross(velocity);
    let eccentricity = (velocity.cross(momentum) / gm - offset.normalize_or_zero()).length();
    momentum.length_squared() / (gm * (1.0 + eccentricity))
}
