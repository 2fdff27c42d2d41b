//! Sharing points out among the bodies that matter there, one point to a lane.

use glam::DVec3;

use super::source::WideSource;
use crate::gravity::well::power;
use crate::lanes::*;

/// The n-th body of each point.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Rank {
    body: [usize; LANES],
    height: [f64; LANES],
    window: [f64; LANES],
    share: [f64; LANES],
    /// Its own pull, as if its influence had no end.
    pull: [[f64; LANES]; 3],
}

/// The bodies that share each of [`LANES`] points.
#[derive(Clone, Debug, Default)]
pub(in crate::gravity) struct Weighing {
    ranks: Vec<Rank>,
}

impl Weighing {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.ranks.clear();
    }

    /// Adds one more body for each point, and settles its rivalry with those before it.
    #[inline(always)]
    pub(super) fn add<S: Simd>(
        &mut self,
        simd: S,
        blend: f64,
        points: WideVec<S>,
        body: [usize; LANES],
        source: &WideSource<S>,
    ) {
        let offset = source.centre - points;
        let distance = offset.length_squared().sqrt();
        let (height, window) = (source.height(distance), smoother_step(source.depth(distance)));

        // Inside the body the pull falls linearly, so there the pull over the distance is constant.
        let nearness = 1.0 / distance.max(source.radius);
        let ratio = source.radius * nearness;
        let mut weakening = ratio * ratio;
        if source.falloff.simd_ne(2.0).any_true() {
            weakening = Wide::from_fn(simd, |lane| power(ratio[lane], source.falloff[lane]));
        }
        let pull = offset * (source.surface_gravity * weakening * nearness);

        let (mut share, steepness) = (window, 0.5 / blend);
        for rival in &mut self.ranks {
            let rival_height = Wide::load_array(simd, rival.height);
            let rival_leads =
                smoother_step((height - rival_height) * steepness / (height + rival_height) + 0.5);
            share *= 1.0 - rival_leads * Wide::load_array(simd, rival.window);
            rival.share =
                (Wide::load_array(simd, rival.share) * (1.0 - window * (1.0 - rival_leads))).into();
        }
        let pull = [pull.x.into(), pull.y.into(), pull.z.into()];
        self.ranks.push(Rank {
            body,
            height: height.into(),
            window: window.into(),
            share: share.into(),
            pull,
        });
    }

    /// Scales the weights so that they and that of empty space add up to 1.
    #[inline(always)]
    pub(super) fn normalise<S: Simd>(&mut self, simd: S) {
        let (mut empty, mut total) = (Wide::splat(simd, 1.0), Wide::splat(simd, 0.0));
        for rank in &self.ranks {
            empty *= 1.0 - Wide::load_array(simd, rank.window);
            total += Wide::load_array(simd, rank.share);
        }
        // Only a thousand bodies at one height can make the sum underflow.
        let scale = 1.0 / (empty + total).max(f64::MIN_POSITIVE);
        for rank in &mut self.ranks {
            rank.share = (Wide::load_array(simd, rank.share) * scale).into();
        }
    }

    /// The weighted sum of each body's pull and of `inherited(body)`.
    #[inline(always)]
    pub fn blend<S: Simd>(&self, simd: S, inherited: impl Fn(usize) -> DVec3) -> WideVec<S> {
        let mut sum = WideVec::splat(simd, DVec3::ZERO);
        for Rank { body, share, pull: [x, y, z], .. } in &self.ranks {
            let pull = WideVec {
                x: (*x).simd_into(simd),
                y: (*y).simd_into(simd),
                z: (*z).simd_into(simd),
            };
            let inherited = WideVec::from_fn(
                simd,
                #[inline(always)]
                |lane| inherited(body[lane]),
            );
            sum = sum + (pull + inherited) * Wide::load_array(simd, *share);
        }
        sum.finite_or_zero()
    }

    /// The share of each point that `bodies` has for it.
    #[inline(always)]
    pub fn share_of<S: Simd>(&self, simd: S, bodies: [usize; LANES]) -> Wide<S> {
        let wide = |bodies: [usize; LANES]| {
            fearless_simd::u64x8::from_fn(simd, |lane| bodies[lane] as u64)
        };
        let mut share = Wide::splat(simd, 0.0);
        for rank in &self.ranks {
            share = wide(rank.body)
                .simd_eq(wide(bodies))
                .select(Wide::load_array(simd, rank.share), share);
        }
        share
    }

    /// The bodies that have a share of one of the points, and their shares.
    pub fn shares(&self, lane: usize) -> impl Iterator<Item = (usize, f64)> + Clone {
        self.ranks
            .iter()
            .map(move |rank| (rank.body[lane], rank.share[lane]))
            .filter(|&(_, share)| share > 0.0)
    }
}
