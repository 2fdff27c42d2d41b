//! The weights of the bodies that matter at each point, one point to a lane.

use glam::DVec3;

use super::source::WideSource;
use crate::gravity::well::power;
use crate::lanes::*;

/// One candidate body for each lane's point.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct CandidateWeights {
    body: [usize; LANES],
    height: [f64; LANES],
    window: [f64; LANES],
    share: [f64; LANES],
    /// The body's own pull, without the fade of its influence.
    pull: [[f64; LANES]; 3],
}

/// The bodies that have weight at each of [`LANES`] points.
#[derive(Clone, Debug, Default)]
pub(in crate::gravity) struct Weights {
    candidates: Vec<CandidateWeights>,
}

impl Weights {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.candidates.clear();
    }

    /// Adds one more body for each point. It and the earlier bodies lower each other's weights.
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
        for other in &mut self.candidates {
            let other_height = Wide::load_array(simd, other.height);
            let other_leads =
                smoother_step((height - other_height) * steepness / (height + other_height) + 0.5);
            share *= 1.0 - other_leads * Wide::load_array(simd, other.window);
            other.share =
                (Wide::load_array(simd, other.share) * (1.0 - window * (1.0 - other_leads))).into();
        }
        let pull = [pull.x.into(), pull.y.into(), pull.z.into()];
        self.candidates.push(CandidateWeights {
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
        for rank in &self.candidates {
            empty *= 1.0 - Wide::load_array(simd, rank.window);
            total += Wide::load_array(simd, rank.share);
        }
        // Only a thousand bodies at one height can make the sum underflow.
        let scale = 1.0 / (empty + total).max(f64::MIN_POSITIVE);
        for rank in &mut self.candidates {
            rank.share = (Wide::load_array(simd, rank.share) * scale).into();
        }
    }

    /// The weighted sum of each body's pull and of `inherited(body)`.
    #[inline(always)]
    pub fn blend<S: Simd>(&self, simd: S, inherited: impl Fn(usize) -> DVec3) -> WideVec<S> {
        let mut sum = WideVec::splat(simd, DVec3::ZERO);
        for CandidateWeights { body, share, pull: [x, y, z], .. } in &self.candidates {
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

    /// The weight of each lane's body in `bodies`, at that lane's point.
    #[inline(always)]
    pub fn share_of<S: Simd>(&self, simd: S, bodies: [usize; LANES]) -> Wide<S> {
        let wide = |bodies: [usize; LANES]| {
            fearless_simd::u64x8::from_fn(simd, |lane| bodies[lane] as u64)
        };
        let mut share = Wide::splat(simd, 0.0);
        for rank in &self.candidates {
            share = wide(rank.body)
                .simd_eq(wide(bodies))
                .select(Wide::load_array(simd, rank.share), share);
        }
        share
    }

    /// The bodies that have weight at one lane's point, with their weights.
    pub fn shares(&self, lane: usize) -> impl Iterator<Item = (usize, f64)> + Clone {
        self.candidates
            .iter()
            .map(move |rank| (rank.body[lane], rank.share[lane]))
            .filter(|&(_, share)| share > 0.0)
    }
}
