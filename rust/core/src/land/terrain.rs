//! The height of a 3D planet's ground in each direction.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{EditKind, HeightField, HeightMap, Patch, TerrainEdit, hills};
use crate::surface::Hills;
use crate::{Limits, OutOfRange};

const HEIGHT: Limits = Limits::between(-1e9, 1e9);
/// No ground is higher or deeper than this share of the planet's radius.
const MOST_RELIEF: f64 = 0.5;

/// Heights that come from outside this crate.
#[derive(Clone)]
pub struct HeightSource {
    /// Gives the height for a unit direction, on a planet of some radius.
    pub height_at: Arc<dyn Fn(DVec3, f64) -> f64 + Send + Sync>,
    /// A bound on the size of those heights.
    pub most: f64,
}

// A path that holds one must stay unwind safe. The function only reads.
impl RefUnwindSafe for HeightSource {}

/// What a planet's ground is made from. Its heights add up.
#[derive(Clone)]
pub struct PlanetRelief {
    /// Seeded hills.
    pub hills: Hills,
    /// Noise, which is multiplied by `noise_height`.
    pub noise: Option<HeightSource>,
    /// The height for a noise of 1.
    pub noise_height: f64,
    /// A picture of heights.
    pub map: Option<Arc<HeightMap>>,
    /// The height for a pixel of 0.
    pub map_low: f64,
    /// The height for a pixel of 1.
    pub map_high: f64,
    /// The game's own function. Only the main thread should call it.
    pub function: Option<HeightSource>,
    /// In the order in which they were made.
    pub edits: Arc<[TerrainEdit]>,
    /// About the side of the smallest triangles.
    pub cell_size: f64,
}

impl Default for PlanetRelief {
    fn default() -> Self {
        let (noise, map, function, edits) = Default::default();
        let hills = Hills { width: 300.0, roughness: 0.4, ..Hills::default() };
        Self {
            hills,
            noise,
            noise_height: 20.0,
            map,
            map_low: 0.0,
            map_high: 100.0,
            function,
            edits,
            cell_size: 1.0,
        }
    }
}

impl PlanetRelief {
    /// Refuses the first setting that is out of range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        Limits::between(0.0, 1e9).check("hill_height", self.hills.height)?;
        Limits::between(1.0, 1e12).check("hill_width", self.hills.width)?;
        Limits::between(0.0, 1.0).check("hill_roughness", self.hills.roughness)?;
        HEIGHT.check("noise_height", self.noise_height)?;
        HEIGHT.check("map_low", self.map_low)?;
        HEIGHT.check("map_high", self.map_high)?;
        Limits::between(0.1, 1e4).check("cell_size", self.cell_size)?;
        TerrainEdit::validate(&self.edits)
    }

    /// Bounds on the heights of the ground before any edit.
    pub fn heights(&self) -> [f64; 2] {
        let most = |source: &Option<HeightSource>| source.as_ref().map_or(0.0, |it| it.most);
        let spread =
            self.hills.height + most(&self.noise) * self.noise_height.abs() + most(&self.function);
        let [a, b] =
            self.map.as_ref().map_or([0.0; 2], |map| map.range().map(|it| self.map_height(it)));
        [a.min(b) - spread, a.max(b) + spread]
    }

    /// Unit directions that are spread evenly over a globe, for trying a function out.
    pub fn sample_directions(count: u32) -> impl Iterator<Item = DVec3> {
        let on_spiral = move |index: u32| {
            let y = 1.0 - (2.0 * f64::from(index) + 1.0) / f64::from(count);
            let (sin, cos) = libm::sincos(f64::from(index) * TAU * 0.618_033_988_749_895);
            (DVec3::new(cos, 0.0, sin) * (1.0 - y * y).sqrt()).with_y(y)
        };
        (0..count).map(on_spiral).chain(Patch::faces().map(Patch::middle))
    }

    fn map_height(&self, value: f64) -> f64 {
        self.map_low + (self.map_high - self.map_low) * value
    }

    fn differs_only_in_edits(&self, other: &Self) -> bool {
        let identity = |it: &Self| {
            let sources = [&it.noise, &it.function]
                .map(|it| it.as_ref().map(|it| Arc::as_ptr(&it.height_at).addr()));
            (
                it.hills,
                sources,
                it.map.as_ref().map(Arc::as_ptr),
                [it.noise_height, it.map_low, it.map_high, it.cell_size],
            )
        };
        identity(self) == identity(other)
    }
}

/// A relief on a planet of some size.
#[derive(Clone)]
pub struct PlanetTerrain {
    relief: PlanetRelief,
    radius: f64,
    cell_level: u8,
    heights: [f64; 2],
}

