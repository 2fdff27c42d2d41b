//! The past and future of a cluster, in bounded memory.

use std::collections::{BTreeMap, VecDeque};
use std::f64::consts::TAU;
use std::sync::{Mutex, MutexGuard, PoisonError};

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Cluster, PointMass};
use crate::orbit::Motion;

/// The number of motions in one page (0.3 MB). The next is the number in all pages together (36
/// MB).
const PAGE_MOTIONS: usize = 1 << 12;
const KEPT_MOTIONS: usize = 1 << 19;
/// The most keyframes that are kept. Past it, every other one is dropped.
const MAX_KEYFRAMES: usize = 64;
/// The number of automatic steps in the quickest orbit.
const STEPS_PER_ORBIT: f64 = 2000.0;

/// The state from which a history resumes exactly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Checkpoint {
    /// The length of each step.
    pub step: f64,
    /// The time of the step that has these states.
    pub time: f64,
    /// Each body's position and velocity, as the integrator holds them.
    pub states: Vec<(DVec3, DVec3)>,
}

/// The motion of a cluster at any time. Steps are worked out on demand, always to the same bits.
#[derive(Debug)]
pub struct History {
    epoch: f64,
    step: f64,
    count: usize,
    steps_per_page: i64,
    cache: Mutex<PageCache>,
}

#[derive(Debug)]
struct PageCache {
    cluster: Cluster,
    /// The cached pages and their numbers, most recently used first. Each has the motions at both
    /// ends of each of its steps.
    pages: VecDeque<(i64, Vec<Motion>)>,
    /// The keyframes: the motions at the start of some pages, always including the epoch's.
    keyframes: BTreeMap<i64, Vec<Motion>>,
    stride: i64,
}

impl History {
    /// The history of bodies whose state at the time `epoch` is `particles`. With a `step` of 0,
    /// the step is automatic.
    ///
    /// A step so short that it would take over a quarter of the processor is made longer.
    pub fn new(particles: &[PointMass], epoch: f64, step: f64) -> Self {
        let step = if step > 0.0 { step } else { automatic_step(particles) };
        let step = step.max(4.0 * cost_of_a_step(particles.len()));
        // The spline does not quite pass through its control points, so they start a little off.
        let cluster = Cluster::new(particles);
        let set_back = |(particle, motion): (&PointMass, Motion)| PointMass {
            position: particle.position - motion.acceleration * (step * step / 6.0),
            ..*particle
        };
        let controls: Vec<_> = particles.iter().zip(cluster.motions()).map(set_back).collect();
        Self::of(Cluster::new(&controls), particles.len(), epoch, step)
    }

    /// Goes on from a `checkpoint`. Only the masses and radii of `particles` count.
    pub fn resume(particles: &[PointMass], checkpoint: &Checkpoint) -> Self {
        let restored =
            |(particle, &(position, velocity))| PointMass { position, velocity, ..particle };
        let particles: Vec<_> =
            particles.iter().copied().zip(&checkpoint.states).map(restored).collect();
        Self::of(Cluster::new(&particles), particles.len(), checkpoint.time, checkpoint.step)
    }

    fn of(cluster: Cluster, count: usize, epoch: f64, step: f64) -> Self {
        let keyframes = BTreeMap::from([(0, cluster.motions().collect())]);
        // A page is worked out at once, so a large cluster's must be short.
        let steps_per_page =
            (PAGE_MOTIONS / count.max(1)).min(100_000 / (count * count).max(1)).max(1);
        let cache = Mutex::new(PageCache { cluster, pages: VecDeque::new(), keyframes, stride: 1 });
        Self { epoch, step, count, steps_per_page: steps_per_page as i64, cache }
    }

    /// The length of each step.
    pub fn step(&self) -> f64 {
        self.step
    }

    /// The last step at or before `time`.
    pub fn checkpoint(&self, time: f64) -> Checkpoint {
        let number = self.step_at(time);
        self.read(number, |before, _| Checkpoint {
            step: self.step,
            time: self.epoch + number as f64 * self.step,
            states: before.iter().map(|motion| (motion.position, motion.velocity)).collect(),
        })
    }

    /// The span of time that it caches, in seconds. Anything older has to be computed again.
    pub fn cached_duration(&self) -> f64 {
        let length = (self.steps_per_page as usize + 1) * self.count;
        (KEPT_MOTIONS / length.max(PAGE_MOTIONS / 4)) as f64
            * self.steps_per_page as f64
            * self.step
    }

    /// The estimated processor time to simulate one second, in seconds.
    pub fn cost_per_second(&self) -> f64 {
        cost_of_a_step(self.count) / self.step
    }

    /// The estimated processor time to reach `time`, in seconds.
    pub fn cost_of(&self, time: f64) -> f64 {
        let (cache, page) = (self.cache(), self.step_at(time).div_euclid(self.steps_per_page));
        let pages = if cache.pages.iter().any(|kept| kept.0 == page) {
            0
        } else {
            page.abs_diff(cache.nearest(page).0)
        };
        pages as f64 * self.steps_per_page as f64 * self.step * self.cost_per_second()
    }

