//! One reader for all polar files.
//!
//! Every format has some lines of prose, a line that names the columns, and rows of numbers. That
//! may repeat for each Reynolds number. So no format needs a reader of its own.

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
    let (mut header, mut reynolds_number, mut rows) = (None::<ColumnHeader>, None, Vec::new());
    let mut first_unnamed_row = None;
    for (number, line) in (1..).zip(text.lines()) {
        let in_line = |cause| PolarError::at(number, cause);
        let is_prose = text::has_words(line);
        if is_prose && let Some(found) = ColumnHeader::find(line).map_err(in_line)? {
            header = Some(found);
        } else if is_prose && text::mentions_reynolds(line) {
            reynolds_number = text::reynolds_number_in(line).or(reynolds_number);
        } else if let Some(header) = &mut header {
            let row = header.read_row(line, number).map_err(in_line)?;
            rows.extend(row.map(|row| Row {
                reynolds_number: row.reynolds_number.or(reynolds_number),
                ..row
            }));
        } else if !is_prose && line.contains(|it: char| it.is_ascii_digit()) {
            first_unnamed_row.get_or_insert(number);
        }
    }
    if header.is_none() {
        let cause = "no line names the columns. Put one such as \"alpha, CL, CD\" above the rows.";
        return Err(PolarError { line: first_unnamed_row, cause: cause.into() });
    }
    table::assemble(rows)
}
