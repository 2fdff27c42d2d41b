//! The launch that hits a moving target.
//!
//! Each time of flight has one launch that gets there. Its speed falls as that time grows, and then
//! rises again: the low arc is where it first equals the gun's, and the high arc where it next does.
//! Where that finds nothing, [`fan`] looks farther round the planet.

mod fan;

use glam::{DMat3, DVec3};

use super::{Forces, Forecast, InitialState, Search, search};
use crate::math::{RootFinder, outer};

/// The budget of one search, in estimated seconds of processor time.
const MAX_WORK: f64 = 0.03;
/// The ratio between successive times of flight that are tried.
const GROWTH: f64 = 1.25;
/// The noise in a path that crosses a jump in the force, as a fraction of the launch speed.
const ROUGHNESS: f64 = 3e-5;

/// Which of the two launches to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShotArc {
    /// The arc with the shorter time of flight.
    Low,
    /// The arc with the longer time of flight.
    High,
}

/// A launch that hits.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// The launch velocity, relative to the start's own velocity.
    pub velocity: DVec3,
    /// The time of flight.
    pub duration: f64,
}

/// Why there is no shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AimError {
    /// No launch at that speed gets there in time.
    #[error("out of range")]
    OutOfRange,
    /// The path runs into a celestial body first.
    #[error("blocked")]
    Blocked,
}

/// Finds the launch from `start` at `speed` that meets `target`, within `longest` seconds.
///
/// `target` gives a global position for a time on the system's clock.
pub fn aim(
    forces: &Forces,
    start: InitialState,
    target: impl Fn(f64) -> DVec3,
    speed: f64,
    arc: ShotArc,
    longest: f64,
) -> Result<Shot, AimError> {
    search::run(find_shot(forces, start, target, speed, arc, longest))
}

/// As [`aim`], as a search that can be spread out.
pub fn search_aim(
    forces: Forces,
    start: InitialState,
    target: impl Fn(f64) -> DVec3 + Send + Sync + 'static,
    speed: f64,
    arc: ShotArc,
    longest: f64,
) -> Search<Result<Shot, AimError>> {
    Search::new(async move { find_shot(&forces, start, target, speed, arc, longest).await })
}

async fn find_shot(
    forces: &Forces,
    start: InitialState,
    target: impl Fn(f64) -> DVec3,
    speed: f64,
    arc: ShotArc,
    longest: f64,
) -> Result<Shot, AimError> {
    let range = target(start.time).distance(start.position).max(1e-9);
    let mut solver = AimSolver {
        forces: forces.without_floors(),
        start,
        target,
        speed,
        range,
        last: None,
        low_arc_by: 0.0,
        is_rough: false,
        work: 0.0,
    };

    if arc == ShotArc::High
        && let Some(shot) = solver.search_high_arc(forces, longest).await
    {
        return Ok(shot);
    }
    (solver.last, solver.work) = (None, 0.0);
    let miss = match solver.search_longer_flights(forces, arc, longest).await {
        Err(miss) if arc == ShotArc::High || miss == AimError::OutOfRange => miss,
        output => return output,
    };
    solver.work = 0.0;
    let hits = solver.search_fan(forces, longest).await.into_iter();
    let by_duration = |a: &Shot, b: &Shot| a.duration.total_cmp(&b.duration);
    let hit = match arc {
        ShotArc::Low => hits.min_by(by_duration),
        ShotArc::High => hits.filter(|it| it.duration > solver.low_arc_by).max_by(by_duration),
    };
    hit.ok_or(miss)
}

struct AimSolver<T> {
    forces: Forces,
    start: InitialState,
    target: T,
    speed: f64,
    range: f64,
    /// The last shot that hit, and its Jacobian. The next solve starts from them.
    last: Option<(Shot, DMat3)>,
    /// An upper bound on the low arc's time of flight, once a search has passed it.
    low_arc_by: f64,
    /// Whether a search has stalled on noise.
    is_rough: bool,
    work: f64,
}

