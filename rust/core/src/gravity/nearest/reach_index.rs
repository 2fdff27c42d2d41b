//! Which bodies may reach a point, without looking at them all.
//!
//! Each axis of the reference plane is cut into slabs, and each slab holds one bit for every body
//! whose reach overlaps it. The candidates at a point are the bits common to its two slabs. Bodies
//! of any size cost the same to enter, so the index is cheap enough to rebuild on every tick.

use fearless_simd::u64x8;
use glam::{DVec2, DVec3};

use crate::lanes::*;
use crate::orbit::Plane;

const SLABS: usize = 256;
const WORD_BITS: usize = u64::BITS as usize;

#[derive(Clone, Debug)]
pub(super) struct ReachIndex {
    plane: Plane,
    corner: DVec2,
    slabs_per_unit: DVec2,
    words: usize,
    /// For each axis, a row of `words` for each slab and one row more.
    rows: [Vec<u64>; 2],
}

impl ReachIndex {
    pub fn new(plane: Plane, bodies: usize) -> Self {
        let words = bodies.div_ceil(WORD_BITS).next_multiple_of(LANES);
        let rows = std::array::from_fn(|_| vec![0; (SLABS + 1) * words]);
        Self { plane, corner: DVec2::ZERO, slabs_per_unit: DVec2::ZERO, words, rows }
    }

    /// Rebuilds the index from each body's centre and influence radius.
    #[inline(always)]
    pub fn rebuild(&mut self, discs: impl Iterator<Item = (DVec3, f64)> + Clone) {
        let (mut low, mut high) = (DVec2::MAX, DVec2::MIN);
        for (centre, reach) in discs.clone().filter(|(_, reach)| reach.is_finite()) {
            low = low.min(self.plane.project(centre) - reach);
            high = high.max(self.plane.project(centre) + reach);
        }
        // With no bounds at all, any scale will do that keeps infinities at the ends.
        let is_bounded = low.cmplt(high).all();
        (self.corner, self.slabs_per_unit) =
            if is_bounded { (low, SLABS as f64 / (high - low)) } else { (DVec2::ZERO, DVec2::ONE) };

        // Flip each body's bit where it starts and after it ends, then carry the flips along.
        let words = self.words;
        self.rows.iter_mut().for_each(|rows| rows.fill(0));
        for (body, (centre, reach)) in discs.enumerate() {
            let first = self.slabs(self.plane.project(centre) - reach);
            let last = self.slabs(self.plane.project(centre) + reach);
            let (word, bit) = (body / WORD_BITS, 1 << (body % WORD_BITS));
            for (axis, rows) in self.rows.iter_mut().enumerate() {
                rows[first[axis] * words + word] ^= bit;
                rows[(last[axis] + 1) * words + word] ^= bit;
            }
        }
        for rows in &mut self.rows {
            let mut rows = rows.chunks_exact_mut(words);
            let Some(mut previous) = rows.next() else { continue };
            for row in rows {
                row.iter_mut().zip(&*previous).for_each(|(word, carried)| *word ^= carried);
                previous = row;
            }
        }
    }

    /// Visits, in order, every body that reaches `point`, and a few that nearly do.
    #[inline(always)]
    pub fn for_each_near<S: Simd>(&self, simd: S, point: DVec3, mut visit: impl FnMut(usize)) {
        let [x, y] = self.slabs(self.plane.project(point));
        let across = &self.rows[0][x * self.words..][..self.words];
        let along = &self.rows[1][y * self.words..][..self.words];
        // Most words are empty. Finding the others without a branch saves a misprediction on each.
        let mut occupied = 0;
        for (set, (a, b)) in across.chunks_exact(LANES).zip(along.chunks_exact(LANES)).enumerate() {
            let common = u64x8::from_slice(simd, a) & u64x8::from_slice(simd, b);
            occupied |= common.simd_ne(0).to_bitmask() << (set * LANES);
        }
        for_each_bit(
            occupied,
            #[inline(always)]
            |word| for_each_bit(across[word] & along[word], |bit| visit(word * WORD_BITS + bit)),
        );
    }

    #[inline(always)]
    fn slabs(&self, point: DVec2) -> [usize; 2] {
        // The cast saturates, which puts a point outside the bounds into the outermost slab.
        ((point - self.corner) * self.slabs_per_unit).to_array().map(|slab| usize::from(slab as u8))
    }
}

#[inline(always)]
fn for_each_bit(mut bits: u64, mut visit: impl FnMut(usize)) {
    while bits != 0 {
        visit(bits.trailing_zeros() as usize);
        bits &= bits - 1;
    }
}

const _: () =
    assert!(SLABS == 1 << u8::BITS && crate::gravity::System::MAX_BODIES <= WORD_BITS * WORD_BITS);
