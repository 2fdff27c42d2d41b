//! Finds the boxes near a point, without looking at the others.

use glam::DVec3;

/// A box along the world's axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    low: DVec3,
    high: DVec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { low: DVec3::INFINITY, high: DVec3::NEG_INFINITY };

    pub fn around(centre: DVec3, half: DVec3) -> Self {
        Self { low: centre - half, high: centre + half }
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn moved(self, by: DVec3) -> Self {
        Self { low: self.low + by, high: self.high + by }
    }

    pub fn grown(self, by: f64) -> Self {
        Self { low: self.low - by, high: self.high + by }
    }

    pub fn contains(self, other: Self) -> bool {
        self.low.cmple(other.low).all() && self.high.cmpge(other.high).all()
    }

    /// Of the ball round the origin that holds it.
    pub fn radius(self) -> f64 {
        self.low.abs().max(self.high.abs()).length()
    }

    #[inline]
    fn is_within(&self, distance: f64, point: DVec3) -> bool {
        let way = (self.low - point).max(point - self.high).max(DVec3::ZERO);
        way.length_squared() <= distance * distance
    }
}

/// Where a block can act on a point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Territory {
    pub bounds: Bounds,
    /// On a body that has a size, it acts this many times that size further out.
    pub stretch: f64,
}

impl Territory {
    fn union(self, other: Self) -> Self {
        Self { bounds: self.bounds.union(other.bounds), stretch: self.stretch.max(other.stretch) }
    }
}

/// A tree of boxes, stored parents first so that a search needs no stack.
#[derive(Debug, Default)]
pub(super) struct Index<Id> {
    leaves: Vec<(Id, Territory)>,
    branches: Vec<Branch<Id>>,
}

#[derive(Debug)]
struct Branch<Id> {
    territory: Territory,
    /// The number of leaves under it. It and all under it take twice that, less one, of the places.
    leaves: usize,
    first: Id,
}

impl<Id: Copy> Index<Id> {
    /// Allocates only if there are more `leaves` than ever before.
    pub fn rebuild(&mut self, leaves: impl Iterator<Item = (Id, Territory)>) {
        self.leaves.clear();
        self.leaves.extend(leaves);
        self.branches.clear();
        grow(&mut self.branches, &mut self.leaves);
    }

    /// Tells `found` of all that can act on a body of `size` within `distance` of `point`.
    pub fn search(&self, point: DVec3, distance: f64, size: f64, mut found: impl FnMut(Id)) {
        let mut place = 0;
        while let Some(Branch { territory, leaves, first }) = self.branches.get(place) {
            let is_near = territory.bounds.is_within(distance + size * territory.stretch, point);
            if is_near && *leaves == 1 {
                found(*first);
            }
            place += if is_near { 1 } else { 2 * leaves - 1 };
        }
    }
}

fn grow<Id: Copy>(branches: &mut Vec<Branch<Id>>, leaves: &mut [(Id, Territory)]) {
    let Some(territory) = leaves.iter().map(|leaf| leaf.1).reduce(Territory::union) else { return };
    branches.push(Branch { territory, leaves: leaves.len(), first: leaves[0].0 });
    if leaves.len() > 1 {
        let (axis, half) =
            ((territory.bounds.high - territory.bounds.low).max_position(), leaves.len() / 2);
        let middle = |(_, it): &(Id, Territory)| it.bounds.low[axis] + it.bounds.high[axis];
        leaves.select_nth_unstable_by(half, |a, b| middle(a).total_cmp(&middle(b)));
        let (low, high) = leaves.split_at_mut(half);
        grow(branches, low);
        grow(branches, high);
    }
}
