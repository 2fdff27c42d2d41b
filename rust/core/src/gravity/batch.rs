//! Gravity at many points at once.

use glam::DVec3;

use super::nearest::{GROUP, Workspace};
use super::{Dominance, Mode, Snapshot, summed};
use crate::lanes::*;

/// Working memory for gravity at many points. Keep it, and later calls allocate nothing.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    workspace: Workspace,
}

impl Batch {
    /// Writes the acceleration at each of `points`, and brings each one's dominance up to date.
    ///
    /// The results are those of [`Snapshot::gravity_at`], on any processor. It is faster if the
    /// dominances are those of the last tick.
    ///
    /// # Panics
    ///
    /// If the three slices differ in length.
    pub fn evaluate(
        &mut self,
        snapshot: &Snapshot,
        points: &[DVec3],
        accelerations: &mut [DVec3],
        dominances: &mut [Dominance],
    ) {
        assert!(points.len() == accelerations.len() && points.len() == dominances.len());
        let results = accelerations.chunks_mut(GROUP).zip(dominances.chunks_mut(GROUP));
        for (points, (accelerations, dominances)) in points.chunks(GROUP).zip(results) {
            // Dominance follows the nearest-body law in either mode.
            in_lanes!(simd => self.evaluate_nearest(simd, snapshot, points, accelerations, dominances));
            if snapshot.system().law().mode == Mode::Summed {
                in_lanes!(simd => evaluate_summed(simd, snapshot, points, accelerations));
            }
        }
    }

    /// The accelerations of [`Self::evaluate`], by a faster way for `points` that lie round the
    /// body `host`.
    #[inline(always)]
    pub(crate) fn evaluate_near_host<S: Simd>(
        &mut self,
        simd: S,
        snapshot: &Snapshot,
        host: usize,
        points: WideVec<S>,
    ) -> WideVec<S> {
        if snapshot.system().law().mode == Mode::Summed {
            return summed::pull(simd, snapshot, points);
        }
        let nearest = snapshot.nearest();
        nearest.weigh_near_host(simd, host, points, &mut self.workspace).blend(
            simd,
            #[inline(always)]
            |body| nearest.inherited(body),
        )
    }

    /// The weighted pull at `point`. [`Snapshot::up_at`] is its opposite direction.
    pub fn pull_at(&mut self, snapshot: &Snapshot, point: DVec3) -> DVec3 {
        let (nearest, workspace) = (snapshot.nearest(), &mut self.workspace);
        in_lanes!(simd => {
            nearest.prepare(simd, &[point], &[Dominance::default()], workspace);
            nearest.weigh(simd, &[point], &[0], workspace).blend(simd, |_| DVec3::ZERO).lane(0)
        })
    }

    #[inline(always)]
    fn evaluate_nearest<S: Simd>(
        &mut self,
        simd: S,
        snapshot: &Snapshot,
        points: &[DVec3],
        accelerations: &mut [DVec3],
        dominances: &mut [Dominance],
    ) {
        let nearest = snapshot.nearest();
        let order = nearest.prepare(simd, points, dominances, &mut self.workspace);
        for set in order[..points.len()].chunks(LANES) {
            let weights = nearest.weigh(simd, points, set, &mut self.workspace);
            let blended = weights.blend(
                simd,
                #[inline(always)]
                |body| nearest.inherited(body),
            );
            let mut dominant_bodies = [usize::MAX; LANES];
            for (lane, point) in set.iter().map(|&point| usize::from(point)).enumerate() {
                accelerations[point] = blended.lane(lane);
                dominant_bodies[lane] = dominances[point].body().unwrap_or(usize::MAX);
            }
            let contested =
                weights.share_of(simd, dominant_bodies).simd_lt(Dominance::SAFE_SHARE).to_bitmask();
            if contested != 0 {
                for (lane, &point) in
                    set.iter().enumerate().filter(|(lane, _)| contested >> lane & 1 == 1)
                {
                    dominances[usize::from(point)].update(weights.shares(lane));
                }
            }
        }
    }
}

#[inline(always)]
fn evaluate_summed<S: Simd>(simd: S, snapshot: &Snapshot, points: &[DVec3], pulls: &mut [DVec3]) {
    for (points, pulls) in points.chunks(LANES).zip(pulls.chunks_mut(LANES)) {
        let sum = summed::pull(simd, snapshot, WideVec::from_slice(simd, points));
        pulls.iter_mut().enumerate().for_each(|(lane, pull)| *pull = sum.lane(lane));
    }
}
