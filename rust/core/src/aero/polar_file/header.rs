//! The line that names the columns, and the reading of rows by it.

use glam::DVec3;
use once_cell::sync::Lazy;
use regex_lite::Regex;

use super::table::Row;
use super::text::{self, cells, number, pattern};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Column {
    Angle,
    Lift,
    Drag,
    Moment,
    Reynolds,
    /// A column that polar files often have but we do not use. Its name is known to stand for one
    /// column.
    Unused,
    Unknown,
}

impl Column {
    fn named(name: &str) -> Self {
        static UNIT: Lazy<Regex> =
            Lazy::new(|| pattern(r"[(\[].*|[ _/,]+(in )?(deg|rad|°).*|[^a-zα0-9/]"));
        match &*UNIT.replace_all(name, "") {
            "alpha" | "alfa" | "α" | "aoa" | "angle" | "angleofattack" => Self::Angle,
            "cl" | "lift" | "liftcoefficient" => Self::Lift,
            "cd" | "drag" | "dragcoefficient" => Self::Drag,
            "cm" | "cm25" | "cm025" | "cmc/4" | "moment" | "momentcoefficient" => Self::Moment,
            "re" | "reynolds" | "reynoldsnumber" => Self::Reynolds,
            "cdp" | "cl/cd" | "l/d" | "topxtr" | "botxtr" | "topitr" | "botitr" | "cpmin"
            | "chinge" | "xcp" => Self::Unused,
            _ => Self::Unknown,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Angle => "angle",
            Self::Lift => "lift",
            Self::Drag => "drag",
            Self::Moment => "moment",
            _ => "Reynolds number",
        }
    }
}

/// The first words of the summary rows that a spreadsheet may add under a table.
const FOOTERS: [&str; 7] = ["total", "sum", "average", "avg", "mean", "max", "min"];
const NEEDED: [Column; 3] = [Column::Angle, Column::Lift, Column::Drag];
const USED: [Column; 5] =
    [Column::Angle, Column::Lift, Column::Drag, Column::Moment, Column::Reynolds];

pub struct ColumnHeader {
    columns: Vec<Column>,
    /// The column separator, or `None` for white space.
    separator: Option<char>,
    in_radians: bool,
    /// The number of cells in the first row under it.
    width: Option<usize>,
}

impl ColumnHeader {
    /// That of a format which names no columns, but has them in the usual order.
    pub fn usual() -> Self {
        Self { columns: USED[..4].to_vec(), separator: None, in_radians: false, width: None }
    }

    /// The header in `line`, if it is one.
    pub fn find(line: &str) -> Result<Option<Self>, String> {
        // A name, with the unit or the further words that belong to it.
        static NAME: Lazy<Regex> = Lazy::new(|| {
            pattern(
                r"(angle of attack|(top|bot) [xi]tr|[^\s(\[]+( coefficient| number)?)( ?[(\[][^)\]]*[)\]])?",
            )
        });
        if !["cl", "c_l", "c l", "lift"].iter().any(|name| line.contains(name)) {
            return Ok(None);
        }
        let line = line.trim_start_matches(['#', '%', '!']);
        let unquoted = line.replace(['"', ';', ',', '|'], " ").replace(" / ", " ");
        let by_separator =
            [';', '\t', '|', ','].map(|separator| (Some(separator), cells(line, Some(separator))));
        let by_space = (None, NAME.find_iter(&unquoted).map(|name| name.as_str()).collect());
        for (separator, names) in by_separator.into_iter().chain([by_space]) {
            let columns: Vec<_> = names.iter().map(|name| Column::named(name)).collect();
            let count = |wanted| columns.iter().filter(|&&column| column == wanted).count();
            // A title such as "lift and drag against angle" is mostly other words.
            let is_title = separator.is_none()
                && names
                    .iter()
                    .any(|name| ["and", "vs", "vs.", "versus", "against", "of"].contains(name));
            if is_title || NEEDED.iter().any(|&needed| count(needed) == 0) {
                continue;
            }
            if let Some(twice) = USED.into_iter().find(|&column| count(column) > 1) {
                return Err(format!("two columns give the {}. Keep one of them.", twice.title()));
            }
            let in_radians = names
                .iter()
                .zip(&columns)
                .any(|(name, &it)| it == Column::Angle && name.contains("rad"));
            return Ok(Some(Self { columns, separator, in_radians, width: None }));
        }
        Ok(None)
    }

