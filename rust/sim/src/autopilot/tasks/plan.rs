//! Flying a plan. Its predicted path is the *reference*.
//!
//! Real burns take time, and so end a little off the reference. So each is aimed anew at where the
//! reference is at the next burn or at the arrival, and small *trims* on the way do the same.

use std::sync::Arc;

use cozy_physics_core::prediction::{
    Burn, DURATION, Forces, Forecast, InitialState, Planner, Search, Trajectory,
};
use glam::DVec3;

use super::burn::FiniteBurn;
use super::{Failure, FlightState, Progress, Step, going, require};
use crate::autopilot::Demand;

/// The slices of a search that are done in one step: about half a millisecond.
const SLICES: usize = 12;

/// The steps of the reference that are worked out in one step of the game.
const REFERENCE_STEPS: usize = 100;

/// The most trims between two burns, and after the last.
const TRIMS: u32 = 4;
const FINAL_TRIMS: u32 = 2;

/// The seconds that are left for a search before its burn.
const SEARCH_TIME: f64 = 1.0;

enum Stage {
    /// The reference is being worked out.
    Preparing(Box<Forecast>),
    /// Until this time of the clock.
    Waiting(f64),
    Deciding,
    /// With the time of the burn, and the flight's gain when the search began.
    Searching(Search<Option<DVec3>>, f64, DVec3),
    Burning(FiniteBurn),
}

pub(super) struct PlanFlight {
    burns: Arc<[Burn]>,
    arrival: Option<f64>,
    reference: Option<Arc<Trajectory>>,
    /// The index of the next burn, and the trims that have been considered since the one before.
    next: usize,
    trims: u32,
    is_trim: bool,
    stage: Stage,
}

impl PlanFlight {
    pub fn new(
        mut forces: Forces,
        start: InitialState,
        burns: Arc<[Burn]>,
        arrival: Option<f64>,
    ) -> Self {
        forces.thrust = None;
        let last = burns.last().map_or(start.time, |it| it.time);
        let arrival = arrival.filter(|&it| it > last);
        // The margin is for the trims after the last burn.
        let duration = (arrival.unwrap_or(last + 600.0) - start.time).clamp(0.0, DURATION.max());
        let on_time: Vec<_> =
            burns.iter().map(|it| Burn { time: it.time.max(start.time), ..*it }).collect();
        let stage = Stage::Preparing(Box::new(Forecast::new(forces, start, &on_time, duration)));
        Self {
            burns: on_time.into(),
            arrival,
            reference: None,
            next: 0,
            trims: 0,
            is_trim: false,
            stage,
        }
    }

    pub fn needs_path(&self) -> bool {
        matches!(self.stage, Stage::Deciding)
    }

    pub fn step(&mut self, flight: &FlightState) -> Step {
        let mut demand = Demand::default();
        match &mut self.stage {
            Stage::Preparing(forecast) => {
                (0..REFERENCE_STEPS).for_each(|_| forecast.advance());
                if forecast.is_done() {
                    self.reference = Some(Arc::new(forecast.trajectory().clone()));
                    require(self.delta_v() <= flight.abilities.delta_v, Failure::TooLittleFuel)?;
                    require(flight.abilities.main > 0.0, Failure::NoEngine)?;
                    self.stage = Stage::Deciding;
                }
            }
            Stage::Waiting(until) if flight.time < *until - 4.0 * flight.step => {
                demand.lasts = 2.0 * (*until - flight.time - 3.0 * flight.step)
            }
            Stage::Waiting(_) => self.stage = Stage::Deciding,
            Stage::Deciding => match self.decide(flight)? {
                Some(stage) => self.stage = stage,
                None => return Ok(None),
            },
            Stage::Searching(search, time, gained) => {
                if let Some(change) = (0..SLICES).find_map(|_| search.advance()) {
                    let (time, gained) = (*time, *gained);
                    let change = self.accept(change, flight)?;
                    self.stage = change.map_or(Stage::Deciding, |it| {
                        Stage::Burning(FiniteBurn::new(time, it, gained))
                    });
                }
            }
            Stage::Burning(burn) => {
                let had_begun = burn.has_begun;
                let step = burn.step(flight);
                let is_news = !self.is_trim && !had_begun && (burn.has_begun || step.is_none());
                let progress = if is_news {
                    Progress::Burning(self.burns[self.next].time)
                } else {
                    Progress::Going
                };
                if step.is_none() {
                    (self.next, self.trims) =
                        if self.is_trim { (self.next, self.trims) } else { (self.next + 1, 0) };
                    self.stage = Stage::Deciding;
                }
                return Ok(Some((step.unwrap_or_default(), progress)));
            }
        }
        going(demand)
    }

