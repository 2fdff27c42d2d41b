//! The burns that take a ship from its orbit to another body.

use std::f64::consts::TAU;

use super::targeting::{Target, Targeting};
use super::windows::{Arrival, Escape, Estimate, Track, WindowSearch};
use super::{Planner, Route, TransferError};
use crate::orbit::{Conic, Motion};
use crate::prediction::{Burn, Forces, Trajectory};

/// The departures that are tried round one lap of the parking orbit.
const DEPARTURES: u32 = 24;

/// The step tolerance for the tries of a fan of burns, which only need to be ranked.
const ROUGH_TOLERANCE: f64 = 1e-4;

/// A route is taken at once if it costs no more than this many times the best estimate.
const GOOD_ENOUGH: f64 = 1.1;

/// A flight longer than this many laps of the parking orbit always has a second burn: no first one
/// can be flown exactly enough.
const LONG_FLIGHT: f64 = 500.0;

/// How nearly a pass has its distance, as a share of that: what is aimed for, and what will do.
const PRECISION: [f64; 2] = [1e-4, 2e-3];

impl Planner {
    pub(super) async fn transfer(
        &mut self,
        target: usize,
        periapsis: f64,
        may_correct: bool,
    ) -> Result<Route, TransferError> {
        let (home, parking) = self.parking_orbit()?;
        let (system, lap) = (self.forces.system.clone(), parking.period());
        let is_moon = system.parent(target) == Some(home);
        let hub = if is_moon { Some(home) } else { system.parent(home) };
        let hub = hub
            .filter(|&hub| target != home && (target == hub || system.parent(target) == Some(hub)));
        let hub = hub.ok_or(TransferError::NotANeighbour)?;
        if self.waiting(self.start.time, self.earliest + lap).await.impact().is_some() {
            return Err(TransferError::NotInOrbit);
        }

        let now = self.start.time;
        let track = |body: usize| match system.history() {
            None => Track::Body(body),
            // Conics stand in for bodies whose true future is costly.
            Some(_) => {
                let Motion { position, velocity, .. } =
                    system.motion_at(body, now) - system.motion_at(hub, now);
                Track::Conic(Conic { gm: system.body(hub).gm(), offset: position, velocity })
            }
        };
        let windows = WindowSearch {
            system: &system,
            hub,
            floor: self.forces.safe_distance(hub),
            now,
            earliest: self.earliest,
            origin: if is_moon { Track::Conic(parking) } else { track(home) },
            escape: (!is_moon)
                .then(|| Escape::new(parking, system.reach(home), self.forces.safe_distance(home))),
            arrival: if target == hub {
                Arrival::Hub(periapsis)
            } else {
                Arrival::Pass(track(target))
            },
            may_correct: may_correct && !is_moon && target != hub,
        };
        let estimates = windows.best().await;
        let least = estimates.first().map_or(0.0, |it| it.delta_v * it.penalty);
        let pass = Pass {
            forces: through(&self.forces, target, periapsis),
            target,
            periapsis,
            hub,
            lap,
            speed: parking.velocity.length(),
        };

        let mut best: Option<(f64, Route)> = None;
        // Conics are a poor guide where a body's influence is as large as its orbit. A fan of burns
        // round the parking orbit then follows.
        let tries = estimates
            .iter()
            .map(|it| (it, false))
            .chain(estimates.iter().take(3).map(|it| (it, true)));
        for (estimate, is_fan) in tries {
            if best.as_ref().is_some_and(|(score, _)| *score < GOOD_ENOUGH * least) {
                break;
            }
            let first = (estimate.departure - lap / 2.0).max(self.earliest);
            let waiting =
                self.waiting((first - lap / 2.0).max(self.earliest), first + 1.5 * lap).await;
            let end = estimate.arrival + 0.6 * (estimate.arrival - estimate.departure) + 2.0 * lap;
            let seeds = match is_fan {
                false => {
                    Vec::from_iter(self.seed(&windows, estimate, &waiting, (home, first, lap)))
                }
                true => self.fan(&pass, estimate, &waiting, [first, end]).await,
            };
            for burns in seeds {
                let Some(route) = self.refine(&pass, &waiting, burns, end, !is_fan).await else {
                    continue;
                };
                let score = route.delta_v() * estimate.penalty;
                best = best.filter(|(best, _)| *best <= score).or(Some((score, route)));
                break;
            }
        }
        best.map(|(_, route)| route).ok_or(TransferError::NotFound)
    }

    pub(super) async fn correction(
        &mut self,
        target: usize,
        periapsis: f64,
    ) -> Result<Route, TransferError> {
        let forces = through(&self.forces, target, periapsis);
        let (path, arrival) = self.find_pass(&forces, target).await?;
        let (time, hub) = (self.earliest, path.body_at(self.earliest).unwrap_or(target));
        let speed = path.motion_at(time, Some(hub)).velocity.length();
        let pass = Pass { forces, target, periapsis, hub, lap: 0.0, speed };
        let (burns, end) =
            (vec![Burn { time, ..Burn::default() }], arrival + 0.3 * (arrival - time));
        let is_wide = path.motion_at(arrival, Some(target)).position.length() > 10.0 * periapsis;
        self.refine(&pass, &path, burns, end, is_wide).await.ok_or(TransferError::NotFound)
    }

