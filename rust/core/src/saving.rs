//! The state of a world as versioned text. `docs/saving.md` gives the format.

use glam::{DMat3, DVec3};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::n_body::Checkpoint;
use crate::surface::SavedSurface;
use crate::{Limits, OutOfRange};

const FORMAT: Format = Format { name: "cozy_physics_state", version: 2 };

/// All that changes in a world as it runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SavedState {
    /// 2 or 3.
    pub axes: usize,
    /// The system's clock.
    pub time: f64,
    /// The names of the celestial bodies and their state, if they attract each other.
    pub n_body: Option<(Vec<String>, Checkpoint)>,
    /// Every ship.
    pub ships: Vec<SavedShip>,
    /// Every flat surface, with the bodies on it. Version 1 has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub surfaces: Vec<SavedSurface>,
}

/// One ship or walker. Vectors are the system's own, whatever frame the engine was shown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SavedShip {
    /// By which the game finds it again.
    pub name: String,
    /// Of its origin.
    pub position: DVec3,
    /// Its axes.
    pub basis: DMat3,
    /// The true one, not what an engine stores.
    pub velocity: DVec3,
    /// The axis, times radians per second.
    pub angular_velocity: DVec3,
    /// The name of the celestial body that it has settled on. Version 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rests_on: Option<String>,
}

/// Why a text is no saved state.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// It is longer than [`SavedState::MAX_BYTES`].
    #[error("The text is longer than {} MB, so it is no saved state.", SavedState::MAX_BYTES >> 20)]
    TooLarge,
    /// It ends too soon.
    #[error("The text is cut short. Pass all that save_state gave.")]
    CutShort,
    /// It is something else, or a part of it is broken.
    #[error("The text is no saved state: {0}. Pass what save_state gave.")]
    Malformed(String),
    /// A later release wrote it.
    #[error(
        "The text has format version {0}, which is too new for this release. Update Cozy Physics."
    )]
    TooNew(u32),
    /// It does not match its checksum.
    #[error(
        "The text was edited or damaged: its checksum does not match. Pass what save_state gave."
    )]
    Edited,
    /// A number in it is one that no world has.
    #[error("The text holds a bad number: {0}")]
    OutOfRange(#[from] OutOfRange),
}

/// The part that every version has.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File<State> {
    format: String,
    version: u32,
    checksum: u32,
    state: State,
}

/// A kind of saved state, and the version of it that this release writes.
pub(crate) struct Format {
    pub name: &'static str,
    pub version: u32,
}

impl Format {
    pub fn seal(&self, checksum: u32, state: &impl Serialize) -> String {
        let file = File { format: self.name.into(), version: self.version, checksum, state };
        serde_json::to_string(&file).expect("plain data has no way to fail")
    }

    /// The checksum and the state in `text`, which the caller has still to compare.
    pub fn unseal<State: DeserializeOwned>(&self, text: &str) -> Result<(u32, State), LoadError> {
        if text.len() > SavedState::MAX_BYTES {
            return Err(LoadError::TooLarge);
        }
        let text = text.trim_start_matches('\u{feff}');
        let is_unclosed = text.trim_start().starts_with('{') && !text.trim_end().ends_with('}');
        let refusal = |error: serde_json::Error| match error.is_eof() || is_unclosed {
            true => LoadError::CutShort,
            false => LoadError::Malformed(error.to_string()),
        };
        match serde_json::from_str(text).map_err(refusal)? {
            Header { format, .. } if format != self.name => {
                return Err(LoadError::Malformed("its format is another".into()));
            }
            Header { version: 0, .. } => return Err(LoadError::Edited),
            Header { version, .. } if version <= self.version => {}
            Header { version, .. } => return Err(LoadError::TooNew(version)),
        }
        let File { checksum, state, .. } = serde_json::from_str(text).map_err(refusal)?;
        Ok((checksum, state))
    }
}

/// Is told of each name in a state, and the numbers that go with it.
pub(crate) type Tally<'a> = dyn FnMut(&str, &[f64]) + 'a;

/// Of the values and not of their spelling, which a later JSON writer may change.
pub(crate) fn checksum_of(list: impl FnOnce(&mut Tally)) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    list(&mut |name, numbers| {
        hasher.update(name.as_bytes());
        numbers.iter().for_each(|number| hasher.update(&(number + 0.0).to_le_bytes()));
    });
    hasher.finalize()
}

impl SavedState {
    /// The longest text that is read.
    pub const MAX_BYTES: usize = 64 << 20;

    /// Fails if it holds a number that could not be loaded.
    pub fn to_text(&self) -> Result<String, OutOfRange> {
        self.validate()?;
        Ok(FORMAT.seal(checksum_of(|add| self.list(add)), self))
    }

    /// Spacing, line ends and a byte-order mark make no difference.
    pub fn from_text(text: &str) -> Result<Self, LoadError> {
        let (checksum, state): (_, Self) = FORMAT.unseal(text)?;
        if checksum != checksum_of(|add| state.list(add))
            || state.n_body.as_ref().is_some_and(|(names, it)| names.len() != it.states.len())
        {
            return Err(LoadError::Edited);
        }
        state.validate()?;
        Ok(state)
    }

    fn list(&self, add: &mut Tally) {
        add("", &[self.axes as f64, self.time]);
        if let Some((names, checkpoint)) = &self.n_body {
            add("", &[checkpoint.step, checkpoint.time]);
            for (name, (position, velocity)) in names.iter().zip(&checkpoint.states) {
                add(name, [position.to_array(), velocity.to_array()].as_flattened());
            }
        }
        for ship in &self.ships {
            let DMat3 { x_axis, y_axis, z_axis } = ship.basis;
            let vectors =
                [ship.position, x_axis, y_axis, z_axis, ship.velocity, ship.angular_velocity];
            add(&ship.name, vectors.map(|vector| vector.to_array()).as_flattened());
            ship.rests_on.iter().for_each(|body| add(body, &[]));
        }
        self.surfaces.iter().for_each(|surface| surface.list(add));
    }

    fn validate(&self) -> Result<(), OutOfRange> {
        let check = |name, vector| Limits::COORDINATE.check_each(name, vector).map(drop);
        Limits::TIME.check("time", self.time)?;
        if let Some((_, checkpoint)) = &self.n_body {
            Limits::between(1e-4, 1e9).check("the n-body step", checkpoint.step)?;
            let slack = 2.0 * checkpoint.step;
            Limits::between(self.time - slack, self.time + slack)
                .check("the n-body time", checkpoint.time)?;
            for &(position, velocity) in &checkpoint.states {
                check("a body's position", position).and(check("a body's velocity", velocity))?;
            }
        }
        for ship in &self.ships {
            check("a ship's position", ship.position)
                .and(check("a ship's velocity", ship.velocity))?;
            check("a ship's angular velocity", ship.angular_velocity)?;
            Limits::between(1e-6, 1e6)
                .either_sign()
                .check("a ship's scale", ship.basis.determinant())?;
        }
        self.surfaces.iter().try_for_each(SavedSurface::validate)
    }
}
