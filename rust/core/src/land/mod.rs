//! The solid ground of a planet, where that is more than a ball.
//!
//! [`Land`] is the one source for its height: predictions, rails and instruments all ask that.

mod cube;
mod edits;
mod height_map;
mod hills;
mod patch_grid;
mod patch_tree;
mod shell;
mod terrain;

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

pub use cube::Patch;
pub use edits::{EditKind, TerrainEdit};
use glam::{DMat3, DVec3};
pub use height_map::HeightMap;
pub use patch_grid::{PatchGrid, PatchMesh};
pub use patch_tree::PatchTree;
pub use shell::Shell;
pub use terrain::{HeightSource, PlanetRelief, PlanetTerrain};

use crate::math::root;

/// The share of its height over the ground that a point can move without meeting a slope of up to 66°.
const SAFE_SHARE: f64 = 0.4;
/// A search along a line or a path ends after this many steps.
pub(crate) const MAX_STEPS: u32 = 2000;

/// Ground that has one height for each direction from the planet's centre.
pub trait HeightField: Debug + Send + Sync + RefUnwindSafe {
    /// The distance from the centre to the ground, along a unit `direction`.
    fn level_at(&self, direction: DVec3) -> f64;

    /// Bounds on that distance.
    fn levels(&self) -> [f64; 2];
}

/// How far a point is from the land.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    /// Negative under a height field.
    pub distance: f64,
    /// How far the point can move in any direction without crossing the land's surface.
    pub safe: f64,
}

/// All the land of one planet, in the coordinates of its ground.
#[derive(Clone, Debug)]
pub struct Land {
    /// With the rotation from the ground's axes to its own.
    heights: Option<(Arc<dyn HeightField>, DMat3)>,
    shells: Vec<Arc<Shell>>,
    top: f64,
    tolerance: f64,
}

impl Land {
    /// Land that is found to within `tolerance`. The `heights` come with their axes.
    pub fn new(
        heights: Option<(Arc<dyn HeightField>, DMat3)>,
        shells: Vec<Arc<Shell>>,
        tolerance: f64,
    ) -> Self {
        let tops =
            shells.iter().map(|it| it.top()).chain(heights.iter().map(|it| it.0.levels()[1]));
        let top = tops.fold(0.0, f64::max);
        Self {
            heights: heights.map(|(field, axes)| (field, axes.transpose())),
            shells,
            top,
            tolerance,
        }
    }

    /// A distance from the planet's centre that no part of it is beyond.
    pub fn top(&self) -> f64 {
        self.top
    }

    /// If it takes the place of the planet's ball: a distance from the centre that is under all of it.
    pub fn bottom(&self) -> Option<f64> {
        self.heights.as_ref().map(|it| it.0.levels()[0] - 2.0 * self.tolerance)
    }

    /// A point this near touches it.
    pub fn tolerance(&self) -> f64 {
        self.tolerance
    }

    /// Far above the land, the distance is only a lower bound.
    pub fn gap(&self, point: DVec3) -> Gap {
        let over_top = point.length() - self.top;
        if over_top > 0.05 * self.top {
            return Gap { distance: over_top, safe: over_top };
        }
        let over_field = self.height_over_field(point).unwrap_or(f64::INFINITY);
        let distance = self.shells.iter().fold(over_field, |least, it| it.distance(point, least));
        let safe = if distance < over_field { distance.abs() } else { f64::INFINITY };
        Gap { distance, safe: safe.min(SAFE_SHARE * over_field.abs()).max(over_top) }
    }

    /// From `point` straight down to the land, if there is any. It is negative under a height field.
    pub fn drop_from(&self, point: DVec3) -> Option<f64> {
        let over_field = self.height_over_field(point);
        let reach = over_field.unwrap_or(point.length()).max(0.0);
        let to_shells = |at: DVec3| {
            let distance = self.shells.iter().fold(reach, |least, it| it.distance(at, least));
            Gap { distance, safe: distance.abs() }
        };
        let down = -point.normalize_or_zero();
        let to_shell = (!self.shells.is_empty()).then(|| self.trace(to_shells, point, down, reach));
        to_shell.flatten().or(over_field)
    }

    /// The distance to the first land on a ray with a unit `direction`, if that is within `reach`.
    pub fn cast_ray(&self, from: DVec3, direction: DVec3, reach: f64) -> Option<f64> {
        self.trace(|at| self.gap(at), from, direction, reach)
    }

    /// The least length of the `step`th step of a search, so that one along the ground comes to an end.
    pub(crate) fn least_step(&self, step: u32) -> f64 {
        self.tolerance * libm::exp(f64::from(step.saturating_sub(200)) / 100.0)
    }

    fn height_over_field(&self, point: DVec3) -> Option<f64> {
        let (field, to_own) = self.heights.as_ref()?;
        Some(point.length() - field.level_at((*to_own * point).normalize_or(DVec3::Y)))
    }

    fn trace(
        &self,
        gap: impl Fn(DVec3) -> Gap,
        from: DVec3,
        direction: DVec3,
        reach: f64,
    ) -> Option<f64> {
        let gap = |way: f64| gap(from + direction * way);
        let (mut way, mut last) = (0.0, gap(0.0));
        for step in 0..MAX_STEPS {
            (way < reach).then_some(())?;
            let next = (way + last.safe.max(self.least_step(step))).min(reach);
            let now = gap(next);
            if last.distance > 0.0 && now.distance < self.tolerance.min(last.distance) {
                return Some(match now.distance < 0.0 {
                    true => root(way, next, |it| gap(it).distance),
                    false => next + now.distance,
                });
            }
            (way, last) = (next, now);
        }
        None
    }
}
