//! Small functions that several laws share.

/// The point in `low..high` where `is_past` turns from false to true.
pub(crate) fn bisect(mut low: f64, mut high: f64, is_past: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..64 {
        let middle = low.midpoint(high);
        if is_past(middle) { high = middle } else { low = middle }
    }
    high
}
