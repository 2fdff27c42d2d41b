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

    /// The radius of the smallest ball round the origin that contains it.
    pub fn radius(self) -> f64 {
        self.low.abs().max(self.high.abs()).length()
    }

    #[inline]
    fn is_within(&self, distance: f64, point: DVec3) -> bool {
        let way = (self.low - point).max(point - self.high).max(DVec3::ZERO);
        way.length_squared() <= distance * distance
    }
}

/// The region in which a block can act on a point.
#[derive(Clone, Copy, Debug)]
pub(super) struct InfluenceBounds {
    pub bounds: Bounds,
    /// The factor on a body's size by which the region grows for that body.
    pub stretch: f64,
}

impl InfluenceBounds {
    fn union(self, other: Self) -> Self {
        Self { bounds: self.bounds.union(other.bounds), stretch: self.stretch.max(other.stretch) }
    }
}

/// A tree of boxes, stored parents first so that a search needs no stack.
#[derive(Debug, Default)]
pub(super) struct BoundsTree<Id> {
    leaves: Vec<(Id, InfluenceBounds)>,
    branches: Vec<Branch<Id>>,
}

#[derive(Debug)]
struct Branch<Id> {
    influence: InfluenceBounds,
    /// The number of leaves under it. Its subtree has twice that many nodes, less one.
    leaves: usize,
    first: Id,
}

impl<Id: Copy> BoundsTree<Id> {
    /// Rebuilds the tree. Allocates only if there are more `leaves` than ever before.
    pub fn rebuild(&mut self, leaves: impl Iterator<Item = (Id, InfluenceBounds)>) {
        self.leaves.clear();
        self.leaves.extend(leaves);
        self.branches.clear();
        grow(&mut self.branches, &mut self.leaves);
    }

    /// Calls `found` for every block that can act on a body of `size` within `distance` of `point`.
    pub fn search(&self, point: DVec3, distance: f64, size: f64, mut found: impl FnMut(Id)) {
        let mut place = 0;
        while let Some(Branch { influence, leaves, first }) = self.branches.get(place) {
            let is_near = influence.bounds.is_within(distance + size * influence.stretch, point);
            if is_near && *leaves == 1 {
                found(*first);
            }
            place += if is_near { 1 } else { 2 * leaves - 1 };
        }
    }
}

fn grow<Id: Copy>(branches: &mut Vec<Branch<Id>>, leaves: &mut [(Id, InfluenceBounds)]) {
    let Some(influence) = leaves.iter().map(|leaf| leaf.1).reduce(InfluenceBounds::union) else {
        return;
    };
    branches.push(Branch { influence, leaves: leaves.len(), first: leaves[0].0 });
    if leaves.len() > 1 {
        let (axis, half) =
            ((influence.bounds.high - influence.bounds.low).max_position(), leaves.len() / 2);
        let middle = |(_, it): &(Id, InfluenceBounds)| it.bounds.low[axis] + it.bounds.high[axis];
        leaves.select_nth_unstable_by(half, |a, b| middle(a).total_cmp(&middle(b)));
        let (low, high) = leaves.split_at_mut(half);
        grow(branches, low);
        grow(branches, high);
    }
}