impl PlanetTerrain {
    /// For a valid `relief`, and a `radius` above zero.
    pub fn new(relief: PlanetRelief, radius: f64) -> Self {
        let cell_level =
            libm::log2(FRAC_PI_2 * radius / relief.cell_size).round().clamp(5.0, 30.0) as u8;
        let widen = |[low, high]: [f64; 2], edit: &TerrainEdit| match edit.kind {
            EditKind::Crater => [low - edit.amount.max(0.0), high - edit.amount.min(0.0)],
            EditKind::Pad => [low.min(edit.amount), high.max(edit.amount)],
        };
        let most = MOST_RELIEF * radius;
        let heights =
            relief.edits.iter().fold(relief.heights(), widen).map(|it| it.clamp(-most, most));
        Self { relief, radius, cell_level, heights }
    }

    /// The greatest height or depth that a planet of this `radius` can have.
    pub fn most_height(radius: f64) -> f64 {
        MOST_RELIEF * radius
    }

    /// What it is made from.
    pub fn relief(&self) -> &PlanetRelief {
        &self.relief
    }

    /// The radius of the planet's ball.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// The level of the patches that are one cell wide.
    pub fn cell_level(&self) -> u8 {
        self.cell_level
    }

    /// The height of the smooth ground above the ball, at a unit `direction`.
    pub fn smooth_height_at(&self, direction: DVec3) -> f64 {
        let (relief, radius) = (&self.relief, self.radius);
        let of = |source: &Option<HeightSource>| {
            source.as_ref().map_or(0.0, |it| (it.height_at)(direction, radius))
        };
        let mut height = of(&relief.noise) * relief.noise_height + of(&relief.function);
        height += relief.map.as_ref().map_or(0.0, |it| relief.map_height(it.value_at(direction)));
        if relief.hills.height > 0.0 {
            height += hills::height_at(&relief.hills, direction * radius);
        }
        let height =
            relief.edits.iter().fold(height, |height, it| it.apply(height, direction, radius));
        let most = MOST_RELIEF * radius;
        if height.is_nan() { 0.0 } else { height.clamp(-most, most) }
    }

    /// The height and the normal of the triangle that bodies meet at a unit `direction`.
    pub fn ground_at(&self, direction: DVec3) -> (f64, DVec3) {
        let cell = Patch::at(direction, self.cell_level);
        let (low, high) = (cell.tangents(DVec2::ZERO), cell.tangents(DVec2::ONE));
        let shares = (cell.tangents_of(direction) - low) / (high - low);
        let third = if shares.x > shares.y { high.with_y(low.y) } else { low.with_y(high.y) };
        let [a, b, c] =
            [low, high, third].map(|it| cell.direction(it)).map(|it| it * self.level_at(it));
        let normal = (b - a).cross(c - a).normalize_or(direction);
        let normal = normal * normal.dot(direction).signum();
        (a.dot(normal) / direction.dot(normal) - self.radius, normal)
    }

    /// No ground is seen from an `eye` at a greater distance, since the rest is behind the horizon.
    pub fn farthest_seen_from(&self, eye: DVec3) -> f64 {
        let [low, high] = self.levels();
        [eye.length(), high].map(|it| (it * it - low * low).max(0.0).sqrt()).iter().sum::<f64>()
            + self.relief.cell_size
    }

    /// A test of which patches have other heights than they had in the `old` terrain.
    pub fn changes_since<'a>(&'a self, old: &'a Self) -> impl Fn(Patch) -> bool + 'a {
        let is_other = self.radius != old.radius || !self.relief.differs_only_in_edits(&old.relief);
        let (edits, old_edits) = (&self.relief.edits, &old.relief.edits);
        let kept = edits.iter().zip(old_edits.iter()).take_while(|(a, b)| a == b).count();
        move |patch| {
            let (middle, mut changed) =
                (patch.middle(), edits[kept..].iter().chain(&old_edits[kept..]));
            is_other || changed.any(|it| it.reaches(middle, patch.angle(), self.radius))
        }
    }

    /// The same ground on and just round a `patch`, without the edits that are elsewhere.
    pub(super) fn near(&self, patch: Patch) -> Self {
        let middle = patch.middle();
        let edits =
            self.relief.edits.iter().filter(|it| it.reaches(middle, patch.angle(), self.radius));
        Self {
            relief: PlanetRelief { edits: edits.copied().collect(), ..self.relief.clone() },
            ..*self
        }
    }
}

impl HeightField for PlanetTerrain {
    fn level_at(&self, direction: DVec3) -> f64 {
        self.radius + self.smooth_height_at(direction)
    }

    fn levels(&self) -> [f64; 2] {
        self.heights.map(|it| self.radius + it)
    }
}

impl fmt::Debug for PlanetTerrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PlanetTerrain").field("radius", &self.radius).finish_non_exhaustive()
    }
}
