//! The search for shots that bend far round a planet.
//!
//! There a time of flight has several launches, one for each way round and number of laps, and a
//! search that starts from a straight shot follows only one of them. This one fires a fan of shots,
//! and corrects those that pass nearest to the target.

use std::f64::consts::TAU;

use glam::{DMat3, DQuat, DVec3};

use super::{AimSolver, MAX_WORK, Shot};
use crate::prediction::{Forces, Forecast};

const SHOTS: u32 = 48;
/// The number of times at which each shot is compared with the target.
const MOMENTS: u32 = 64;
/// The longest flight of a shot, in periods of a circular orbit at the gun's height.
const MAX_LAPS: f64 = 8.0;
/// The greatest gap of a near pass, as a fraction of the target's distance from the planet's
/// centre.
const NEAR: f64 = 0.3;
const MAX_CORRECTED: usize = 12;

impl<T: Fn(f64) -> DVec3> AimSolver<T> {
    /// The hits that nothing blocks, in no order. One hit may be listed several times.
    pub(super) async fn search_fan(&mut self, forces: &Forces, longest: f64) -> Vec<Shot> {
        let mut passes = self.near_passes(forces, longest).await.unwrap_or_default();
        passes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut hits = Vec::new();
        for (_, guess) in passes.into_iter().take(MAX_CORRECTED) {
            hits.extend(self.correct(forces, guess, longest).await);
        }
        hits
    }

    /// The shots that pass near the target, each paired with its relative gap.
    async fn near_passes(&mut self, forces: &Forces, longest: f64) -> Option<Vec<(f64, Shot)>> {
        let (start, system) = (self.start, &forces.system);
        let home = forces.at_start(start).1?;
        let offset = start.position - system.motion_at(home, start.time).position;
        let lap = TAU * (offset.length() / system.isolated_pull(home, offset).length()).sqrt();
        let up = offset.try_normalize()?;
        let east = system.plane().normal().cross(up).normalize_or(up.any_orthonormal_vector());

        let mut passes = Vec::new();
        for tilt in (0..SHOTS).map(|index| TAU * (f64::from(index) + 0.5) / f64::from(SHOTS)) {
            if self.work > MAX_WORK {
                break;
            }
            let velocity = (up * libm::cos(tilt) + east * libm::sin(tilt)) * self.speed;
            let limit = longest.min(MAX_LAPS * lap);
            let path = Forecast::new(forces.clone(), self.launched(velocity), &[], limit)
                .finish_counting(&mut self.work)
                .await;
            let pass = |moment| {
                let duration =
                    (path.end_time() - start.time) * f64::from(moment) / f64::from(MOMENTS);
                let time = start.time + duration;
                let shell = path.motion_at(time, Some(home)).position;
                let goal = (self.target)(time) - system.motion_at(home, time).position;
                let turn_toward = turn_toward(up, shell, goal);
                let gap = (turn_toward * shell).distance(goal) / goal.length();
                (gap, Shot { velocity: turn_toward * velocity, duration })
            };
            let all: Vec<_> = (0..=MOMENTS).map(pass).collect();
            let is_nearest = |&index: &usize| {
                let (gap, after) = (all[index].0, all.get(index + 1));
                gap < NEAR.min(all[index - 1].0) && after.is_none_or(|after| gap <= after.0)
            };
            passes.extend((1..all.len()).filter(is_nearest).map(|index| all[index]));
        }
        Some(passes)
    }

    /// Corrects a near pass to a hit, by the secant method on the time of flight.
    async fn correct(&mut self, forces: &Forces, guess: Shot, longest: f64) -> Option<Shot> {
        (self.work < 2.0 * MAX_WORK).then_some(())?;
        self.last = Some((guess, self.jacobian(guess).await));
        let mut old = (guess.duration, self.try_speed_deficit(guess.duration).await?);
        let mut duration = 0.99 * guess.duration;
        for _ in 0..10 {
            let speed_deficit = self.try_speed_deficit(duration).await?;
            if speed_deficit == 0.0 {
                return self.verify(forces, duration).await.ok();
            }
            let (stride, most) =
                (speed_deficit * (duration - old.0) / (old.1 - speed_deficit), duration / 10.0);
            old = (duration, speed_deficit);
            duration = (duration + stride.max(-most).min(most)).min(longest);
        }
        None
    }

    /// The Jacobian of the end point of `shot` with respect to its launch velocity, divided by its
    /// time of flight. On a strongly curved path it is far from the identity.
    pub(super) async fn jacobian(&mut self, shot: Shot) -> DMat3 {
        let nudge = 1e-3 * self.speed;
        let end = self.end_of(shot.velocity, shot.duration).await;
        let mut columns = DVec3::AXES;
        for column in &mut columns {
            *column = (self.end_of(shot.velocity + *column * nudge, shot.duration).await - end)
                / (nudge * shot.duration);
        }
        let [x, y, z] = columns;
        DMat3::from_cols(x, y, z)
    }
}

/// The turn about `up`, of a right angle at most, that takes `shell` toward `goal`.
///
/// A planet is nearly the same all round `up`, so one flat fan stands for shots to every side.
fn turn_toward(up: DVec3, shell: DVec3, goal: DVec3) -> DQuat {
    let [from, to] = [shell, goal].map(|it| it.reject_from_normalized(up).normalize_or_zero());
    if from.dot(to) > 0.0 { DQuat::from_rotation_arc(from, to) } else { DQuat::IDENTITY }
}
