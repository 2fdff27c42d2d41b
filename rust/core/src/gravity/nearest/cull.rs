//! Finding the bodies that matter at each point of a group.
//!
//! Any body whose window is 1 sets a ceiling: a height above which no other body matters. The
//! point's last dominant body nearly always sets the lowest one. A higher ceiling only leaves more
//! work, and does not change the result.

use fearless_simd::u64x8;
use glam::DVec3;

use super::source::WideSource;
use super::{GROUP, Nearest};
use crate::gravity::Dominance;
use crate::lanes::*;

/// Weighing costs the square of the count, so more candidates than this get a closer look first.
const FEW_CANDIDATES: usize = 5;

/// The bodies that matter at each point of a group, to be taken in the order of their indices.
#[derive(Clone, Debug)]
pub(super) struct Candidates {
    pub counts: [usize; GROUP],
    /// For each point: in a small system a bit mask of bodies, and in a large one an index into
    /// `listed`.
    cursors: [u64; GROUP],
    /// For each point, the indices of its bodies and then the padding body.
    listed: Vec<u16>,
}

impl Default for Candidates {
    fn default() -> Self {
        Self { counts: [0; GROUP], cursors: [0; GROUP], listed: Vec::new() }
    }
}

impl Candidates {
    /// The next body of `point`, or the padding body when it has no more.
    #[inline(always)]
    pub fn take(&mut self, nearest: &Nearest, point: usize) -> usize {
        let cursor = &mut self.cursors[point];
        if nearest.index.is_none() {
            let body = (cursor.trailing_zeros() as usize).min(nearest.padding());
            *cursor &= cursor.wrapping_sub(1);
            body
        } else {
            let body = usize::from(self.listed[*cursor as usize]);
            *cursor += u64::from(body != nearest.padding());
            body
        }
    }
}

impl Nearest {
    #[inline(always)]
    pub(super) fn cull<S: Simd>(
        &self,
        simd: S,
        points: &[DVec3],
        hints: &[Dominance],
        found: &mut Candidates,
    ) {
        let mut listed = 0;
        for (set, (points, hints)) in points.chunks(LANES).zip(hints.chunks(LANES)).enumerate() {
            let mut bodies = [self.padding(); LANES];
            for (body, hint) in bodies.iter_mut().zip(hints) {
                *body = hint.body().unwrap_or(usize::MAX).min(self.padding());
            }
            let wide = WideVec::from_slice(simd, points);
            let ceilings = self.ceiling(&WideSource::gather(simd, &self.sources, &bodies), wide);
            if self.index.is_none() {
                let bits = self.try_every_body(simd, wide, ceilings);
                for (lane, point) in (set * LANES..).take(LANES).enumerate() {
                    (found.cursors[point], found.counts[point]) =
                        (bits[lane], bits[lane].count_ones() as usize);
                }
                continue;
            }
            for (lane, &point) in points.iter().enumerate() {
                let room = listed + self.sources.len();
                if found.listed.len() < room {
                    found.listed.resize(2 * room, 0);
                }
                let count = self.look_up(simd, point, ceilings[lane], &mut found.listed[listed..]);
                found.listed[listed + count] = self.padding() as u16;
                (found.cursors[set * LANES + lane], found.counts[set * LANES + lane]) =
                    (listed as u64, count);
                listed += count + 1;
            }
        }
    }

    /// A bit for each body of a small system that matters at any of `points`.
    #[inline(always)]
    pub(super) fn cull_all<S: Simd>(&self, simd: S, points: WideVec<S>) -> u64 {
        let ceilings = Wide::splat(simd, f64::INFINITY);
        self.try_every_body(simd, points, ceilings).iter().fold(0, |all, bits| all | bits)
    }

    #[inline(always)]
    fn ceiling<S: Simd>(&self, source: &WideSource<S>, points: WideVec<S>) -> Wide<S> {
        let distance = (source.centre - points).length_squared().sqrt();
        let none = Wide::splat(distance.simd, f64::INFINITY);
        source
            .depth(distance)
            .simd_ge(1.0)
            .select(source.height(distance) * self.occlusion_ratio, none)
    }

    /// The bit mask of the bodies that matter at each point, by testing them all. In a small system
    /// that is faster than an index, since it has no branch to mispredict.
    #[inline(always)]
    fn try_every_body<S: Simd>(
        &self,
        simd: S,
        points: WideVec<S>,
        mut ceilings: Wide<S>,
    ) -> u64x8<S> {
        let bits = self.under(simd, points, ceilings);
        if bits.iter().all(|bits| bits.count_ones() as usize <= FEW_CANDIDATES) {
            return bits;
        }
        for source in self.bodies() {
            ceilings = ceilings.min(self.ceiling(&WideSource::splat(simd, source), points));
        }
        self.under(simd, points, ceilings)
    }

    #[inline(always)]
    fn under<S: Simd>(&self, simd: S, points: WideVec<S>, ceilings: Wide<S>) -> u64x8<S> {
        let mut bits = u64x8::splat(simd, 0);
        for (body, source) in self.bodies().iter().enumerate() {
            let limit = (ceilings + source.radius).min(source.reach);
            let matters = (WideVec::splat(simd, source.centre) - points)
                .length_squared()
                .simd_lt(limit * limit);
            bits = matters.select(bits | (1 << body), bits);
        }
        bits
    }

    /// Lists the bodies that matter at `point` in a large system, and returns their count.
    #[inline(always)]
    fn look_up<S: Simd>(
        &self,
        simd: S,
        point: DVec3,
        mut ceiling: f64,
        found: &mut [u16],
    ) -> usize {
        let mut count = 0;
        if let Some(index) = &self.index {
            index.for_each_near(
                simd,
                point,
                #[inline(always)]
                |body| self.keep_if_under(body, point, ceiling, found, &mut count),
            );
        }
        if count > FEW_CANDIDATES || ceiling > self.sun_search {
            count = self.thin_out(simd, point, &mut ceiling, &mut found[..count]);
        }
        if ceiling > self.sun_search {
            count = 0;
            for body in 0..self.padding() {
                self.keep_if_under(body, point, ceiling, found, &mut count);
            }
            count = self.thin_out(simd, point, &mut ceiling, &mut found[..count]);
        }
        count
    }

    #[inline(always)]
    fn keep_if_under(
        &self,
        body: usize,
        point: DVec3,
        ceiling: f64,
        found: &mut [u16],
        count: &mut usize,
    ) {
        let source = &self.sources[body];
        let (squared, top) = (source.centre.distance_squared(point), ceiling + source.radius);
        // Always written and only sometimes kept, since a branch here would often be mispredicted.
        found[*count] = body as u16;
        *count += usize::from((squared < source.reach * source.reach) & (squared < top * top));
    }

    /// Lowers the ceiling as far as `found` allows, and keeps those that are still under it.
    #[inline(always)]
    fn thin_out<S: Simd>(
        &self,
        simd: S,
        point: DVec3,
        ceiling: &mut f64,
        found: &mut [u16],
    ) -> usize {
        let mut lowest = Wide::splat(simd, *ceiling);
        for set in found.chunks(LANES) {
            let mut bodies = [self.padding(); LANES];
            bodies.iter_mut().zip(set).for_each(|(body, &found)| *body = found.into());
            let sources = WideSource::gather(simd, &self.sources, &bodies);
            lowest = lowest.min(self.ceiling(&sources, WideVec::splat(simd, point)));
        }
        *ceiling = lowest.reduce_min();
        let mut kept = 0;
        for i in 0..found.len() {
            self.keep_if_under(found[i].into(), point, *ceiling, found, &mut kept);
        }
        kept
    }
}