    /// Writes the motions of the bodies from `first` on, at `time`.
    ///
    /// Verlet's positions are the control points of a cubic spline whose velocity and acceleration
    /// at each step are Verlet's own. So position, velocity and acceleration all agree.
    pub(crate) fn motions_at(&self, time: f64, first: usize, motions: &mut [Motion]) {
        let (number, h) = (self.step_at(time), self.step);
        let t = (time - self.epoch - number as f64 * h).clamp(0.0, h);
        self.read(number, |before, after| {
            for ((motion, before), after) in
                motions.iter_mut().zip(&before[first..]).zip(&after[first..])
            {
                let Motion { position, velocity, acceleration } = *before;
                let gain = (after.acceleration - acceleration) * (t / h);
                *motion = Motion {
                    position: position
                        + velocity * t
                        + acceleration * (h * h / 6.0 + t * t / 2.0)
                        + gain * (t * t / 6.0),
                    velocity: velocity + (acceleration + gain / 2.0) * t,
                    acceleration: acceleration + gain,
                };
            }
        });
    }

    fn step_at(&self, time: f64) -> i64 {
        ((time - self.epoch) / self.step).floor().clamp(-1e18, 1e18) as i64
    }

    fn cache(&self) -> MutexGuard<'_, PageCache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Calls `reader` with the motions before and after one step.
    fn read<R>(&self, number: i64, reader: impl FnOnce(&[Motion], &[Motion]) -> R) -> R {
        let (mut cache, page) = (self.cache(), number.div_euclid(self.steps_per_page));
        if cache.pages.front().is_none_or(|first| first.0 != page) {
            let kept = cache
                .pages
                .iter()
                .position(|kept| kept.0 == page)
                .and_then(|it| cache.pages.remove(it));
            let motions =
                kept.map_or_else(|| self.compute_page(&mut cache, page), |(_, motions)| motions);
            cache.pages.push_front((page, motions));
        }
        let at = number.rem_euclid(self.steps_per_page) as usize * self.count;
        let (before, after) = cache.pages[0].1[at..].split_at(self.count);
        reader(before, after)
    }

    /// Computes a page. It always steps away from the epoch, so the order of requests does not
    /// change the result.
    fn compute_page(&self, cache: &mut PageCache, page: i64) -> Vec<Motion> {
        let (direction, start) = if page < 0 { (-1, page + 1) } else { (1, page) };
        let (mut reached, known) = cache.nearest(page);
        let mut cluster = cache.cluster.clone();
        cluster.restore(known);
        let step = self.step * direction as f64;
        while reached != start {
            (0..self.steps_per_page).for_each(|_| cluster.step(step));
            reached += direction;
            cache.add_keyframe(reached, &cluster);
        }
        let length = (self.steps_per_page as usize + 1) * self.count;
        let is_full = (cache.pages.len() + 1) * length.max(PAGE_MOTIONS / 4) > KEPT_MOTIONS;
        let mut motions =
            cache.pages.pop_back_if(|_| is_full).map_or_else(Vec::new, |(_, oldest)| oldest);
        motions.clear();
        motions.reserve_exact(length);
        motions.extend(cluster.motions());
        for _ in 0..self.steps_per_page {
            cluster.step(step);
            motions.extend(cluster.motions());
        }
        cache.add_keyframe(start + direction, &cluster);
        if page < 0 {
            motions.reverse();
            motions.chunks_mut(self.count.max(1)).for_each(<[Motion]>::reverse);
        }
        motions
    }
}

impl PageCache {
    /// The known start of a page that is nearest to `page`, on the way from the epoch.
    fn nearest(&self, page: i64) -> (i64, &[Motion]) {
        let (count, way) =
            (self.keyframes[&0].len(), if page < 0 { page + 1..=0 } else { 0..=page });
        let marks =
            self.keyframes.range(way.clone()).map(|(&number, motions)| (number, &motions[..]));
        let ends = self.pages.iter().map(|(number, motions)| match number {
            ..0 => (*number, &motions[..count]),
            _ => (number + 1, &motions[motions.len() - count..]),
        });
        let known = marks.chain(ends.filter(|(number, _)| way.contains(number)));
        known.max_by_key(|(number, _)| number.abs()).unwrap_or((0, &self.keyframes[&0]))
    }

    fn add_keyframe(&mut self, page: i64, cluster: &Cluster) {
        if page % self.stride == 0 {
            self.keyframes.entry(page).or_insert_with(|| cluster.motions().collect());
        }
        if self.keyframes.len() > MAX_KEYFRAMES {
            self.stride *= 2;
            self.keyframes.retain(|page, _| page % self.stride == 0);
        }
    }
}

/// The estimated processor time of one step of `count` bodies, in seconds.
pub(crate) fn cost_of_a_step(count: usize) -> f64 {
    (60.0 + 15.0 * count as f64 + 0.5 * (count * count) as f64) * 1e-9
}

/// A step that suits the pair of bodies that turn fastest about each other at their closest.
fn automatic_step(particles: &[PointMass]) -> f64 {
    let period = |a: &PointMass, b: &PointMass| {
        let (offset, velocity, gm) =
            (b.position - a.position, b.velocity - a.velocity, a.gm + b.gm);
        let momentum_squared = offset.cross(velocity).length_squared();
        let energy = velocity.length_squared() / 2.0 - gm / offset.length();
        let eccentricity = (1.0 + 2.0 * energy * momentum_squared / (gm * gm)).max(0.0).sqrt();
        // Only a bound pair is sure to get to its periapsis.
        let closest = if energy < 0.0 {
            momentum_squared / (gm * (1.0 + eccentricity))
        } else {
            offset.length()
        };
        TAU * (closest.max(a.radius.max(b.radius)).powi(3) / gm).sqrt()
    };
    let pairs = particles
        .iter()
        .enumerate()
        .flat_map(|(i, a)| particles[..i].iter().map(move |b| period(a, b)));
    (pairs.fold(f64::INFINITY, f64::min) / STEPS_PER_ORBIT).clamp(1e-3, 1e6)
}
