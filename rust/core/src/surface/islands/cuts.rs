//! Chunks that are claimed by two islands, or by one island on two laps.

use std::collections::BTreeSet;

use super::regrouping::Weight;
use super::{IslandId, Islands};
use crate::surface::Rect;

/// The gap within which bodies are about to touch, in pixels. A ghost stays until the gap is twice
/// that.
const NEAR: f64 = 12.0;
/// The greatest size of a pile that is moved across a cut, or of a jointed group that is ghosted
/// whole, in pixels.
const LONGEST_PILE: f64 = 4096.0;

/// A copy of a body on the other side of a cut, where it touches another body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GhostBody {
    /// The key of the original body.
    pub body: usize,
    /// The island in which its copy lives. It may be the body's own.
    pub host: IslandId,
    /// The number of laps from the body to its copy.
    pub laps: i64,
}

/// Two bodies that are about to touch once the second has moved on by `laps`.
#[derive(Clone, Copy)]
struct CutPair {
    first: usize,
    second: usize,
    laps: i64,
}

impl CutPair {
    fn reversed(self) -> Self {
        Self { first: self.second, second: self.first, laps: -self.laps }
    }
}

impl Islands {
    /// The ghosts, as of the last [`Self::resolve`].
    pub fn ghosts(&self) -> &[GhostBody] {
        &self.ghosts
    }

    pub(super) fn resolve_contested(&mut self, weight: Weight) {
        std::mem::swap(&mut self.ghosts, &mut self.previous_ghosts);
        self.ghosts.clear();
        let mut chunks = std::mem::take(&mut self.chunk_buffer);
        chunks.clear();
        chunks.extend(&self.contested);
        for &chunk in &chunks {
            while let Some((a, b, laps)) = self.mergeable_in(chunk) {
                self.merge(a, b, laps, weight);
            }
            if self.conflicts_in(chunk).next().is_none() {
                self.contested.remove(&chunk);
            }
        }
        chunks.retain(|chunk| self.contested.contains(chunk));
        // All moves come first, since a move would invalidate the ghosts made before it.
        for &chunk in &chunks {
            self.for_each_pair(chunk, |islands, pair| islands.move_across_cut(pair, weight));
        }
        for &chunk in &chunks {
            self.for_each_pair(chunk, Self::add_ghost);
        }
        self.chunk_buffer = chunks;
    }

    /// The island and lap of a chunk's first claimant, paired with those of each claimant that
    /// differs.
    fn conflicts_in(&self, chunk: [i64; 2]) -> impl Iterator<Item = [(IslandId, i64); 2]> {
        let claimants = self.claimants.get(&chunk).into_iter().flatten();
        let mut sides = claimants.filter_map(move |&key| self.side_of(key, chunk));
        let first = sides.next();
        sides.filter_map(move |side| Some([first.filter(|&first| first != side)?, side]))
    }

    fn mergeable_in(&self, chunk: [i64; 2]) -> Option<(IslandId, IslandId, i64)> {
        let mut pairs = self.conflicts_in(chunk).map(|[a, b]| (a.0, b.0, a.1 - b.1));
        pairs.find(|&(a, b, laps)| self.fit_together(a, b, laps))
    }

    fn for_each_pair(&mut self, chunk: [i64; 2], mut each: impl FnMut(&mut Self, CutPair)) {
        let Some(keys) = self.claimants.get_mut(&chunk).map(std::mem::take) else { return };
        for (index, &a) in keys.iter().enumerate() {
            for &b in &keys[..index] {
                if let Some(pair) = self.pair_at_cut(a, b, chunk) {
                    each(self, pair);
                }
            }
        }
        self.claimants.insert(chunk, keys);
    }

    /// The pair of two bodies, if they are about to touch across a cut. Its second body is the one
    /// to copy: a fixed one, or else always that of the same side.
    fn pair_at_cut(&self, first: usize, second: usize, chunk: [i64; 2]) -> Option<CutPair> {
        let (a, b) = (self.body(first)?, self.body(second)?);
        let (side, other) = (self.side_of(first, chunk)?, self.side_of(second, chunk)?);
        if side == other || (a.is_fixed && b.is_fixed) {
            return None;
        }
        let pair = CutPair { first, second, laps: side.1 - other.1 };
        let reach = if self.was_ghost(first) || self.was_ghost(second) { 2.0 * NEAR } else { NEAR };
        let is_near = a.bounds.grown(reach).touches(b.bounds.shifted(self.strip.laps(pair.laps)));
        let is_in_order = (a.is_fixed, side) < (b.is_fixed, other);
        is_near.then(|| if is_in_order { pair } else { pair.reversed() })
    }

    fn was_ghost(&self, key: usize) -> bool {
        self.previous_ghosts.iter().any(|ghost| ghost.body == key)
    }

    fn move_across_cut(&mut self, pair: CutPair, weight: Weight) {
        if self.was_ghost(pair.first) || self.was_ghost(pair.second) {
            return;
        }
        let with_pile = |pair: CutPair| Some((self.pile_of(pair.second)?, pair));
        let choices = [pair, pair.reversed()].into_iter().filter_map(with_pile);
        if let Some((pile, pair)) = choices.min_by_key(|(pile, _)| self.move_cost(pile, weight))
            && let [Some(to), Some(from)] = [pair.first, pair.second].map(|it| self.island_of(it))
        {
            self.move_bodies(&pile, from, to, pair.laps);
        }
    }

    /// All bodies that one body touches or is linked to, however indirectly. `None` if they span
    /// too far.
    fn pile_of(&self, key: usize) -> Option<Vec<usize>> {
        let (start, mut pending) = (self.body(key)?, vec![key]);
        let (mut pile, mut span) = (BTreeSet::from([key]), start.bounds);
        while let Some(key) = pending.pop() {
            let reach = self.body(key)?.bounds.grown(NEAR);
            span = Some(span.union(reach)).filter(|&span| self.is_short(span))?;
            let touches = |it: &&usize| self.body(**it).is_some_and(|it| it.bounds.touches(reach));
            let neighbours = self.bodies_of(start.island).iter().filter(touches);
            pending.extend(neighbours.chain(self.group_of(&key)).filter(|&&it| pile.insert(it)));
        }
        Some(pile.into_iter().collect())
    }

    fn is_short(&self, span: Rect) -> bool {
        span.size().max_element() <= LONGEST_PILE.min(0.75 * self.strip.circumference())
    }

    /// Makes a ghost of the pair's second body. A jointed group is copied whole if it can be, since
    /// copying it part by part jolts it.
    fn add_ghost(&mut self, CutPair { first, second, laps }: CutPair) {
        let is_ghost = |ghosts: &[GhostBody], key| ghosts.iter().any(|ghost| ghost.body == key);
        let Some(host) = self.island_of(first).filter(|_| !is_ghost(&self.ghosts, second)) else {
            return;
        };
        let (mut ghosts, group) = (std::mem::take(&mut self.ghosts), self.group_of(&second));
        let span = group.iter().filter_map(|&it| Some(self.body(it)?.bounds)).reduce(Rect::union);
        let copied = if span.is_some_and(|span| self.is_short(span)) { group } else { &[second] };
        ghosts.extend(copied.iter().map(|&body| GhostBody { body, host, laps }));
        self.ghosts = ghosts;
    }
}
