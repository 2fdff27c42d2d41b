//! Water, and the waves that a game puts on it.

use glam::DVec3;

use crate::aero::{DENSITY, SIZE, SPEED};
use crate::{Limits, OutOfRange};

/// The settings of a sea, unchecked. Lengths and speeds are in the world's units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ocean {
    /// The density, in kg/m³.
    pub density: f64,
    /// The height of its calm surface above the ground.
    pub level: f64,
    /// Its velocity over the ground.
    pub current: DVec3,
    /// How far its waves may reach above and below the calm surface.
    pub wave_reach: f64,
}

impl Ocean {
    /// Still, fresh water.
    pub fn fresh() -> Self {
        Self { density: 1000.0, level: 0.0, current: DVec3::ZERO, wave_reach: 0.0 }
    }

    /// Refuses the first setting that is out of range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        DENSITY.check("density", self.density)?;
        Limits::COORDINATE.check("level", self.level)?;
        SPEED.check_each("current", self.current)?;
        SIZE.or_zero().check("wave_reach", self.wave_reach).map(drop)
    }
}

/// The water surface under one part of a body, as a tilted plane. The default is calm water.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WavePlane {
    /// The height above the calm surface.
    pub(in crate::aero) height: f64,
    /// The global gradient of the height.
    pub(in crate::aero) slope: DVec3,
    /// The speed at which the water rises.
    pub(in crate::aero) rise: f64,
}

impl WavePlane {
    /// The interval of the finite difference that gives the surface's vertical speed, in seconds.
    const SAMPLE_INTERVAL: f64 = 0.02;
    /// The greatest slope. No real wave is steeper, so this only limits a faulty wave function.
    const STEEPEST: f64 = 1.5;

    /// Fits a plane to the waves round `centre`, which is on the calm surface.
    ///
    /// `arms` are horizontal, at right angles to each other, and reach halfway out along the part.
    /// An arm of zero length is ignored. `height_at` takes a point and a time from now.
    pub fn measure(
        centre: DVec3,
        arms: [DVec3; 2],
        mut height_at: impl FnMut(DVec3, f64) -> f64,
    ) -> Self {
        let middle = height_at(centre, 0.0);
        let rise = (height_at(centre, Self::SAMPLE_INTERVAL) - middle) / Self::SAMPLE_INTERVAL;
        let (mut sum, mut count, mut slope) = (middle, 1.0, DVec3::ZERO);
        for arm in arms.into_iter().filter(|arm| arm.length_squared() > 1e-24) {
            let (ahead, behind) = (height_at(centre + arm, 0.0), height_at(centre - arm, 0.0));
            slope += arm * ((ahead - behind) / (2.0 * arm.length_squared()));
            (sum, count) = (sum + ahead + behind, count + 2.0);
        }
        Self { height: sum / count, slope: slope.clamp_length_max(Self::STEEPEST), rise }
    }
}
