//! Newton's sum over all pairs, each pair once.

use std::ops::Range;
use std::sync::Mutex;
use std::thread;

use glam::DVec3;

use crate::lanes::*;

/// The fewest bodies for which threads save more than they cost.
const BODIES_WORTH_THREADS: usize = 2048;
/// A large sum always has this many parts, so that its rounding is the same on any machine.
const BANDS: usize = 8;

/// A vector for each body, eight bodies to an entry.
pub(super) type Vectors = Vec<[Lanes; 3]>;

/// The masses and radii of eight bodies. Spare lanes have no mass.
#[derive(Clone, Debug)]
pub(super) struct Masses {
    pub gm: Lanes,
    pub radius_squared: Lanes,
}

pub(super) fn accelerate(masses: &[Masses], positions: &Vectors, count: usize, into: &mut Vectors) {
    into.fill(Default::default());
    if count < BODIES_WORTH_THREADS {
        return in_lanes!(simd => add_rows(simd, masses, positions, 0..count, into));
    }
    // A row is as long as its index, so these bands take equal times.
    let edge = |band: usize| (count as f64 * (band as f64 / BANDS as f64).sqrt()) as usize;
    let mut parts = vec![into.clone(); BANDS];
    let pending = Mutex::new(parts.iter_mut().enumerate());
    let work = || {
        while let Some((band, part)) = pending.lock().ok().and_then(|mut it| it.next()) {
            in_lanes!(simd => add_rows(simd, masses, positions, edge(band)..edge(band + 1), part));
        }
    };
    thread::scope(|scope| {
        // This thread does what no other has taken, so it matters little if none can be started.
        for _ in 1..crate::internal::usable_threads().min(BANDS) {
            _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    for (sum, part) in parts.iter().flat_map(|part| part.iter().enumerate()) {
        for axis in 0..3 {
            into[sum][axis] = Lanes::from_fn(|lane| into[sum][axis].0[lane] + part[axis].0[lane]);
        }
    }
}

/// Adds the attraction between each body in `rows` and every body before it. Inside the larger of
/// two bodies, the pull falls to zero.
#[inline(always)]
fn add_rows<S: Simd>(
    simd: S,
    masses: &[Masses],
    positions: &Vectors,
    rows: Range<usize>,
    into: &mut Vectors,
) {
    let (zero, lanes) = (Wide::splat(simd, 0.0), Lanes::from_fn(|lane| lane as f64).load(simd));
    for row in rows {
        let (block, lane) = (row / LANES, row % LANES);
        let here = WideVec::splat(simd, Lanes::vector(&positions[block], lane));
        let (gm, radius_squared) = (masses[block].gm.0[lane], masses[block].radius_squared.0[lane]);
        let mut sum = WideVec::splat(simd, DVec3::ZERO);
        let others = masses.iter().zip(positions).zip(into.iter_mut()).take(row.div_ceil(LANES));
        for (index, ((mass, position), theirs)) in others.enumerate() {
            let offset = WideVec::load(simd, position) - here;
            let squared =
                offset.length_squared().max(mass.radius_squared.load(simd)).max(radius_squared);
            let mut per_unit = 1.0 / (squared * squared.sqrt());
            if index == block {
                per_unit = lanes.simd_lt(lane as f64).select(per_unit, zero);
            }
            sum = sum + offset * (per_unit * mass.gm.load(simd));
            *theirs = (WideVec::load(simd, theirs) - offset * (per_unit * gm)).store();
        }
        let sum = sum.sum();
        (0..3).for_each(|axis| into[block][axis].0[lane] += sum[axis]);
    }
}
