//! The reader of polar files.
//!
//! Nearly every format has some lines of prose, a line that names the columns, and rows of numbers.
//! That may repeat for each Reynolds number. So only AeroDyn's needs a reader of its own.

mod aerodyn;
mod header;
mod table;
mod text;

use header::ColumnHeader;
use table::Row;

use super::Polars;
use super::polars::Polar;

/// Why a polar file cannot be used, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map_or(String::new(), |line| format!("line {line}: ")))]
#[non_exhaustive]
pub struct PolarError {
    /// The line at fault, counted from 1, if the cause is in one line.
    pub line: Option<usize>,
    cause: String,
}

impl PolarError {
    fn of_file(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }

    fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }
}

pub(super) fn read(file: &[u8]) -> Result<Vec<Polar>, PolarError> {
    if file.len() > Polars::MAX_BYTES {
        let most = Polars::MAX_BYTES >> 20;
        return Err(PolarError::of_file(format!(
            "the file is over {most} MB. Keep only the polar's rows."
        )));
    }
    read_any_size(file)
}

pub(super) fn read_any_size(file: &[u8]) -> Result<Vec<Polar>, PolarError> {
    let text = text::decode(file)?;
    let rows = if aerodyn::is_its_format(&text) { aerodyn::rows(&text) } else { named_rows(&text) };
    table::assemble(rows?)
}

/// The rows under each line that names the columns.
fn named_rows(text: &str) -> Result<Vec<Row>, PolarError> {
    let (mut header, mut reynolds_number, mut rows) = (None::<ColumnHeader>, None, Vec::new());
    let (mut first_unnamed_row, mut previous) = (None, "");
    for (number, line) in (1..).zip(text.lines()) {
        let in_line = |cause| PolarError::at(number, cause);
        let label = std::mem::replace(&mut previous, line.trim_end());
        let is_prose = text::has_words(line);
        if label.ends_with(':') && text::number(line.trim()).is_some() {
            // UIUC's files give each value on the line after its label.
            reynolds_number =
                text::reynolds_number_in(&format!("{label} {line}")).or(reynolds_number);
        } else if is_prose && let Some(found) = ColumnHeader::find(line).map_err(in_line)? {
            header = Some(found);
        } else if is_prose && text::mentions_reynolds(line) {
            if text::has_unreadable_number(line) {
                return Err(PolarError::at(number, text::NOT_UTF8));
            }
            reynolds_number = text::reynolds_number_in(line).or(reynolds_number);
        } else if let Some(header) = &mut header {
            let row = header.read_row(line, number).map_err(in_line)?;
            rows.extend(row.map(|row| Row {
                reynolds_number: row.reynolds_number.or(reynolds_number),
                ..row
            }));
        } else if text::is_row(line) {
            first_unnamed_row.get_or_insert(number);
        }
    }
    if header.is_some() && first_unnamed_row.is_none() {
        return Ok(rows);
    }
    if is_outline(text) {
        return Err(PolarError::of_file(
            "these are the coordinates of an airfoil's outline, and not its polar. Make a polar from them in XFOIL or XFLR5, or fetch one from airfoiltools.",
        ));
    }
    if text.contains("alpha / cl / cm") {
        return Err(PolarError::of_file(
            "this is UIUC's file of lift alone. Use its file of drag, which ends in .drg and has both.",
        ));
    }
    let cause = "no line names the columns. Put one such as \"alpha, CL, CD\" above the rows.";
    Err(PolarError { line: first_unnamed_row, cause: cause.into() })
}

/// Whether most lines are a point within a chord of 1, as in Selig's and Lednicer's formats.
fn is_outline(text: &str) -> bool {
    let is_point = |line: &&str| {
        let numbers = line.split([' ', '\t', ',']).filter(|it| !it.is_empty()).map(text::number);
        matches!(numbers.collect::<Vec<_>>()[..], [Some(x), Some(y)] if (-0.1..1.1).contains(&x) && y.abs() < 0.5)
    };
    2 * text.lines().filter(is_point).count() > text.lines().count()
}
