//! Single burns that change an orbit.

use glam::DVec3;

use super::{MAX_WORK, Planner, Route, TransferError};
use crate::math::root;
use crate::orbit::Motion;
use crate::prediction::search::pause;
use crate::prediction::{DURATION, Forces, Forecast, PathEventKind, Trajectory};

/// A pass is looked for within this many steps of the path: some twenty laps.
const MAX_STEPS: usize = 3000;

impl Planner {
    pub(super) async fn circularization(&mut self, time: f64) -> Result<Route, TransferError> {
        let time = time.max(self.earliest);
        let path = self.waiting(time, time + 1e-3).await;
        self.circle_on(&path, time)
    }

    pub(super) async fn capture(&mut self, body: usize) -> Result<Route, TransferError> {
        let (path, time) = self.find_pass(&self.forces.clone(), body).await?;
        let is_there = path.body_at(time) == Some(body) && time < path.end_time();
        is_there.then_some(()).ok_or(TransferError::NoPass)?;
        self.circle_on(&path, time)
    }

    pub(super) async fn plane_change(&mut self, inclination: f64) -> Result<Route, TransferError> {
        let ((body, parking), pole) = (self.parking_orbit()?, self.forces.system.plane().normal());
        let (first, lap) = (self.earliest, parking.period());
        let path = self.waiting(first, first + 1.01 * lap).await;
        path.impact().is_none().then_some(()).ok_or(TransferError::NotInOrbit)?;

        let height = |time| path.motion_at(time, Some(body)).position.normalize_or_zero().dot(pole);
        let times: Vec<_> = (0..=64).map(|it| first + 1.01 * lap * f64::from(it) / 64.0).collect();
        let node = |pair: &[f64]| match [height(pair[0]), height(pair[1])] {
            [a, b] if a.abs() + b.abs() < 1e-6 => Some(pair[0]),
            [a, b] => (a * b <= 0.0).then(|| root(pair[0], pair[1], height)),
        };
        let (sin, cos) = libm::sincos(inclination);
        let burn_at = |time: f64| {
            let Motion { position, velocity, .. } = path.motion_at(time, Some(body));
            let level = velocity.reject_from(position);
            let rising = if velocity.dot(pole) < -1e-6 * level.length() { -pole } else { pole };
            let heading = pole.cross(position).normalize_or_zero() * cos + rising * sin;
            self.burn_on(&path, time, heading * level.length() - level)
        };
        let burns = times.windows(2).filter_map(node).map(burn_at);
        let cheapest = burns.reduce(|best, it| {
            if it.parts().length() < 0.99 * best.parts().length() { it } else { best }
        });
        cheapest.map(Route::of_one).ok_or(TransferError::NotFound)
    }

    /// The path under `forces` as far as its first periapsis round `body`, and the time of that. With
    /// no such periapsis, it is the time at which the path is nearest.
    pub(super) async fn find_pass(
        &mut self,
        forces: &Forces,
        body: usize,
    ) -> Result<(Trajectory, f64), TransferError> {
        let mut forecast = Forecast::new(forces.clone(), self.start, &[], DURATION.max());
        let (mut seen, mut found) = (0, None);
        for step in 0..MAX_STEPS {
            forecast.advance();
            let events = &forecast.trajectory().events()[seen..];
            seen += events.len();
            let mut passes = events
                .iter()
                .filter(|it| it.kind == PathEventKind::Periapsis && it.body == Some(body));
            found = passes.find(|it| it.time > self.earliest).map(|it| it.time);
            if found.is_some() || forecast.is_done() || self.work > MAX_WORK {
                break;
            }
            if step % 4 == 0 {
                pause().await;
            }
        }
        let path = forecast.trajectory().clone();
        let time = found.unwrap_or_else(|| path.closest_to_body(body).time);
        (time > self.earliest).then_some((path, time)).ok_or(TransferError::NoPass)
    }

    fn circle_on(&self, path: &Trajectory, time: f64) -> Result<Route, TransferError> {
        let body =
            path.body_at(time).filter(|_| path.end_time() >= time).ok_or(TransferError::NoBody)?;
        let (Motion { position, velocity, .. }, system) =
            (path.motion_at(time, Some(body)), &self.forces.system);
        let pull =
            system.isolated_pull(body, position).length() * self.forces.gravity_scale.max(0.0);
        let usual = system.plane().normal().cross(position).normalize_or(DVec3::X);
        let level = velocity.reject_from(position);
        let heading =
            if level.length() > 1e-6 * velocity.length() { level.normalize() } else { usual };
        Ok(Route::of_one(self.burn_on(
            path,
            time,
            heading * (pull * position.length()).sqrt() - velocity,
        )))
    }
}
