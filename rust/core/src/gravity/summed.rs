//! The sum of all wells.

use glam::DVec3;

use super::Snapshot;
use crate::lanes::*;

/// The summed pull at `points`.
#[inline(always)]
pub(super) fn pull<S: Simd>(simd: S, snapshot: &Snapshot, points: WideVec<S>) -> WideVec<S> {
    let mut sum = WideVec::splat(simd, DVec3::ZERO);
    for (body, motion) in snapshot.motions().iter().enumerate() {
        let (well, offset) =
            (snapshot.system().well(body), WideVec::splat(simd, motion.position) - points);
        let squared = offset.length_squared();
        if let Some((gm, radius)) = well.as_newtonian() {
            let squared = squared.max(radius * radius);
            sum = sum + offset * (gm / (squared * squared.sqrt()));
        } else if squared.simd_lt(well.range() * well.range()).any_true() {
            let distance = squared.sqrt();
            let per_unit = |lane: usize| {
                if distance[lane] > 0.0 { well.pull(distance[lane]) / distance[lane] } else { 0.0 }
            };
            sum = sum + offset * Wide::from_fn(simd, per_unit);
        }
    }
    sum.finite_or_zero()
}
