//! Many light particles round one body, under the same gravity as ships.

use std::f64::consts::TAU;

use glam::DVec3;

use crate::gravity::{Batch, Launch, Snapshot, System};
use crate::lanes::*;
use crate::orbit::{Conic, Plane};
use crate::random::Random;
use crate::rotation;
use crate::{Limits, OutOfRange};

/// The innermost particle's orbit takes at least this many steps.
const STEPS_PER_ORBIT: f64 = 60.0;
/// An advance of more steps than this follows Kepler ellipses round the host instead.
const MAX_STEPS: f64 = 4.0;

/// How a belt is laid out, unchecked. It lies in the plane of its host's equator.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BeltLayout {
    /// The number of particles.
    pub count: i64,
    /// The radius of the inner edge. With 0, it is 1.5 times the host's radius.
    pub inner_radius: f64,
    /// The radius of the outer edge. With 0, it is 1.5 times the inner radius.
    pub outer_radius: f64,
    /// The typical eccentricity of the orbits, and their typical inclination in radians.
    pub scatter: f64,
    /// The angle from +X to its middle, in the direction that orbits run.
    pub arc_center: f64,
    /// The angle that it covers.
    pub arc_length: f64,
    /// The seed of the layout. A seed gives the same belt in every release.
    pub seed: i64,
}

impl Default for BeltLayout {
    fn default() -> Self {
        Self {
            count: 5000,
            inner_radius: 0.0,
            outer_radius: 0.0,
            scatter: 0.005,
            arc_center: 0.0,
            arc_length: TAU,
            seed: 0,
        }
    }
}

impl BeltLayout {
    /// The inner and outer radii, round a body of this radius.
    pub fn radii(&self, host_radius: f64) -> [f64; 2] {
        let inner = if self.inner_radius > 0.0 { self.inner_radius } else { 1.5 * host_radius };
        [inner, if self.outer_radius > 0.0 { self.outer_radius } else { 1.5 * inner }]
    }

    /// Refuses the first setting that is out of range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        Limits::between(0.0, 1e6).check("count", self.count as f64)?;
        Limits::LENGTH.or_zero().check("inner_radius", self.inner_radius)?;
        Limits::LENGTH.or_zero().check("outer_radius", self.outer_radius)?;
        Limits::between(0.0, 0.3).check("scatter", self.scatter)?;
        Limits::ANGLE.check("arc_center", self.arc_center)?;
        Limits::between(0.0, 6.284).check("arc_length", self.arc_length).map(drop)
    }
}

/// Particles that pull on nothing and pass through everything. They move by the leapfrog method.
#[derive(Clone, Debug, Default)]
pub struct Belt {
    count: usize,
    /// Positions relative to the host, eight to an entry. Spare lanes repeat the last particle.
    offsets: Vec<[Lanes; 3]>,
    velocities: Vec<[Lanes; 3]>,
    time: f64,
    longest_step: f64,
    batch: Batch,
}

impl Belt {
    /// A valid `layout` round the body `host`, at `time`.
    pub fn new(layout: &BeltLayout, system: &System, host: usize, time: f64) -> Self {
        let (body, plane) = (system.body(host), system.plane());
        let [inner, outer] = layout.radii(body.radius);
        let speed_at = |radius: f64| {
            Launch::circle(system, host, DVec3::X * radius, 1.0)
                .map_or(0.0, |it| it.velocity.length())
        };
        let (tilt, mut random) =
            (rotation::about(DVec3::X, body.axial_tilt), Random::with_seed(layout.seed as u64));
        let lift = if plane == Plane::Xy { DVec3::ZERO } else { plane.normal() };
        let particle = |_| {
            let radius = (inner * inner + (outer * outer - inner * inner) * random.f64()).sqrt();
            let outward =
                plane.turn(layout.arc_center + layout.arc_length * (random.f64() - 0.5)) * DVec3::X;
            let mut random_offset = || (random.f64() - random.f64()) * layout.scatter;
            let heading = plane.normal().cross(outward) * (1.0 + random_offset() / 2.0)
                + outward * random_offset()
                + lift * random_offset();
            (tilt * (outward + lift * random_offset()) * radius, tilt * heading * speed_at(radius))
        };
        let particles: Vec<_> = (0..layout.count).map(particle).collect();
        let lanes = |of: fn(&(DVec3, DVec3)) -> DVec3| {
            particles
                .chunks(LANES)
                .map(|block| Lanes::of_vectors(|lane| of(&block[lane.min(block.len() - 1)])))
                .collect()
        };
        let least = inner.min(outer).max(body.radius);
        Self {
            count: particles.len(),
            offsets: lanes(|it| it.0),
            velocities: lanes(|it| it.1),
            time,
            longest_step: TAU * least / speed_at(least) / STEPS_PER_ORBIT,
            batch: Batch::default(),
        }
    }

