//! Corrects burns until their path, flown under the real law, meets its target.
//!
//! Each round of Gauss and Newton's method makes the smallest change that would remove the miss.

use glam::{DMat3, DVec3};

use super::{MAX_WORK, Planner, state_on};
use crate::math::outer;
use crate::orbit::Motion;
use crate::prediction::{Burn, Forces, Forecast, InitialState, Search, Trajectory};

const MAX_ROUNDS: usize = 24;

/// The change by which a slope is measured, and the greatest change in one round, in scaled units.
const NUDGE: f64 = 3e-7;
const MAX_CHANGE: f64 = 0.2;

/// The first burn's time, and then the three parts of each of two burns.
type Unknowns = [f64; 7];

/// What a path is to meet.
#[derive(Clone, Copy)]
pub(super) enum Target {
    /// This global position at the path's end.
    Point(DVec3),
    /// A pass by a body at a distance, turning about the first of two axes across the approach. It
    /// is measured by angular momentum, which unlike the distance is nearly linear in a burn.
    Flyby(usize, f64, [DVec3; 2]),
    /// A pass by a body at a distance, on whichever side.
    Distance(usize, f64),
}

pub(super) struct Targeting<'a> {
    pub forces: &'a Forces,
    /// The ship's path with no burn.
    pub waiting: &'a Trajectory,
    /// The soonest time of the first burn.
    pub earliest: f64,
    /// The time at which each flight ends.
    pub end: f64,
    /// The change of the first burn's time, of its size and of the second's size that count as equal.
    /// With 0, one is left as it is.
    pub scales: [f64; 3],
    /// Effects that are weaker than this, for each scaled unit, are not used.
    pub damping: f64,
    pub work: &'a mut f64,
}

impl Targeting<'_> {
    /// The path that one or two `burns` give.
    pub async fn fly(&mut self, burns: &[Burn]) -> Option<Trajectory> {
        let time = burns[0].time;
        let is_valid = (self.earliest..=self.waiting.end_time()).contains(&time)
            && burns
                .iter()
                .all(|burn| burn.parts().is_finite() && (time..self.end).contains(&burn.time));
        (is_valid && *self.work < MAX_WORK).then_some(())?;
        let forecast = Forecast::new(
            self.forces.clone(),
            state_on(self.waiting, time),
            burns,
            self.end - time,
        );
        Some(forecast.finish_counting(self.work).await)
    }

    /// Changes `burns` until the miss is within `tolerance`, or gets no smaller. Gives that miss:
    /// for a point a length, and for a pass a share of what is asked.
    pub async fn correct(
        &mut self,
        burns: &mut Vec<Burn>,
        target: Target,
        tolerance: f64,
    ) -> Option<f64> {
        let [time, first, second] = self.scales;
        let second = if burns.len() > 1 { second } else { 0.0 };
        let scales: Unknowns = [time, first, first, first, second, second, second];
        let mut miss = self.miss(burns, target).await?;
        for _ in 0..MAX_ROUNDS {
            if miss.length() <= tolerance {
                break;
            }
            let mut slopes = [DVec3::ZERO; 7];
            for index in (0..7).filter(|&index| scales[index] > 0.0) {
                let nudge =
                    std::array::from_fn(|it| if it == index { NUDGE * scales[it] } else { 0.0 });
                let nudged = self.miss(&changed(burns, nudge), target).await;
                slopes[index] = nudged.map_or(DVec3::ZERO, |it| (it - miss) / NUDGE);
            }
            let Some(change) = least_change(slopes, miss, self.damping) else { break };
            let mut better = None;
            for halvings in 0..8 {
                let tried = changed(
                    burns,
                    std::array::from_fn(|it| change[it] * scales[it] / f64::from(1 << halvings)),
                );
                if let Some(new) =
                    self.miss(&tried, target).await.filter(|it| it.length() < miss.length())
                {
                    better = Some((tried, new));
                    break;
                }
            }
            let Some((tried, new)) = better else { break };
            let has_stalled = new.length() > 0.99 * miss.length();
            (*burns, miss) = (tried, new);
            if has_stalled {
                break;
            }
        }
        Some(miss.length())
    }

    async fn miss(&mut self, burns: &[Burn], target: Target) -> Option<DVec3> {
        let path = self.fly(burns).await?;
        let miss = match target {
            Target::Point(point) => path.motion_at(self.end, None).position - point,
            Target::Distance(body, distance) => {
                DVec3::X * (path.closest_to_body(body).distance / distance - 1.0)
            }
            Target::Flyby(body, distance, axes) => {
                let Motion { position, velocity, .. } =
                    path.motion_at(path.closest_to_body(body).time, Some(body));
                let well = self.forces.system.well(body);
                let gain = 2.0 * (well.potential(position.length()) - well.potential(distance));
                let speed =
                    (velocity.length_squared() + gain).max(well.pull(distance) * distance).sqrt();
                let momentum = position.cross(velocity) / (distance * speed);
                DVec3::new(momentum.dot(axes[0]) - 1.0, momentum.dot(axes[1]), 0.0)
            }
        };
        miss.is_finite().then_some(miss)
    }
}

