//! Finding the burns that take a ship somewhere.
//!
//! `windows` compares many departures on conics, by Lambert's problem. `targeting` then corrects
//! the best of them by flying them under the real law.

mod maneuvers;
mod rendezvous;
mod targeting;
mod transfer;
mod windows;

use glam::DVec3;

use super::{Burn, Forces, Forecast, InitialState, Search, Trajectory, search};
use crate::orbit::{Conic, Motion};

/// The budget of one search, in estimated seconds of processor time.
const MAX_WORK: f64 = 1.0;

/// Why there is no route.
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
    #[error("No burn was found that gets there. Try another orbit or periapsis.")]
    NotFound,
    /// The other ship is round another body, or is falling or escaping.
    #[error("The other ship is on no lasting orbit round the same body. Plan a transfer first.")]
    TargetNotInOrbit,
    /// The path does not come to the body, or ends on it.
    #[error("The path makes no pass by that body. Plan a transfer to it first.")]
    NoPass,
    /// The path ends too soon, or is near no body at that time.
    #[error("The path is not round any body at that time. Choose an earlier one.")]
    NoBody,
}

/// What a plan is to do. Bodies are given by their indices.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Goal {
    /// Pass a moon, a sibling or the parent of the body that the ship orbits, at this distance from
    /// its centre. It takes one burn, or that and a correction on the way.
    Transfer(usize, f64),
    /// Make the coming pass by a body have this distance from its centre, by one burn at once.
    Correction(usize, f64),
    /// Stop this far from a ship that has these forces and this start, by two burns.
    Rendezvous(Box<(Forces, InitialState)>, f64),
    /// Take the velocity of such a ship where it is nearest.
    VelocityMatch(Box<(Forces, InitialState)>),
    /// Enter a circle at the coming periapsis round a body.
    Capture(usize),
    /// Enter a circle at this time, or as soon after as may be.
    Circularization(f64),
    /// Give the orbit this inclination, where it crosses the reference plane.
    PlaneChange(f64),
}

/// The burns that reach a [`Goal`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// In order of time. There is at least one.
    pub burns: Vec<Burn>,
    /// The time of the pass, or else of the last burn.
    pub arrival: f64,
}

impl Route {
    /// The sum of its changes of velocity.
    pub fn delta_v(&self) -> f64 {
        self.burns.iter().map(|burn| burn.parts().length()).sum()
    }

    fn of_one(burn: Burn) -> Self {
        Self { burns: vec![burn], arrival: burn.time }
    }
}

/// A coasting ship, for which burns are to be found.
#[derive(Clone, Debug)]
pub struct Planner {
    forces: Forces,
    start: InitialState,
    earliest: f64,
    work: f64,
}

impl Planner {
    /// For burns no sooner than `earliest`. Any thrust among the `forces` is left out.
    pub fn new(forces: Forces, start: InitialState, earliest: f64) -> Self {
        Self {
            forces: Forces { thrust: None, ..forces },
            start,
            earliest: earliest.max(start.time),
            work: 0.0,
        }
    }

    /// Finds the route to `goal` that follows the burns that are `planned` already.
    pub fn search(
        mut self,
        planned: Vec<Burn>,
        goal: Goal,
    ) -> Search<Result<Route, TransferError>> {
        Search::new(async move {
            self.fly_planned(&planned).await?;
            match goal {
                Goal::Transfer(body, periapsis) => self.transfer(body, periapsis, true).await,
                Goal::Correction(body, periapsis) => self.correction(body, periapsis).await,
                Goal::Rendezvous(other, distance) => self.rendezvous(*other, distance).await,
                Goal::VelocityMatch(other) => self.velocity_match(*other).await,
                Goal::Capture(body) => self.capture(body).await,
                Goal::Circularization(time) => self.circularization(time).await,
                Goal::PlaneChange(inclination) => self.plane_change(inclination).await,
            }
        })
    }

    /// Moves the start to just after the last of these `burns`. The lead before a new burn stays.
    async fn fly_planned(&mut self, burns: &[Burn]) -> Result<(), TransferError> {
        let last = burns.iter().map(|burn| burn.time).fold(f64::NEG_INFINITY, f64::max);
        if last >= self.start.time {
            let time = last + 1e-3;
            let path =
                Forecast::new(self.forces.clone(), self.start, burns, time - self.start.time);
            let path = path.finish_counting(&mut self.work).await;
            (path.impact().is_none() && !path.is_cut_short())
                .then_some(())
                .ok_or(TransferError::NotInOrbit)?;
            self.earliest += time - self.start.time;
            self.start = state_on(&path, time);
        }
        Ok(())
    }

    /// The ship's path with no burn, of which the part between two times is wanted.
    async fn waiting(&mut self, from: f64, to: f64) -> Trajectory {
        coast(&self.forces, self.start, [from, to], &mut self.work).await
    }

    /// The body that the ship orbits, and its ellipse round that.
    fn parking_orbit(&self) -> Result<(usize, Conic), TransferError> {
        orbit_of(&self.forces, self.start).ok_or(TransferError::NotInOrbit)
    }

    /// The burn that gives a ship on `path` this `change` of velocity at `time`.
    fn burn_on(&self, path: &Trajectory, time: f64, change: DVec3) -> Burn {
        let Motion { position, velocity, .. } = path.motion_at(time, path.body_at(time));
        Burn::of_change(time, self.forces.system.plane(), position, velocity, change)
    }
}

/// Finds one burn, no sooner than `earliest`, after which the ship passes `target` at `periapsis`.
///
/// Also returns the time of that pass. A pass within the target's air is planned as if it had none.
pub fn plan_transfer(
    forces: &Forces,
    start: InitialState,
    target: usize,
    periapsis: f64,
    earliest: f64,
) -> Result<(Burn, f64), TransferError> {
    let route = search::run(
        Planner::new(forces.clone(), start, earliest).transfer(target, periapsis, false),
    )?;
    Ok((route.burns[0], route.arrival))
}

async fn coast(
    forces: &Forces,
    start: InitialState,
    [from, to]: [f64; 2],
    work: &mut f64,
) -> Trajectory {
    // A forecast skips the laps before a burn, even one of no size.
    let (marker, forces) =
        ([Burn { time: from, ..Burn::default() }], Forces { thrust: None, ..forces.clone() });
    let duration = (to - start.time).clamp(0.0, super::DURATION.max());
    Forecast::new(forces, start, &marker, duration).finish_counting(work).await
}

fn orbit_of(forces: &Forces, start: InitialState) -> Option<(usize, Conic)> {
    let body = forces.at_start(start).1?;
    let centre = forces.system.motion_at(body, start.time);
    let (offset, velocity) = (start.position - centre.position, start.velocity - centre.velocity);
    // Under another law than Newton's, this is the conic that has the same pull here.
    let gm = forces.system.isolated_pull(body, offset).length()
        * offset.length_squared()
        * forces.gravity_scale;
    Some((body, Conic { gm, offset, velocity }))
        .filter(|(_, it)| (1e-6..1e12).contains(&it.period()))
}

fn state_on(path: &Trajectory, time: f64) -> InitialState {
    let Motion { position, velocity, .. } = path.motion_at(time, None);
    let mut state = InitialState::new(time, position, velocity);
    state.dominance = crate::gravity::Dominance::of(path.body_at(time));
    state
}
