//! The choice of how the pulls of many bodies combine.

use serde::{Deserialize, Serialize};

use crate::{Limits, OutOfRange};

/// How the pulls of many bodies combine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mode {
    /// The cozy law: the nearest body's pull, plus that body's own acceleration.
    #[default]
    Nearest,
    /// The sum of all wells: Newton's law, with tides and Lagrange points.
    Summed,
}

/// The settings of the law that a whole system obeys.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Law {
    /// How pulls combine.
    pub mode: Mode,
    /// Two bodies share a point while the difference of its heights above them is within this
    /// fraction of their sum.
    pub blend: f64,
}

impl Default for Law {
    fn default() -> Self {
        Self::new(Mode::Nearest)
    }
}

impl Law {
    /// The law of `mode` with the default blend of 0.2.
    pub fn new(mode: Mode) -> Self {
        Self { mode, blend: 0.2 }
    }

    /// Checks every setting. A blend of zero is refused, since the force would jump.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        Limits::between(0.001, 1.0).check("blend", self.blend).map(drop)
    }
}
