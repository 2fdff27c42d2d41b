//! Chunks that are claimed from two sides.

use std::collections::BTreeSet;

use super::regrouping::Weight;
use super::{IslandId, Islands};
use crate::surface::Rect;

/// Bodies this near are about to touch. A guest stays one until it is twice as far.
const NEAR: f64 = 12.0;
/// The longest pile that is handed across a cut, or machine that is a guest as a whole.
const LONGEST_PILE: f64 = 4096.0;

/// A body that touches another across a cut, and so needs a copy on that side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GhostBody {
    /// Its key.
    pub body: usize,
    /// The island in which its copy lives. It may be the body's own.
    pub host: IslandId,
    /// From the body to its copy.
    pub laps: i64,
}

/// Two bodies that are about to touch once the second has moved on by `laps`.
#[derive(Clone, Copy)]
struct Meeting {
    first: usize,
    second: usize,
    laps: i64,
}

impl Meeting {
    fn reversed(self) -> Self {
        Self { first: self.second, second: self.first, laps: -self.laps }
    }
}

impl Islands {
    /// As of the last [`Self::resolve`].
    pub fn ghosts(&self) -> &[GhostBody] {
        &self.ghosts
    }

    pub(super) fn settle_contests(&mut self, weight: Weight) {
        std::mem::swap(&mut self.ghosts, &mut self.former_guests);
        self.ghosts.clear();
        let mut chunks = std::mem::take(&mut self.chunks_in_hand);
        chunks.clear();
        chunks.extend(&self.contested);
        for &chunk in &chunks {
            while let Some((a, b, laps)) = self.mergeable_in(chunk) {
                self.merge(a, b, laps, weight);
            }
            if self.rivals_in(chunk).next().is_none() {
                self.contested.remove(&chunk);
            }
        }
        chunks.retain(|chunk| self.contested.contains(chunk));
        // All hand-overs come first, since each would leave the guests before it out of date.
        for &chunk in &chunks {
            self.for_each_meeting(chunk, |islands, meeting| islands.hand_across(meeting, weight));
        }
        for &chunk in &chunks {
            self.for_each_meeting(chunk, Self::invite);
        }
        self.chunks_in_hand = chunks;
    }

    /// The side of a chunk's first claimant, with each side that is another.
    fn rivals_in(&self, chunk: [i64; 2]) -> impl Iterator<Item = [(IslandId, i64); 2]> {
        let claimants = self.claimants.get(&chunk).into_iter().flatten();
        let mut sides = claimants.filter_map(move |&key| self.side_of(key, chunk));
        let first = sides.next();
        sides.filter_map(move |side| Some([first.filter(|&first| first != side)?, side]))
    }

    fn mergeable_in(&self, chunk: [i64; 2]) -> Option<(IslandId, IslandId, i64)> {
        let mut pairs = self.rivals_in(chunk).map(|[a, b]| (a.0, b.0, a.1 - b.1));
        pairs.find(|&(a, b, laps)| self.fit_together(a, b, laps))
    }

    fn for_each_meeting(&mut self, chunk: [i64; 2], mut each: impl FnMut(&mut Self, Meeting)) {
        let Some(keys) = self.claimants.get_mut(&chunk).map(std::mem::take) else { return };
        for (index, &a) in keys.iter().enumerate() {
            for &b in &keys[..index] {
                if let Some(meeting) = self.meeting_of(a, b, chunk) {
                    each(self, meeting);
                }
            }
        }
        self.claimants.insert(chunk, keys);
    }

    /// The second is the one to copy: one that is fixed, or else always the same side.
    fn meeting_of(&self, first: usize, second: usize, chunk: [i64; 2]) -> Option<Meeting> {
        let (a, b) = (self.body(first)?, self.body(second)?);
        let (side, other) = (self.side_of(first, chunk)?, self.side_of(second, chunk)?);
        if side == other || (a.is_fixed && b.is_fixed) {
            return None;
        }
        let meeting = Meeting { first, second, laps: side.1 - other.1 };
        let reach = if self.was_guest(first) || self.was_guest(second) { 2.0 * NEAR } else { NEAR };
        let is_near =
            a.bounds.grown(reach).touches(b.bounds.shifted(self.strip.laps(meeting.laps)));
        let is_in_order = (a.is_fixed, side) < (b.is_fixed, other);
        is_near.then(|| if is_in_order { meeting } else { meeting.reversed() })
    }

    fn was_guest(&self, key: usize) -> bool {
        self.former_guests.iter().any(|guest| guest.body == key)
    }

    fn hand_across(&mut self, meeting: Meeting, weight: Weight) {
        if self.was_guest(meeting.first) || self.was_guest(meeting.second) {
            return;
        }
        let with_pile = |meeting: Meeting| Some((self.pile_of(meeting.second)?, meeting));
        let choices = [meeting, meeting.reversed()].into_iter().filter_map(with_pile);
        if let Some((pile, meeting)) = choices.min_by_key(|(pile, _)| self.heft(pile, weight))
            && let [Some(to), Some(from)] =
                [meeting.first, meeting.second].map(|it| self.island_of(it))
        {
            self.hand_over(&pile, from, to, meeting.laps);
        }
    }

    /// All that a body touches or is linked to, however indirectly, unless that reaches too far.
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

    /// A machine that is copied part by part jolts, so it is copied whole if it can be.
    fn invite(&mut self, Meeting { first, second, laps }: Meeting) {
        let is_guest = |ghosts: &[GhostBody], key| ghosts.iter().any(|guest| guest.body == key);
        let Some(host) = self.island_of(first).filter(|_| !is_guest(&self.ghosts, second)) else {
            return;
        };
        let (mut ghosts, group) = (std::mem::take(&mut self.ghosts), self.group_of(&second));
        let span = group.iter().filter_map(|&it| Some(self.body(it)?.bounds)).reduce(Rect::union);
        let party = if span.is_some_and(|span| self.is_short(span)) { group } else { &[second] };
        ghosts.extend(party.iter().map(|&body| GhostBody { body, host, laps }));
        self.ghosts = ghosts;
    }
}