impl<T: Fn(f64) -> DVec3> AimSolver<T> {
    /// Tries ever longer flights, starting from a straight one.
    async fn search_longer_flights(
        &mut self,
        forces: &Forces,
        arc: ShotArc,
        longest: f64,
    ) -> Result<Shot, AimError> {
        let Self { start, speed, range, .. } = *self;
        let closing = (self.target)(start.time + 1e-3)
            .distance((self.target)(start.time) + start.velocity * 1e-3)
            / 1e-3;
        let (mut duration, mut wanted) =
            (0.5 * range / (speed + closing), if arc == ShotArc::Low { 1 } else { 2 });
        // The last two times of flight that were tried, each with its speed deficit.
        let (mut older, mut old) =
            ((duration / 8.0, f64::INFINITY), (duration / 4.0, f64::INFINITY));
        while duration < longest * GROWTH && self.work < MAX_WORK {
            let new = (duration.min(longest), self.speed_deficit(duration.min(longest)).await);
            let mut brackets = [(old, new), (new, new)];
            if old.1 > 0.0 && old.1 < older.1 && old.1 < new.1 {
                // At the edge of its range, both arcs lie between two tries.
                let best = self.least_speed_deficit(older.0, new.0).await;
                brackets = [(older, best), (best, new)];
            }
            for (from, to) in
                brackets.into_iter().filter(|(from, to)| (from.1 > 0.0) != (to.1 > 0.0))
            {
                wanted -= 1;
                if wanted == 0 {
                    return self.fire(forces, from.0, to.0).await;
                }
                self.low_arc_by = to.0;
            }
            // Far too fast, and getting no better: longer flights will not help.
            if older.1 > speed && older.1 <= old.1 && old.1 <= new.1 {
                break;
            }
            (older, old, duration) = (old, new, duration * GROWTH);
        }
        Err(AimError::OutOfRange)
    }

    /// Finds a high arc on a planet, starting from a shot straight up.
    ///
    /// This spares the shorter flights, which are slow to work out where they cross air or rock.
    async fn search_high_arc(&mut self, forces: &Forces, longest: f64) -> Option<Shot> {
        let (start, target) = (self.start, &self.target);
        let home = forces.system.motion_at(forces.at_start(start).1?, start.time);
        let offset = start.position - home.position;
        let velocity = offset.try_normalize()? * self.speed;
        let path = Forecast::new(forces.clone(), self.launched(velocity), &[], longest)
            .finish_counting(&mut self.work)
            .await;
        let aloft = path.impact()?.time - start.time;
        let gap = |duration: &f64| {
            let time = start.time + duration;
            path.motion_at(time, None).position.distance(target(time))
        };
        let descent = (16..32).map(|i| aloft * f64::from(i) / 32.0);
        let mut duration = descent.min_by(|a, b| gap(a).total_cmp(&gap(b)))?;

        self.last = Some((Shot { velocity, duration }, DMat3::IDENTITY));
        let is_too_slow = loop {
            // The sooner that it is met, the less a target that moves off has gone round the planet.
            match self.try_speed_deficit(duration).await {
                Some(speed_deficit) => break speed_deficit > 0.0,
                None if duration > aloft / 2.0 => duration -= aloft / 8.0,
                None => return None,
            }
        };
        let mut stride = aloft / if is_too_slow { -32.0 } else { 32.0 };
        while self.work < MAX_WORK && duration > aloft / 4.0 && duration < longest {
            let next = (duration + stride).min(longest);
            match self.try_speed_deficit(next).await {
                // The last launch was too far from this one to start from.
                None => stride /= 4.0,
                Some(speed_deficit) if (speed_deficit > 0.0) != is_too_slow => {
                    return self.fire(forces, duration.min(next), duration.max(next)).await.ok();
                }
                // Going back, a long stride could leap over both arcs.
                Some(_) if is_too_slow => duration = next,
                Some(_) => (duration, stride) = (next, (1.5 * stride).min(aloft / 8.0)),
            }
        }
        None
    }

    /// The speed deficit: the launch speed needed to hit in `duration`, minus the gun's. `None` if
    /// no launch is found.
    async fn try_speed_deficit(&mut self, duration: f64) -> Option<f64> {
        let speed_deficit = self.solve(duration).await?.length() - self.speed;
        // Any closer is noise, which the search would chase.
        let noise = if self.is_rough { ROUGHNESS } else { 1e-6 };
        Some(if speed_deficit.abs() < noise * self.speed { 0.0 } else { speed_deficit })
    }

    async fn speed_deficit(&mut self, duration: f64) -> f64 {
        self.try_speed_deficit(duration).await.unwrap_or(10.0 * self.speed)
    }

    /// The time of flight between `low` and `high` with the least speed deficit, and that deficit.
    async fn least_speed_deficit(&mut self, mut low: f64, mut high: f64) -> (f64, f64) {
        let mut in_range = None;
        for _ in 0..10 {
            let (middle, nudge) = (low.midpoint(high), (high - low) * 0.02);
            let late = (middle + nudge, self.speed_deficit(middle + nudge).await);
            let early = (middle - nudge, self.speed_deficit(middle - nudge).await);
            in_range = [late, early].into_iter().find(|it| it.1 <= 0.0).or(in_range);
            *(if late.1 < early.1 { &mut low } else { &mut high }) = middle;
        }
        // Deficits within the noise are all zero, so the search can slide off a very shallow dip.
        let least = (low, self.speed_deficit(low).await);
        if least.1 > 0.0 { in_range.unwrap_or(least) } else { least }
    }

