//! Approximates a curve by a polyline.

use std::ops::Range;

use glam::DVec3;

/// A line has about this many points at most.
const MAX_POINTS: usize = 16_384;
/// Every line has at least this many pieces, so that no bend hides between its ends.
const PIECES: usize = 16;
const MAX_HALVINGS: u32 = 16;

/// Fills `points` with times and positions along a curve, for the times of `span`.
///
/// Between two of the rising `knots` the curve turns by less than a half turn. The line strays from
/// it by no more than the `tolerance` of each piece.
pub fn trace(
    span: Range<f64>,
    knots: impl Iterator<Item = f64>,
    position_at: impl Fn(f64) -> DVec3,
    tolerance: impl Fn([DVec3; 2]) -> f64,
    points: &mut Vec<(f64, DVec3)>,
) {
    let even = (1..=PIECES)
        .map(|piece| span.start + (span.end - span.start) * piece as f64 / PIECES as f64);
    let mut ends: Vec<_> = knots
        .skip_while(|it| *it <= span.start)
        .take_while(|it| *it < span.end)
        .chain(even)
        .collect();
    ends.sort_by(f64::total_cmp);
    ends.dedup();
    let stride = ends.len().div_ceil(MAX_POINTS / 2);
    let share = MAX_POINTS * stride / ends.len();

    points.clear();
    points.push((span.start, position_at(span.start)));
    let mut pending = Vec::new();
    for (piece, &end) in ends.iter().rev().step_by(stride).rev().enumerate() {
        pending.push((end, position_at(end), 0));
        while let (Some((late, to, halvings)), Some(&(early, from))) =
            (pending.pop(), points.last())
        {
            let (time, has_room) =
                (early.midpoint(late), points.len() < MAX_POINTS / 4 + share * piece);
            let middle = position_at(time);
            let sag =
                (middle - from).reject_from_normalized((to - from).normalize_or_zero()).length();
            if has_room && halvings < MAX_HALVINGS && sag > tolerance([from, to]) {
                pending.extend([(late, to, halvings + 1), (time, middle, halvings + 1)]);
            } else {
                points.push((late, to));
            }
        }
    }
}
