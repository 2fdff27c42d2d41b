//! The height of the ground before any edit.

use std::fmt;
use std::sync::Arc;

use crate::random::Random;
use crate::surface::Strip;
use crate::{Limits, OutOfRange};

/// Narrower hills would fall between the points of the grid.
const NARROWEST: f64 = 48.0;
const MOST_OCTAVES: u64 = 24;

/// Hills from seeded noise, which join up across the wrap.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hills {
    /// The seed of the noise. A seed gives the same hills in every release.
    pub seed: i64,
    /// The greatest height of a hill and depth of a valley, in pixels.
    pub height: f64,
    /// The typical distance from one large hill to the next, in pixels.
    pub width: f64,
    /// The height of each octave of noise, as a fraction of the octave that is twice as wide.
    pub roughness: f64,
}

impl Default for Hills {
    fn default() -> Self {
        Self { seed: 0, height: 0.0, width: 2000.0, roughness: 0.35 }
    }
}

impl Hills {
    /// Refuses the first setting that is out of range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        Limits::between(0.0, 1e9).check("hill_height", self.height)?;
        Limits::between(2.0 * NARROWEST, 1e12).check("hill_width", self.width)?;
        Limits::between(0.0, 1.0).check("hill_roughness", self.roughness).map(drop)
    }

    /// The height at a `share` of the way round the planet.
    fn height_at(&self, share: f64, circumference: f64) -> f64 {
        let mut knots = (2.0 * circumference / self.width).round().max(2.0);
        let (mut sum, mut total, mut weight) = (0.0, 0.0, 1.0);
        for octave in 0..MOST_OCTAVES {
            sum += weight * self.noise(octave, share * knots, knots as u64);
            (total, weight, knots) = (total + weight, weight * self.roughness, 2.0 * knots);
            if circumference / knots < NARROWEST {
                break;
            }
        }
        self.height * sum / total
    }

    /// A cubic B-spline through random knots, which has no kinks and stays within ±1.
    fn noise(&self, octave: u64, at: f64, knots: u64) -> f64 {
        let knot = |ahead: u64| {
            let index = (at as u64 + ahead) % knots;
            let stream = Random::with_seed(self.seed as u64 ^ octave << 56).u64();
            2.0 * Random::with_seed(stream ^ index.wrapping_mul(0x9E37_79B9_7F4A_7C15)).f64() - 1.0
        };
        let (t, u) = (at.fract(), 1.0 - at.fract());
        let middle = |t: f64| 4.0 + t * t * (3.0 * t - 6.0);
        (knot(0) * u.powi(3) + knot(1) * middle(t) + knot(2) * middle(u) + knot(3) * t.powi(3))
            / 6.0
    }
}

/// The height of the untouched ground: the sum of its three parts.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Relief {
    /// The seeded hills.
    pub hills: Hills,
    /// Heights at even steps all the way round, or none.
    pub profile: Arc<[f64]>,
    /// A finite height for each `x` of the first lap.
    pub function: Option<Arc<dyn Fn(f64) -> f64 + Send + Sync>>,
}

impl Relief {
    /// The height at `x`. It is positive upward, unlike `y`.
    pub fn height_at(&self, strip: Strip, x: f64) -> f64 {
        let x = strip.wrap(x);
        let share = x / strip.circumference();
        let mut height = self.function.as_ref().map_or(0.0, |function| function(x));
        if self.hills.height > 0.0 {
            height += self.hills.height_at(share, strip.circumference());
        }
        if !self.profile.is_empty() {
            let at = share * self.profile.len() as f64;
            let point = |ahead: usize| self.profile[(at as usize + ahead) % self.profile.len()];
            height += point(0) + (point(1) - point(0)) * at.fract();
        }
        height
    }

    /// An upper bound on the height of the hills plus the profile. It does not include the
    /// function.
    pub fn max_height(&self) -> f64 {
        self.hills.height + self.profile.iter().copied().fold(0.0, f64::max)
    }
}

impl fmt::Debug for Relief {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Relief").field("hills", &self.hills).finish_non_exhaustive()
    }
}
