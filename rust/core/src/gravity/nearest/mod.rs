//! The cozy law: which bodies share a point, and what they do to a ship there.
//!
//! A body's weight is its window `u`, which fades out at its influence radius, times one factor
//! for each other body that is nearly as close by height above the surface:
//!
//! ```text
//! w_i = u_i · Π (1 − u_j · s(½ + (h_i − h_j) / (2 · blend · (h_i + h_j))))
//! ```
//!
//! Empty space has the weight `Π (1 − u_i)`. A body much higher than one with a full window has no
//! weight and lessens no other's, so leaving it out changes nothing. [`cull`] finds the few that
//! matter at each point, and [`weigh`] shares the points out, several at once.

mod cull;
mod reach_index;
mod source;
mod weigh;

use cull::Candidates;
use glam::DVec3;
use reach_index::ReachIndex;
use source::{Source, WideSource};
use weigh::Weights;

use super::{Dominance, System};
use crate::lanes::*;
use crate::orbit::Motion;

/// The number of points in a group. A group is sorted so that the points in one set of lanes have
/// similar numbers of bodies.
pub(super) const GROUP: usize = 64;
/// A system of more bodies than this has an index.
const SMALL_SYSTEM: usize = u64::BITS as usize;
/// Up to this many bodies of unlimited reach are candidates everywhere in the index.
const FEW_SUNS: usize = 8;

/// Memory for one group of points.
#[derive(Clone, Debug, Default)]
pub(super) struct Workspace {
    candidates: Candidates,
    weights: Weights,
}

/// The bodies of a system at one moment, arranged for the cozy law.
#[derive(Clone, Debug)]
pub(super) struct Nearest {
    /// The bodies, followed by a padding body that has no influence.
    sources: Vec<Source>,
    /// The acceleration of each source.
    inherited: Vec<DVec3>,
    index: Option<ReachIndex>,
    /// The height above its surface out to which a body of unlimited reach is in the index.
    sun_search: f64,
    blend: f64,
    /// The ratio of heights beyond which a body whose window is 1 hides another completely.
    occlusion_ratio: f64,
}

impl Nearest {
    pub fn new(system: &System) -> Self {
        let bodies = (0..system.len()).map(|i| Source::new(system.body(i), system.reach(i)));
        let sources: Vec<_> = bodies.chain([Source::padding()]).collect();
        let suns: Vec<_> = (0..system.len()).filter(|&i| system.reach(i).is_infinite()).collect();
        let blend = system.law().blend;
        // Squared, since a body with no weight still lessens that of bodies a little lower than it.
        let occlusion_ratio = ((1.0 + blend) / (1.0 - blend)).powi(2);
        let index =
            (system.len() > SMALL_SYSTEM).then(|| ReachIndex::new(system.plane(), system.len()));
        let has_many_suns = index.is_some() && suns.len() > FEW_SUNS && occlusion_ratio.is_finite();
        let sun_search = if has_many_suns {
            occlusion_ratio * mean_spacing(system, &suns)
        } else {
            f64::INFINITY
        };
        Self {
            inherited: vec![DVec3::ZERO; sources.len()],
            sources,
            index,
            sun_search,
            blend,
            occlusion_ratio,
        }
    }

    #[inline(always)]
    pub fn move_to(&mut self, motions: &[Motion]) {
        for ((source, inherited), motion) in
            self.sources.iter_mut().zip(&mut self.inherited).zip(motions)
        {
            (source.centre, *inherited) = (motion.position, motion.acceleration);
        }
        if let Some(index) = &mut self.index {
            index.rebuild(self.sources[..motions.len()].iter().map(|source| {
                let limited = source.reach.is_finite();
                (
                    source.centre,
                    if limited { source.reach } else { source.radius + self.sun_search },
                )
            }));
        }
    }

    /// Finds the bodies that matter at up to [`GROUP`] `points`, and returns the order in which to
    /// weigh the points.
    #[inline(always)]
    pub fn prepare<S: Simd>(
        &self,
        simd: S,
        points: &[DVec3],
        hints: &[Dominance],
        workspace: &mut Workspace,
    ) -> [u8; GROUP] {
        self.cull(simd, points, hints, &mut workspace.candidates);
        fewest_first(&workspace.candidates.counts[..points.len()])
    }

