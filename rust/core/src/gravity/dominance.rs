//! The dominant body of a ship, with hysteresis so that it does not flicker on a boundary.

/// The factor by which another body's weight must exceed the dominant body's to replace it.
const SWITCH_RATIO: f64 = 1.5;
/// The total weight above which a ship in empty space gets a dominant body. It loses it only at
/// zero weight.
const CAPTURE_WEIGHT: f64 = 0.05;

/// The dominant body of a ship. It changes only once another body clearly has the larger weight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dominance(Option<u16>);

impl Dominance {
    /// A dominant body with at least this weight cannot be replaced.
    pub(super) const SAFE_SHARE: f64 = 1.0 / (1.0 + SWITCH_RATIO);

    /// The dominance of the body at this index, or of none.
    #[inline]
    pub fn of(body: Option<usize>) -> Self {
        Self(body.and_then(|body| body.try_into().ok()))
    }

    /// The index of the body.
    #[inline]
    pub fn body(self) -> Option<usize> {
        self.0.map(usize::from)
    }

    /// Chooses the dominant body anew. `shares` lists each body that has weight at the ship's
    /// position, with that weight.
    pub(super) fn update(&mut self, shares: impl Iterator<Item = (usize, f64)> + Clone) {
        let held = shares.clone().find(|&(body, _)| Some(body) == self.body());
        match (held, strongest(shares.clone())) {
            (Some((_, held)), Some((_, share))) if share <= held * SWITCH_RATIO => {}
            (None, _) if shares.map(|(_, share)| share).sum::<f64>() <= CAPTURE_WEIGHT => {
                *self = Self(None)
            }
            (_, challenger) => *self = Self::of(challenger.map(|(body, _)| body)),
        }
    }
}

pub(super) fn strongest(shares: impl Iterator<Item = (usize, f64)>) -> Option<(usize, f64)> {
    shares.max_by(|a, b| a.1.total_cmp(&b.1))
}