    /// The burns of an `estimate`, from the best point in one `lap` of the real parking orbit.
    fn seed(
        &self,
        windows: &WindowSearch,
        estimate: &Estimate,
        waiting: &Trajectory,
        (home, first, lap): (usize, f64, f64),
    ) -> Option<Vec<Burn>> {
        let Some(escape) = &windows.escape else {
            return Some(vec![self.burn_on(waiting, estimate.departure, estimate.change)]);
        };
        let burn_at = |index: u32| {
            let time = first + lap * f64::from(index) / f64::from(4 * DEPARTURES);
            let own = waiting.motion_at(time, Some(home));
            Some(self.burn_on(
                waiting,
                time,
                escape.velocity(own.position, estimate.change)? - own.velocity,
            ))
        };
        let burn = (0..4 * DEPARTURES)
            .filter_map(burn_at)
            .min_by(|a, b| a.parts().length().total_cmp(&b.parts().length()))?;
        let is_long =
            windows.may_correct && estimate.arrival - estimate.departure > LONG_FLIGHT * lap;
        let empty = is_long.then(|| Burn {
            time: estimate.departure.midpoint(estimate.arrival),
            ..Burn::default()
        });
        Some(std::iter::once(burn).chain(estimate.correction.or(empty)).collect())
    }

    /// Prograde burns of about the size of an `estimate`, in the lap from `first` on. Those come first
    /// that pass nearest.
    async fn fan(
        &mut self,
        pass: &Pass,
        estimate: &Estimate,
        waiting: &Trajectory,
        [first, end]: [f64; 2],
    ) -> Vec<Vec<Burn>> {
        let rough = Forces { tolerance: ROUGH_TOLERANCE, ..pass.forces.clone() };
        let (mut targeting, mut tries) = (self.targeting(&rough, pass, waiting, end), Vec::new());
        for index in 0..3 * DEPARTURES {
            let time = first + pass.lap * f64::from(index / 3) / f64::from(DEPARTURES);
            let burns = vec![Burn {
                time,
                prograde: estimate.delta_v * [0.85, 1.0, 1.15][index as usize % 3],
                ..Burn::default()
            }];
            let path = targeting.fly(&burns).await;
            tries.extend(path.map(|it| {
                ((it.closest_to_body(pass.target).distance - pass.periapsis).abs(), burns)
            }));
        }
        tries.sort_by(|a, b| a.0.total_cmp(&b.0));
        tries.into_iter().take(6).map(|(_, burns)| burns).collect()
    }

    /// Corrects `burns` until they make the `pass`. If they may miss widely, the side is chosen first.
    async fn refine(
        &mut self,
        pass: &Pass,
        waiting: &Trajectory,
        mut burns: Vec<Burn>,
        end: f64,
        is_wide: bool,
    ) -> Option<Route> {
        let &Pass { target, periapsis, hub, .. } = pass;
        let mut targeting = self.targeting(&pass.forces, pass, waiting, end);
        if is_wide {
            let path = targeting.fly(&burns).await?;
            let before = burns[0]
                .time
                .midpoint(path.closest_to_body(target).time)
                .midpoint(path.closest_to_body(target).time);
            let (round_hub, approach) =
                (path.motion_at(before, Some(hub)), path.motion_at(before, Some(target)).velocity);
            let normal = round_hub
                .position
                .cross(round_hub.velocity)
                .reject_from(approach)
                .try_normalize()?;
            // A pass the way that orbits run, so that a capture gives such an orbit.
            let is_backward =
                target != hub && normal.dot(pass.forces.system.plane().normal()) < 0.0;
            let axes =
                [if is_backward { -normal } else { normal }, approach.normalize().cross(normal)];
            targeting.correct(&mut burns, Target::Flyby(target, periapsis, axes), 0.2).await?;
        }
        let distance = Target::Distance(target, periapsis);
        if burns.len() > 1 {
            // The second burn can be far finer than the noise of the steps after the first.
            targeting.correct(&mut burns, distance, 0.1).await?;
            targeting.scales = [0.0, 0.0, pass.speed];
        }
        (targeting.correct(&mut burns, distance, PRECISION[0]).await? < PRECISION[1])
            .then_some(())?;
        let arrival = targeting.fly(&burns).await?.closest_to_body(target).time;
        // A path that ends on its way in is nearest at its end, which is no pass.
        let has_passed = arrival - burns[0].time < 0.999 * (end - burns[0].time)
            && arrival > burns[burns.len() - 1].time;
        has_passed.then_some(Route { burns, arrival })
    }

    fn targeting<'a>(
        &'a mut self,
        forces: &'a Forces,
        pass: &Pass,
        waiting: &'a Trajectory,
        end: f64,
    ) -> Targeting<'a> {
        let scales = [pass.lap / TAU, pass.speed, pass.speed];
        Targeting {
            forces,
            waiting,
            earliest: self.earliest,
            end,
            scales,
            damping: 0.0,
            work: &mut self.work,
        }
    }
}

/// The pass that a transfer is to make.
struct Pass {
    forces: Forces,
    target: usize,
    periapsis: f64,
    /// The body that the ship is round on the way.
    hub: usize,
    /// The time and the speed of the parking orbit.
    lap: f64,
    speed: f64,
}

/// `forces` that let a path go through `target`, so that even one that would hit has a pass to measure.
fn through(forces: &Forces, target: usize, periapsis: f64) -> Forces {
    let mut floors = forces.floors.to_vec();
    floors[target] = 0.0;
    let drag = forces.drag.clone().filter(|drag| periapsis >= drag.ceiling(target));
    let lands = forces.lands.iter().filter(|it| it.0 != target).cloned().collect();
    Forces { floors: floors.into(), lands, drag, ..forces.clone() }
}
