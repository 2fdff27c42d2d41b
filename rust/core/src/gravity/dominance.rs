//! Which body a ship belongs to, without flicker on a boundary.

/// How many times the holder's share a challenger needs to take over.
const TAKEOVER: f64 = 1.5;
/// The share that bodies need to claim a ship from empty space, which it rejoins only at zero.
const CLAIM: f64 = 0.05;

/// The body that a ship belongs to. It changes only once another clearly has the larger share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dominance(Option<u16>);

impl Dominance {
    /// With this share or more, no challenger can take over.
    pub(super) const SAFE_SHARE: f64 = 1.0 / (1.0 + TAKEOVER);

    /// Belonging to the body at this index, or to empty space.
    #[inline]
    pub fn of(body: Option<usize>) -> Self {
        Self(body.and_then(|body| body.try_into().ok()))
    }

    /// The index of the body.
    #[inline]
    pub fn body(self) -> Option<usize> {
        self.0.map(usize::from)
    }

    /// `shares` lists the bodies that have a share of the ship's place, and their shares.
    pub(super) fn update(&mut self, shares: impl Iterator<Item = (usize, f64)> + Clone) {
        let held = shares.clone().find(|&(body, _)| Some(body) == self.body());
        match (held, strongest(shares.clone())) {
            (Some((_, held)), Some((_, share))) if share <= held * TAKEOVER => {}
            (None, _) if shares.map(|(_, share)| share).sum::<f64>() <= CLAIM => *self = Self(None),
            (_, challenger) => *self = Self::of(challenger.map(|(body, _)| body)),
        }
    }
}

pub(super) fn strongest(shares: impl Iterator<Item = (usize, f64)>) -> Option<(usize, f64)> {
    shares.max_by(|a, b| a.1.total_cmp(&b.1))
}