    async fn fire(&mut self, forces: &Forces, from: f64, to: f64) -> Result<Shot, AimError> {
        let mut finder = RootFinder::new(
            (from, self.speed_deficit(from).await),
            (to, self.speed_deficit(to).await),
        );
        while let Some(duration) = finder.guess() {
            finder.accept(duration, self.speed_deficit(duration).await);
        }
        self.verify(forces, finder.root()).await
    }

    /// The shot that takes `duration`, if it has the gun's speed and a clear path.
    async fn verify(&mut self, forces: &Forces, duration: f64) -> Result<Shot, AimError> {
        let velocity = self.solve(duration).await.filter(|it| self.has_launch_speed(*it));
        let velocity = velocity.ok_or(AimError::OutOfRange)?;
        let velocity =
            if self.is_rough { self.polish(Shot { velocity, duration }).await } else { velocity };
        // A target on the ground is hit just as the ground is.
        let path = Forecast::new(forces.clone(), self.launched(velocity), &[], duration * 0.999)
            .finish_counting(&mut 0.0)
            .await;
        if path.impact().is_some() {
            Err(AimError::Blocked)
        } else {
            Ok(Shot { velocity, duration })
        }
    }

    fn has_launch_speed(&self, velocity: DVec3) -> bool {
        (velocity.length() / self.speed - 1.0).abs() < 1e-4
    }

    /// The launch velocity of `shot`, after one Newton step if it misses widely and that helps.
    ///
    /// Broyden's method also stalls where its Jacobian is out of date, which looks like noise.
    async fn polish(&mut self, shot: Shot) -> DVec3 {
        let Shot { velocity, duration } = shot;
        let goal = (self.target)(self.start.time + duration);
        let miss = (self.end_of(velocity, duration).await - goal) / duration;
        if miss.length() < ROUGHNESS / 6.0 * self.speed {
            return velocity;
        }
        let polished = velocity - self.jacobian(shot).await.inverse() * miss;
        let is_better = self.has_launch_speed(polished)
            && self.end_of(polished, duration).await.distance(goal) < miss.length() * duration;
        if is_better { polished } else { velocity }
    }

    fn launched(&self, velocity: DVec3) -> InitialState {
        InitialState { velocity: self.start.velocity + velocity, ..self.start }
    }

    /// The position of a shot after `duration`, ignoring obstacles.
    async fn end_of(&mut self, velocity: DVec3, duration: f64) -> DVec3 {
        let path = Forecast::new(self.forces.clone(), self.launched(velocity), &[], duration);
        path.finish_counting(&mut self.work)
            .await
            .motion_at(self.start.time + duration, None)
            .position
    }

    /// The launch velocity that hits in `duration`, by Broyden's method from the last shot that
    /// hit.
    async fn solve(&mut self, duration: f64) -> Option<DVec3> {
        let goal = (self.target)(self.start.time + duration);
        let straight = (goal - self.start.position) / duration - self.start.velocity;
        let (mut velocity, mut slope) =
            self.last.map_or((straight, DMat3::IDENTITY), |(shot, slope)| (shot.velocity, slope));
        let mut before: Option<(DVec3, DVec3)> = None;
        for _ in 0..14 {
            if !(velocity.length() < 1e3 * (self.speed + straight.length())
                && self.work < 2.0 * MAX_WORK)
            {
                break;
            }
            let miss = (self.end_of(velocity, duration).await - goal) / duration;
            let has_stalled = miss.length() < ROUGHNESS * self.speed
                && before.is_some_and(|(_, missed)| miss.length() > 0.5 * missed.length());
            self.is_rough |= has_stalled;
            if has_stalled || miss.length() * duration < 1e-6 * self.range + 1e-14 * goal.length() {
                self.last = Some((Shot { velocity, duration }, slope));
                return Some(velocity);
            }
            if let Some((moved, missed)) = before {
                slope += outer(miss - missed - slope * moved, moved / moved.length_squared());
            }
            let correction =
                (slope.inverse() * -miss).clamp_length_max(self.speed.max(velocity.length()));
            (before, velocity) = (Some((correction, miss)), velocity + correction);
        }
        None
    }
}
