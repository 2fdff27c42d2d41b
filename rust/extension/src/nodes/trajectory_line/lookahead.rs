//! Keeps a ship's path known, with as little work on each frame as will do.

use std::sync::Arc;
use std::time::{Duration, Instant};

use cozy_physics_core::n_body::History;
use cozy_physics_core::prediction::{Burn, Forecast, Trajectory};

use super::LineStyle;
use cozy_physics_sim::forces::PathStart;

/// A ship is on its path while it is within this share of its distance and speed round its body.
const TOLERANCE: f64 = 5e-4;

#[derive(Default)]
pub struct Lookahead {
    shown: Option<Forecast>,
    /// A new forecast, which replaces the shown one once it is complete.
    pending: Option<Forecast>,
    burns: Vec<Burn>,
    /// The time up to which the n-body future has been asked for.
    reached: f64,
}

impl Lookahead {
    pub fn shown(&self) -> Option<&Trajectory> {
        self.shown.as_ref().map(Forecast::trajectory)
    }

    pub fn follow(
        &mut self,
        path_start: PathStart,
        burns: &[Burn],
        style: &LineStyle,
    ) -> Option<&Trajectory> {
        let deadline = Instant::now() + Duration::from_secs_f64(style.time_budget / 1000.0);
        // A path through an older system has body indices that are no longer valid.
        for forecast in [&mut self.shown, &mut self.pending] {
            forecast
                .take_if(|it| !Arc::ptr_eq(it.trajectory().system(), &path_start.forces.system));
        }
        let (now, is_replanned) = (path_start.start.time, self.burns != burns);
        let holds = self.shown().is_some_and(|path| {
            is_on(path, &path_start) && now - path.start_time() < 4.0 * style.duration
        });
        if self.pending.is_none() && (is_replanned || !holds) {
            self.burns = burns.to_vec();
            self.pending = Some(Forecast::new(
                path_start.forces,
                path_start.start,
                burns,
                1.1 * style.duration,
            ));
        }
        let forecast = self.pending.as_mut().or(self.shown.as_mut())?;
        if forecast.is_done() && forecast.trajectory().end_time() < now + style.duration {
            forecast.extend_to(now + 1.1 * style.duration);
        }
        while {
            forecast.advance();
            !forecast.is_done() && Instant::now() < deadline
        } {}
        if let Some(whole) = self.pending.take_if(|it| it.is_done() || self.shown.is_none()) {
            self.shown = Some(whole);
        }
        self.shown()
    }

    /// How much of `duration` a `history` may be asked for on this frame.
    pub fn reach(&mut self, history: &History, now: f64, duration: f64, style: &LineStyle) -> f64 {
        let more = style.time_budget / 1000.0 / history.cost_per_second();
        let known = if history.cost_of(self.reached) > 0.01 { now } else { self.reached.max(now) };
        self.reached = (known + more).min(now + duration.min(history.cached_duration() / 2.0));
        self.reached - now
    }
}

fn is_on(path: &Trajectory, path_start: &PathStart) -> bool {
    let start = path_start.start;
    let (global, relative) =
        (path.motion_at(start.time, None), path.motion_at(start.time, path.body_at(start.time)));
    let speed = relative.velocity.length();
    let size = if path.body_at(start.time).is_some() { relative.position.length() } else { speed };
    (path.start_time()..=path.end_time()).contains(&start.time)
        && global.position.distance(start.position)
            <= TOLERANCE * size + 1e-6 * start.position.length()
        && global.velocity.distance(start.velocity)
            <= TOLERANCE * speed + 1e-6 * start.velocity.length()
}
