//! A surface's part of a saved state.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::Strip;
use crate::saving::{Format, LoadError, Tally, checksum_of};
use crate::{Limits, OutOfRange};

const FORMAT: Format = Format { name: "cozy_physics_surface", version: 1 };

/// What was dug and filled on one surface, and the bodies on it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SavedSurface {
    /// By which the game finds it again.
    pub name: String,
    /// Its edits fit no other.
    pub circumference: f64,
    /// The chunks that were edited.
    pub chunks: Vec<SavedChunk>,
    /// Every body on it.
    pub bodies: Vec<SavedBody>,
}

/// The edits of one chunk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedChunk {
    pub(super) at: [i64; 2],
    /// For each run of like grid points: its length, and their least and greatest depth.
    pub(super) runs: Vec<(u16, i8, i8)>,
}

/// One body, in the strip.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SavedBody {
    /// By which the game finds it again.
    pub name: String,
    /// Of its origin.
    pub position: DVec2,
    /// Its rotation.
    pub angle: f64,
    /// On a planet, the true one. On flat ground, what the engine stores.
    pub velocity: DVec2,
    /// Its angular velocity.
    pub spin: f64,
    /// Whether the engine has let it rest.
    pub is_asleep: bool,
}

impl SavedSurface {
    /// As a text of its own. Fails if it holds a number that could not be loaded.
    pub fn to_text(&self) -> Result<String, OutOfRange> {
        self.validate()?;
        Ok(FORMAT.seal(checksum_of(|add| self.list(add)), self))
    }

    /// Spacing, line ends and a byte-order mark make no difference.
    pub fn from_text(text: &str) -> Result<Self, LoadError> {
        let (checksum, saved): (_, Self) = FORMAT.unseal(text)?;
        if checksum != checksum_of(|add| saved.list(add)) {
            return Err(LoadError::Edited);
        }
        saved.validate()?;
        Ok(saved)
    }

    /// Tells `add` of every name and number in it.
    pub(crate) fn list(&self, add: &mut Tally) {
        add(&self.name, &[self.circumference]);
        for chunk in &self.chunks {
            add("", &chunk.at.map(|it| it as f64));
            for &(length, least, most) in &chunk.runs {
                add("", &[length.into(), least.into(), most.into()]);
            }
        }
        for SavedBody { name, position, angle, velocity, spin, is_asleep } in &self.bodies {
            let rest = f64::from(*is_asleep);
            add(name, &[position.x, position.y, *angle, velocity.x, velocity.y, *spin, rest]);
        }
    }

    pub(crate) fn validate(&self) -> Result<(), OutOfRange> {
        Strip::new(self.circumference)?;
        self.chunks.iter().try_for_each(SavedChunk::validate)?;
        for body in &self.bodies {
            Strip::COORDINATE.check_each("a body's position", body.position.extend(body.angle))?;
            Limits::COORDINATE.check_each("a body's velocity", body.velocity.extend(body.spin))?;
        }
        Ok(())
    }
}