fn changed(burns: &[Burn], change: Unknowns) -> Vec<Burn> {
    let mut burns = burns.to_vec();
    burns[0].time += change[0];
    for (burn, change) in burns.iter_mut().zip(change[1..].chunks(3)) {
        *burn = Burn::along(burn.time, burn.parts() + DVec3::from_slice(change));
    }
    burns
}

/// The smallest change of the unknowns that removes `miss`, if each has this slope.
fn least_change(slopes: [DVec3; 7], miss: DVec3, damping: f64) -> Option<Unknowns> {
    let spread: DMat3 = slopes.iter().map(|&slope| outer(slope, slope)).sum();
    let floor = damping * damping + 1e-10 * spread.diagonal().element_sum();
    let weights = (spread + DMat3::IDENTITY * floor).inverse() * -miss;
    let change = slopes.map(|slope| slope.dot(weights));
    let size = change.iter().map(|it| it * it).sum::<f64>().sqrt();
    // In a flat system, any change out of the plane is rounding.
    let kept =
        |it: f64| if it.abs() < 1e-5 * size { 0.0 } else { it * (MAX_CHANGE / size).min(1.0) };
    (size > 0.0 && size.is_finite()).then(|| change.map(kept))
}

impl Planner {
    /// Finds the change of velocity at the earliest time that brings the ship onto `reference` at the
    /// time `until`, starting from a `guess`. Where that would cost much more than it gains, as half
    /// a lap ahead, it comes only near. With no `until`, the change gives the reference's velocity.
    pub fn search_trim(
        mut self,
        reference: std::sync::Arc<Trajectory>,
        until: Option<f64>,
        guess: DVec3,
    ) -> Search<Option<DVec3>> {
        Search::new(async move {
            let time = self.earliest;
            let waiting = self.waiting(time, time + 1e-3).await;
            let InitialState { velocity, .. } = state_on(&waiting, time);
            waiting.impact().is_none().then_some(())?;
            let Some(end) = until else {
                return Some(reference.motion_at(time, None).velocity - velocity);
            };

            let own = waiting.motion_at(time, waiting.body_at(time));
            let speed = own.velocity.length() + guess.length() + 1e-9;
            let mut burns = vec![self.burn_on(&waiting, time, guess)];
            // The reference may graze a body, and a path that misses it must still be measured.
            let forces = self.forces.without_floors();
            let lap = orbit_time(&own);
            let mut targeting = Targeting {
                forces: &forces,
                waiting: &waiting,
                earliest: time,
                end,
                scales: [0.0, speed, 0.0],
                damping: 0.1 * speed * (end - time).min(lap),
                work: &mut self.work,
            };
            let distance = reference.motion_at(end, reference.body_at(end)).position.length();
            // Close to a body the miss is far from linear, so points further out are met first.
            let is_deep = reference.motion_at(time, reference.body_at(end)).position.length()
                > 10.0 * distance;
            for left in if is_deep { &[0.2, 0.03, 0.0][..] } else { &[0.0] } {
                targeting.end = end - (end - time) * left;
                let target = Target::Point(reference.motion_at(targeting.end, None).position);
                targeting.correct(&mut burns, target, distance * (1e-7 + left / 10.0)).await?;
            }
            Some(burns[0].change(forces.system.plane(), own.position, own.velocity))
        })
    }
}

/// The time in which an orbit at this distance and pull turns by a radian.
fn orbit_time(motion: &Motion) -> f64 {
    (motion.position.length() / motion.acceleration.length()).sqrt()
}