    /// Computes the bodies' weights at a `set` of up to [`LANES`] prepared points. Each point can
    /// be weighed only once.
    #[inline(always)]
    pub fn weigh<'a, S: Simd>(
        &self,
        simd: S,
        points: &[DVec3],
        set: &[u8],
        workspace: &'a mut Workspace,
    ) -> &'a Weights {
        let Workspace { candidates, weights } = workspace;
        let wide = WideVec::from_fn(
            simd,
            #[inline(always)]
            |lane| points[usize::from(set[lane.min(set.len() - 1)])],
        );
        weights.clear();
        for _ in
            0..set.iter().fold(0, |most, &point| candidates.counts[usize::from(point)].max(most))
        {
            let mut bodies = [self.padding(); LANES];
            for (body, &point) in bodies.iter_mut().zip(set) {
                *body = candidates.take(self, point.into());
            }
            let sources = WideSource::gather(simd, &self.sources, &bodies);
            weights.add(simd, self.blend, wide, bodies, &sources);
        }
        weights.normalise(simd);
        weights
    }

    /// Computes the bodies' weights at `points` that lie round the body `host`, with no need to
    /// prepare them.
    ///
    /// Much the same bodies matter at each, so all get all of those, and nothing is sorted or gathered.
    #[inline(always)]
    pub fn weigh_near_host<'a, S: Simd>(
        &self,
        simd: S,
        host: usize,
        points: WideVec<S>,
        workspace: &'a mut Workspace,
    ) -> &'a Weights {
        if self.index.is_some() {
            let points: [DVec3; LANES] = std::array::from_fn(|lane| points.lane(lane));
            let hints = [Dominance::of(Some(host)); LANES];
            self.cull(simd, &points, &hints, &mut workspace.candidates);
            let in_order: [u8; LANES] = std::array::from_fn(|lane| lane as u8);
            return self.weigh(simd, &points, &in_order, workspace);
        }
        let (weights, mut bodies) = (&mut workspace.weights, self.cull_all(simd, points));
        weights.clear();
        while bodies != 0 {
            let body = bodies.trailing_zeros() as usize;
            let source = WideSource::splat(simd, &self.sources[body]);
            weights.add(simd, self.blend, points, [body; LANES], &source);
            bodies &= bodies - 1;
        }
        weights.normalise(simd);
        weights
    }

    /// The acceleration of a body, which is added to that of everything near it.
    #[inline(always)]
    pub fn inherited(&self, body: usize) -> DVec3 {
        self.inherited[body]
    }

    #[inline(always)]
    fn padding(&self) -> usize {
        self.sources.len() - 1
    }

    #[inline(always)]
    fn bodies(&self) -> &[Source] {
        &self.sources[..self.padding()]
    }
}

/// The indices of `counts` in rising order, by a counting sort in which 7 and more are all alike.
#[inline(always)]
fn fewest_first(counts: &[usize]) -> [u8; GROUP] {
    // Each byte holds the next output position for one count, so one addition updates them all.
    let shifts = || counts.iter().map(|&count| 8 * count.min(7));
    let mut places =
        shifts().fold(0_u64, |places, shift| places + (0x0101_0101_0101_0100 << shift));
    let mut order = [0; GROUP];
    for (i, shift) in shifts().enumerate() {
        order[(places >> shift) as usize % GROUP] = i as u8;
        places += 1 << shift;
    }
    order
}

/// An estimate of the distance between neighbouring `bodies`, whether they fill a line, an area or
/// a volume.
fn mean_spacing(system: &System, bodies: &[usize]) -> f64 {
    let centres = bodies.iter().map(|&body| system.motion_at(body, 0.0).position);
    let size = centres.clone().fold(DVec3::MIN, DVec3::max) - centres.fold(DVec3::MAX, DVec3::min);
    let count = bodies.len() as f64;
    let area = system.plane().project(size).abs().element_product();
    (size.max_element() / count)
        .max((area / count).sqrt())
        .max(libm::cbrt(size.element_product() / count))
}