    /// The number of particles.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Each particle's position relative to the host.
    pub fn offsets(&self) -> impl Iterator<Item = DVec3> {
        let lanes =
            self.offsets.iter().flat_map(|block| (0..LANES).map(|lane| Lanes::vector(block, lane)));
        lanes.take(self.count)
    }

    /// Writes each offset into the last column of a matrix of `axes` rows, as a renderer takes them.
    ///
    /// Returns the largest of their coordinates.
    pub(crate) fn write_matrix_offsets(&self, rows: &mut [[f32; 4]], axes: usize) -> f32 {
        let mut reach = [0.0_f32; LANES];
        for (rows, block) in rows.chunks_mut(axes * LANES).zip(&self.offsets) {
            for (axis, coordinates) in block.iter().enumerate().take(axes) {
                let narrow = coordinates.0.map(|it| it as f32);
                reach = std::array::from_fn(|lane| {
                    if narrow[lane].abs() > reach[lane] { narrow[lane].abs() } else { reach[lane] }
                });
                rows.chunks_exact_mut(axes)
                    .zip(narrow)
                    .for_each(|(matrix, it)| matrix[axis][3] = it);
            }
        }
        reach.into_iter().fold(0.0, f32::max)
    }

    /// The position and velocity of one particle, relative to the host.
    pub fn particle(&self, index: usize) -> Option<(DVec3, DVec3)> {
        let of = |vectors: &[[Lanes; 3]]| Lanes::vector(&vectors[index / LANES], index % LANES);
        (index < self.count).then(|| (of(&self.offsets), of(&self.velocities)))
    }

    /// Moves all particles to `time`, forward or back. Leaves `snapshot` at some time in between.
    pub fn advance(&mut self, snapshot: &mut Snapshot, host: usize, time: f64) {
        let (start, span) = (self.time, time - std::mem::replace(&mut self.time, time));
        let steps = (span.abs() / self.longest_step).ceil().max(1.0);
        if steps > MAX_STEPS {
            return self.advance_on_ellipses(snapshot.system().body(host).gm(), span);
        }
        for index in (0..steps as usize).filter(|_| span != 0.0) {
            snapshot.seek(start + span * (index as f64 + 0.5) / steps);
            in_lanes!(simd => self.step(simd, snapshot, host, span / steps));
        }
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, snapshot: &Snapshot, host: usize, step: f64) {
        let (body, centre) = (snapshot.system().body(host), snapshot.motions()[host]);
        let isolated =
            if body.falloff == 2.0 { snapshot.system().isolation_radius(host) } else { 0.0 };
        let (half, whole) = (Wide::splat(simd, step / 2.0), Wide::splat(simd, step));
        for (offset, velocity) in self.offsets.iter_mut().zip(&mut self.velocities) {
            let midway = WideVec::load(simd, offset) + WideVec::load(simd, velocity) * half;
            let squared = midway.length_squared();
            let pull = if squared.simd_lt(isolated * isolated).all_true() {
                let squared = squared.max(body.radius * body.radius);
                midway * (-body.gm() / (squared * squared.sqrt()))
            } else {
                let points = WideVec::splat(simd, centre.position) + midway;
                self.batch.evaluate_near_host(simd, snapshot, host, points)
                    - WideVec::splat(simd, centre.acceleration)
            };
            let kicked = WideVec::load(simd, velocity) + pull * whole;
            (*velocity, *offset) = (kicked.store(), (midway + kicked * half).store());
        }
    }

    fn advance_on_ellipses(&mut self, gm: f64, span: f64) {
        for (offsets, velocities) in self.offsets.iter_mut().zip(&mut self.velocities) {
            let after: [Conic; LANES] = std::array::from_fn(|lane| {
                let now = Conic {
                    gm,
                    offset: Lanes::vector(offsets, lane),
                    velocity: Lanes::vector(velocities, lane),
                };
                now.after(span).unwrap_or(Conic { offset: now.offset + now.velocity * span, ..now })
            });
            *offsets = Lanes::of_vectors(|lane| after[lane].offset);
            *velocities = Lanes::of_vectors(|lane| after[lane].velocity);
        }
    }
}