    /// The row in `line`, unless the line is a rule, a comment, a footer or empty.
    pub fn read_row(&mut self, line: &str, line_number: usize) -> Result<Option<Row>, String> {
        // With no space after it, a `#` starts a spreadsheet's error and not a comment.
        let cells = self.split(line.split("# ").next().unwrap_or_default());
        let cell =
            |column| Some(*cells.get(self.position(column)?)?).filter(|cell| !cell.is_empty());
        let is_number = |column| cell(column).and_then(number).is_some();
        // A row whose angle is mistyped or missing must not pass for prose.
        let is_label =
            cell(Column::Angle).is_some_and(|it| FOOTERS.iter().any(|word| it.starts_with(word)));
        let lacks_values = !is_number(Column::Lift) || !is_number(Column::Drag);
        if !is_number(Column::Angle) && (is_label || lacks_values) && !text::is_row(line) {
            return Ok(None);
        }
        let value = |column: Column| match cell(column) {
            None => {
                Err(format!("the {} is missing. Fill it in, or delete the row.", column.title()))
            }
            Some(cell) if cell.trim_end_matches(text::UNREADABLE).contains(text::UNREADABLE) => {
                Err(text::NOT_UTF8.into())
            }
            Some(cell) => {
                let value = if column == Column::Reynolds {
                    text::large_number(cell)
                } else {
                    number(cell)
                };
                value.ok_or_else(|| {
                    format!(
                        "the {} \"{cell}\" is not a number. Correct it, or delete the row.",
                        column.title()
                    )
                })
            }
        };
        let (angle, lift, drag) =
            (value(Column::Angle)?, value(Column::Lift)?, value(Column::Drag)?);
        let moment = cell(Column::Moment).map_or(Ok(0.0), |_| value(Column::Moment))?;
        let reynolds_number =
            self.position(Column::Reynolds).map(|_| value(Column::Reynolds)).transpose()?;
        self.check_width(&cells)?;
        let angle = if self.in_radians { angle.to_degrees() } else { angle };
        Ok(Some(Row {
            line: line_number,
            reynolds_number,
            angle,
            values: DVec3::new(lift, drag, moment),
        }))
    }

    fn position(&self, column: Column) -> Option<usize> {
        self.columns.iter().position(|&it| it == column)
    }

    fn split<'a>(&self, line: &'a str) -> Vec<&'a str> {
        if self.separator.is_some() {
            return cells(line, self.separator);
        }
        // A spreadsheet leaves such a header in one cell, and may do the same to the rows.
        let line = line.trim_end_matches([';', ',']);
        let by_space = cells(line.trim().trim_matches('"'), None);
        if by_space.len() >= NEEDED.len()
            && !by_space.iter().any(|cell| cell.ends_with([',', ';', '|', '"']))
        {
            return by_space;
        }
        cells(line, Some([';', '|', '\t'].into_iter().find(|&it| line.contains(it)).unwrap_or(',')))
    }

    /// Catches the rows whose cells may have slipped into the wrong columns.
    fn check_width(&mut self, cells: &[&str]) -> Result<(), String> {
        let (width, named) = (*self.width.get_or_insert(cells.len()), self.columns.len());
        let last_used = self.columns.iter().rposition(|it| USED.contains(it)).unwrap_or(0);
        if self.separator == Some(',')
            && cells.len() > named
            && !cells.iter().any(|cell| cell.contains('.'))
        {
            Err("commas seem to mark both decimals and columns. Part the columns with semicolons."
                .into())
        } else if self.separator.is_none() && cells.len() != width {
            Err(format!(
                "it has {} values, and the rows above have {width}. Complete it, or delete it.",
                cells.len()
            ))
        } else if cells.len() != named
            && self.separator.is_none()
            && self.columns[..last_used].contains(&Column::Unknown)
        {
            Err(format!(
                "it has {} values under {named} names. Give each column a name of one word.",
                cells.len()
            ))
        } else {
            Ok(())
        }
    }
}
