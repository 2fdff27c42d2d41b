//! Checking the rows of a file, and sorting them into polars.

use glam::DVec3;

use super::PolarError;
use crate::aero::polars::Polar;

/// No section has a coefficient this large.
const LARGEST_COEFFICIENT: f64 = 10.0;
/// Two runs of a solver at one angle agree at least this well.
const SAME_RESULT: f64 = 0.02;
/// Angles closer than this, in degrees, are the same one.
const SAME_ANGLE: f64 = 1e-6;
/// The steepest lift for each degree that a whole table can have: ten times thin-airfoil theory.
const STEEPEST_LIFT: f64 = 1.1;

#[derive(Clone, Copy)]
pub struct Row {
    pub line: usize,
    pub reynolds_number: Option<f64>,
    /// The angle of attack, in degrees.
    pub angle: f64,
    /// Lift, drag and moment.
    pub values: DVec3,
}

pub fn assemble(mut rows: Vec<Row>) -> Result<Vec<Polar>, PolarError> {
    for row in &mut rows {
        check(row)?;
        if row.angle.abs() > 180.0 + 1e-3 {
            row.angle -= 360_f64.copysign(row.angle);
        }
        // Adding zero turns a negative zero into the plain one.
        row.angle = row.angle.clamp(-180.0, 180.0) + 0.0;
    }
    if rows.is_empty() {
        return Err(PolarError::of_file("there are no rows of numbers under the column names."));
    }
    if let Some(unknown) = rows.iter().find(|row| row.reynolds_number.is_none())
        && rows.iter().any(|row| row.reynolds_number.is_some())
    {
        let cause =
            "this table has no Reynolds number, though another has. Put \"Re = 1e6\" above it.";
        return Err(PolarError::at(unknown.line, cause));
    }
    let reynolds = |row: &Row| row.reynolds_number.unwrap_or(0.0);
    rows.sort_by(|a, b| reynolds(a).total_cmp(&reynolds(b)).then(a.angle.total_cmp(&b.angle)));
    rows.chunk_by(|a, b| a.reynolds_number == b.reynolds_number).map(polar).collect()
}

fn check(row: &Row) -> Result<(), PolarError> {
    let cause = if row.angle.abs() > 360.0 + 1e-3 {
        format!("the angle {} is more than a turn. Give angles in degrees.", row.angle)
    } else if row.values.y < 0.0 {
        format!("the drag {} is negative. Check the order of the columns.", row.values.y)
    } else if row.values.abs().max_element() > LARGEST_COEFFICIENT {
        format!(
            "{} is too large for a coefficient. Give coefficients, not forces or counts.",
            row.values.abs().max_element()
        )
    } else {
        return Ok(());
    };
    Err(PolarError::at(row.line, cause))
}

/// The table of `rows`, which are sorted and of one Reynolds number.
fn polar(rows: &[Row]) -> Result<Polar, PolarError> {
    let mut merged = Vec::new();
    for repeats in rows.chunk_by(|a, b| b.angle - a.angle < SAME_ANGLE) {
        let first = repeats[0];
        if let Some(other) =
            repeats.iter().find(|it| !it.values.abs_diff_eq(first.values, SAME_RESULT))
        {
            let cause = format!(
                "{}° has other values in line {}. Delete one of the two.",
                first.angle, first.line
            );
            return Err(PolarError::at(other.line, cause));
        }
        let departure = repeats.iter().map(|it| it.values - first.values).sum::<DVec3>();
        merged.push((first.angle, first.values + departure / repeats.len() as f64));
    }
    if merged.len() < 2 {
        return Err(PolarError::at(
            rows[0].line,
            "this table has only one angle. Give at least two.",
        ));
    }
    let (least, most) = merged
        .iter()
        .fold((f64::MAX, f64::MIN), |(least, most), row| (least.min(row.1.x), most.max(row.1.x)));
    let span = merged[merged.len() - 1].0 - merged[0].0;
    // The second case is a whole turn in radians.
    if most - least > STEEPEST_LIFT * span || (span < 6.3 && most - least > 1.5) {
        let cause = "the lift changes too fast for angles in degrees. If they are radians, name the column \"alpha (rad)\".";
        return Err(PolarError::at(rows[0].line, cause));
    }
    Ok(Polar { reynolds_number: rows[0].reynolds_number, rows: merged })
}
