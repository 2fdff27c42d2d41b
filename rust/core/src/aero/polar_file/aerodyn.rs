//! AeroDyn 13 and 15. Each setting is a value before its name, and no line need name the columns.

use super::header::ColumnHeader;
use super::table::Row;
use super::{PolarError, text};

/// Both versions describe their count of tables so. Only titles and the airfoil's outline come before.
const COUNT: &str = "number of airfoil tables";

pub fn is_its_format(text: &str) -> bool {
    text.contains(COUNT)
}

pub fn rows(text: &str) -> Result<Vec<Row>, PolarError> {
    let value_of = |line: &str| line.split_whitespace().next().and_then(text::number);
    let mut lines = (1..).zip(text.lines()).skip_while(|(_, line)| !line.contains(COUNT));
    let declared = lines.next().and_then(|(_, line)| value_of(line)).unwrap_or(1.0);
    let (mut header, mut reynolds_number, mut rows) = (None, None, Vec::new());
    let mut tables = 0;
    for (number, line) in lines {
        let data = line.split('!').next().unwrap_or_default();
        // A row that has a slip in one cell is still a row.
        let is_word = |it: &&str| it.starts_with(char::is_alphabetic);
        let cells = || data.split_whitespace().take(3);
        if cells().filter(|it| !is_word(it)).count() >= 2 {
            tables += u32::from(header.is_none());
            let row = header.get_or_insert_with(ColumnHeader::usual).read_row(data, number);
            let row = row.map_err(|cause| PolarError::at(number, cause))?;
            rows.extend(row.map(|row| Row { reynolds_number, ..row }));
        } else if let Some(value) = value_of(data) {
            header = None;
            if line.contains("reynolds") && line.contains("million") {
                reynolds_number = Some(value * 1e6).filter(|it| it.is_normal() && *it > 0.0);
            }
        }
    }
    if f64::from(tables) != declared {
        return Err(PolarError::of_file(format!(
            "it says that it has {declared} tables, and it has {tables}. Correct the count, and put each table below the last."
        )));
    }
    Ok(rows)
}