    /// The next thing to do. None if that is nothing.
    fn decide(&mut self, flight: &FlightState) -> Result<Option<Stage>, Failure> {
        let (Some((forces, start)), Some(reference)) =
            (flight.path.clone(), self.reference.clone())
        else {
            return Ok(Some(Stage::Deciding));
        };
        let soonest = |size| flight.time + SEARCH_TIME + FiniteBurn::lead(size, flight);
        let waypoint = |index: usize| {
            self.burns
                .get(index)
                .map(|it| it.time)
                .or(self.arrival)
                .filter(|&it| it <= reference.end_time())
        };
        let (trim_time, due) = (soonest(0.0), self.burns.get(self.next));
        let aim_at =
            due.map_or(f64::INFINITY, |it| it.time - (soonest(it.parts().length()) - flight.time));
        let may_trim = self.next > 0
            && trim_time + 2.0 * (trim_time - flight.time) < aim_at.min(reference.end_time())
            && self.trims < if due.is_some() { TRIMS } else { FINAL_TRIMS };

        let (time, until, guess) = match due {
            _ if may_trim => {
                // The first trim comes at once, and each later one after two thirds of the time
                // that was left.
                let since = self.burns[self.next - 1].time;
                let at = aim_at - (aim_at - since) / 3_f64.powi(self.trims as i32);
                if due.is_some() && flight.time < at - 5.0 * flight.step {
                    return Ok(Some(Stage::Waiting(at)));
                }
                self.trims += 1;
                (trim_time, waypoint(self.next), DVec3::ZERO)
            }
            None => return Ok(None),
            Some(_) if flight.time < aim_at - 5.0 * flight.step => {
                return Ok(Some(Stage::Waiting(aim_at)));
            }
            Some(burn) => {
                require(burn.time <= reference.end_time(), Failure::MissedBurn)?;
                let time = burn.time.max(flight.time);
                (
                    time,
                    waypoint(self.next + 1).filter(|&it| it > time),
                    self.planned_change(&reference),
                )
            }
        };
        self.is_trim = may_trim;
        Ok(Some(Stage::Searching(
            Planner::new(forces, start, time).search_trim(reference, until, guess),
            time,
            flight.gained,
        )))
    }

    /// The sum of the changes of velocity of all its burns.
    fn delta_v(&self) -> f64 {
        self.burns.iter().map(|it| it.parts().length()).sum()
    }

    /// The change of velocity that the next burn makes on the `reference`.
    fn planned_change(&self, reference: &Trajectory) -> DVec3 {
        let burn = self.burns[self.next];
        let before = reference.motion_at(burn.time.next_down(), reference.body_at(burn.time));
        burn.change(reference.system().plane(), before.position, before.velocity)
    }

    /// The change to fly for one that a search has `found`. None for a trim that is not worth it.
    fn accept(&self, found: Option<DVec3>, flight: &FlightState) -> Result<Option<DVec3>, Failure> {
        let whole = self.delta_v();
        if self.is_trim {
            let waypoint = self.burns.get(self.next).map(|it| it.time).or(self.arrival);
            let least = waypoint.map_or(2e-3 * self.burns[self.next - 1].parts().length(), |it| {
                0.03 * flight.size / (it - flight.time)
            });
            return Ok(
                found.filter(|it| (least.max(2e-7 * whole)..0.3 * whole).contains(&it.length()))
            );
        }
        let planned = self.reference.as_ref().map_or(DVec3::ZERO, |it| self.planned_change(it));
        match found.filter(|it| it.distance(planned) < 0.5 * whole) {
            None if flight.time > self.burns[self.next].time + FiniteBurn::lead(whole, flight) => {
                Err(Failure::MissedBurn)
            }
            found => Ok(found.or(Some(planned))),
        }
    }
}
