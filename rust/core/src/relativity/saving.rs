//! The state of a spacetime as versioned text. `docs/relativity.md` gives the format.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::body::Placement;
use super::spacetime::limited;
use super::{KinematicState, Leg, Light, Mover, Spacetime, Worldline};
use crate::saving::{Format, LoadError, checksum_of};
use crate::{Limits, OutOfRange};

const FORMAT: Format = Format { name: "cozy_physics_spacetime", version: 1 };

/// All that changes in a spacetime as it runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SavedSpacetime {
    /// The number of dimensions: 2 or 3.
    pub axes: usize,
    /// The speed of light, in world units per second.
    pub light_speed: f64,
    /// The world's clock.
    pub time: f64,
    /// Every body and block.
    pub movers: Vec<SavedMover>,
}

/// One body or block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SavedMover {
    /// The name by which the game finds it again.
    pub name: String,
    /// A body's angular velocity. A block has none.
    pub spin: Option<DVec3>,
    /// A body's present leg, or all of a block's past and plans.
    pub legs: Vec<Leg>,
}

impl SavedSpacetime {
    /// Writes the state as text. Fails if [`Self::from_text`] would refuse that text.
    pub fn to_text(&self) -> Result<String, LoadError> {
        self.validate()?;
        FORMAT.write_text(self.checksum(), self).or(Err(LoadError::TooLarge))
    }

    /// Reads and validates a whole state. Spacing, line ends and a byte-order mark make no
    /// difference.
    pub fn from_text(text: &str) -> Result<Self, LoadError> {
        let (checksum, state): (_, Self) = FORMAT.read_text(text)?;
        if checksum != state.checksum() {
            return Err(LoadError::Edited);
        }
        state.validate()?;
        Ok(state)
    }

    /// The checksum of the values, which does not depend on how the JSON spells them.
    fn checksum(&self) -> u32 {
        checksum_of(|add| {
            add("", &[self.axes as f64, self.light_speed, self.time]);
            for SavedMover { name, spin, legs } in &self.movers {
                add(name, spin.map(|it| it.to_array()).as_slice().as_flattened());
                for &Leg { motion, thrust } in legs {
                    let vectors = [motion.position, motion.proper_velocity, thrust];
                    add("", &[motion.time, motion.proper_time]);
                    add("", vectors.map(|vector| vector.to_array()).as_flattened());
                    add("", &motion.rotation.to_array());
                }
            }
        })
    }

    fn validate(&self) -> Result<(), OutOfRange> {
        Light::new(self.light_speed)?;
        Limits::TIME.check("time", self.time)?;
        self.movers.iter().try_for_each(SavedMover::validate)
    }
}

impl SavedMover {
    fn validate(&self) -> Result<(), OutOfRange> {
        Spacetime::SPIN.check_each("spin", self.spin.unwrap_or_default())?;
        Limits::between(1.0, Worldline::MAX_LEGS as f64)
            .check("the number of legs", self.legs.len() as f64)?;
        self.legs.iter().try_for_each(Leg::validate)
    }
}

impl Spacetime {
    /// The state of the named `movers`, in a game of this many `axes`.
    pub fn save(
        &self,
        axes: usize,
        movers: impl IntoIterator<Item = (String, Mover)>,
    ) -> SavedSpacetime {
        let saved = |(name, mover)| match mover {
            Mover::Body(id) => {
                SavedMover { name, spin: Some(self.spin(id)), legs: vec![self.leg(id)] }
            }
            Mover::Block(id) => {
                SavedMover { name, spin: None, legs: self.path(id).legs().copied().collect() }
            }
        };
        let movers = movers.into_iter().map(saved).collect();
        SavedSpacetime { axes, light_speed: self.light.speed, time: self.time, movers }
    }

    /// Sets the light and the clock, and gives each of `movers` the state of its saved counterpart.
    pub fn restore(&mut self, saved: &SavedSpacetime, movers: &[Mover]) -> Result<(), OutOfRange> {
        saved.validate()?;
        self.set_light(Light::new(saved.light_speed)?);
        self.set_time(saved.time)?;
        movers.iter().zip(&saved.movers).try_for_each(|(&mover, it)| self.restore_mover(mover, it))
    }

    /// Gives one mover a state that was saved at the present time. All others stay as they are.
    pub fn restore_mover(&mut self, mover: Mover, saved: &SavedMover) -> Result<(), OutOfRange> {
        saved.validate()?;
        let (SavedMover { spin, legs, .. }, light, time) = (saved, self.light, self.time);
        let first = limited(light, legs[0]);
        match mover {
            Mover::Body(id) => {
                let (body, motion) =
                    (&mut self.bodies[id], KinematicState { time, ..first.motion });
                body.restart(Leg { motion, ..first }, Placement::Restored);
                body.spin = spin.unwrap_or_default();
            }
            Mover::Block(id) => {
                let block = &mut self.block_set.blocks[id];
                block.restart(light, first);
                legs.iter().for_each(|&leg| block.command(light, limited(light, leg)));
                self.block_set.invalidate();
            }
        }
        Ok(())
    }
}
