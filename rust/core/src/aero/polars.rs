//! The tables of one section, at one or more Reynolds numbers.

use std::fmt;

use glam::DVec3;

use super::{Airfoil, PolarError, polar_file};

/// The header line above each table in the stored text.
const COLUMN_NAMES: &str = "alpha CL CD Cm";
/// The longest stored text. A row takes at least 6 bytes in a file and at most 101 when stored, and
/// a table of two rows or more adds at most 46.
const MAX_STORED_BYTES: usize = 24 * Polars::MAX_BYTES;

/// One table: angles in degrees, rising and within ±180, each with its lift, drag and moment.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Polar {
    pub reynolds_number: Option<f64>,
    pub rows: Vec<(f64, DVec3)>,
}

/// The checked tables of one section. [`Self::from_text`] reads its `Display` text back exactly.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Polars(Vec<Polar>);

impl Polars {
    /// The largest file that is read.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads a polar file from XFOIL, XFLR5, airfoiltools, Sandia, AeroDyn, UIUC or a spreadsheet.
    pub fn read(file: &[u8]) -> Result<Self, PolarError> {
        polar_file::read(file).map(Self)
    }

    /// Reads the text that `Display` wrote, or any text that [`Self::read`] accepts.
    ///
    /// `Display` spells every number in full, so its text may be longer than [`Self::MAX_BYTES`].
    /// Empty text gives no tables.
    pub fn from_text(text: &str) -> Result<Self, PolarError> {
        if text.is_empty() {
            return Ok(Self::default());
        }
        // Only our own spelling may pass the limit, or a text could grow each time it is stored.
        if (Self::MAX_BYTES..=MAX_STORED_BYTES).contains(&text.len())
            && text.lines().take(2).any(|line| line == COLUMN_NAMES)
            && let Ok(polars) = polar_file::read_any_size(text.as_bytes()).map(Self)
            && polars.to_string().lines().eq(text.lines())
        {
            return Ok(polars);
        }
        Self::read(text.as_bytes())
    }

    /// The Reynolds numbers that the file gave, rising.
    pub fn reynolds_numbers(&self) -> impl Iterator<Item = f64> {
        self.0.iter().filter_map(|polar| polar.reynolds_number)
    }

    /// The section at the table whose Reynolds number is nearest by ratio. With no table, the
    /// default section.
    pub fn airfoil(&self, reynolds_number: f64) -> Airfoil {
        let distance = |polar: &Polar| {
            polar.reynolds_number.map_or(0.0, |it| libm::log(it / reynolds_number).abs())
        };
        let nearest = self.0.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map_or_else(Airfoil::default, |polar| {
            Airfoil::new(
                polar.rows.iter().map(|&(angle, values)| (angle.to_radians(), values)).collect(),
            )
        })
    }
}

impl fmt::Display for Polars {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for polar in &self.0 {
            if let Some(reynolds_number) = polar.reynolds_number {
                writeln!(f, "Re = {reynolds_number:e}")?;
            }
            writeln!(f, "{COLUMN_NAMES}")?;
            for (angle, DVec3 { x: lift, y: drag, z: moment }) in &polar.rows {
                writeln!(f, "{angle:?} {lift:?} {drag:?} {moment:?}")?;
            }
        }
        Ok(())
    }
}
