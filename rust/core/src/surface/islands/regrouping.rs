//! Merging islands, and splitting them.

use std::collections::HashMap;

use glam::I64Vec2;

use super::groups::Partition;
use super::{IslandId, Islands, SPLIT_DELAY, measure};
use crate::surface::ChunkRange;

/// Claims that are at most this many chunks apart stay in one island.
const GAP: i64 = 2;

pub(super) type Weight<'a> = &'a dyn Fn(usize, bool) -> u64;

impl Islands {
    pub(super) fn join_linked(&mut self, weight: Weight) {
        for index in 0..self.groups.links.len() {
            if let [Some(&a), Some(&b)] = self.groups.links[index].map(|key| self.body(key))
                && a.island != b.island
            {
                let laps = self.strip.laps_toward(b.bounds.centre().x, a.bounds.centre().x);
                self.merge(a.island, b.island, laps, weight);
            }
        }
    }

    /// Whether two islands may be one, with the second moved on by `laps`.
    pub(super) fn fit_together(&self, a: IslandId, b: IslandId, laps: i64) -> bool {
        let extent = self.islands[&b].extent.shifted(laps * self.strip.columns());
        let span = self.strip.area_of(self.islands[&a].extent.union(extent)).size();
        a != b && span.max_element() <= Self::MAX_SPAN
    }

    pub(super) fn merge(&mut self, a: IslandId, b: IslandId, laps: i64, weight: Weight) {
        let is_heavier =
            self.move_cost(self.bodies_of(b), weight) > self.move_cost(self.bodies_of(a), weight);
        let (from, to, laps) = if is_heavier { (a, b, -laps) } else { (b, a, laps) };
        let keys = self.bodies_of(from).to_vec();
        self.move_bodies(&keys, from, to, laps);
    }

    pub(super) fn move_bodies(&mut self, keys: &[usize], from: IslandId, to: IslandId, laps: i64) {
        let way = self.strip.laps(laps);
        for &key in keys {
            let Some(body) = &mut self.bodies[key] else { continue };
            (body.island, body.claim) = (to, body.claim.shifted(laps * self.strip.columns()));
            (body.bounds, body.free_area) = (body.bounds.shifted(way), body.free_area.shifted(way));
            self.contested.extend(body.claim.iter().map(|chunk| self.strip.key_of(chunk)));
            self.lapped.extend((laps != 0).then_some((key, laps)));
        }
        if from != to {
            let stays = |key: &usize| self.bodies[*key].is_some_and(|body| body.island == from);
            self.islands.entry(from).and_modify(|island| island.bodies.retain(stays));
            self.islands.entry(to).and_modify(|island| island.bodies.extend(keys));
        }
        for island in [from, to] {
            measure(&mut self.islands, &self.bodies, island);
            self.note_change(island, SPLIT_DELAY);
        }
    }

    pub(super) fn split_those_due(&mut self, weight: Weight) {
        let is_due = |_: &IslandId, due: &mut u64| *due <= self.round;
        let due: Vec<_> = self.split_checks.extract_if(.., is_due).collect();
        for (island, _) in due {
            if self.bodies_of(island).len() < 2 {
                continue;
            }
            let mut parts = self.parts_of(island);
            if parts.len() == 1 {
                parts = self.halves_if_outgrown(island);
            }
            parts.sort_by_cached_key(|part| self.move_cost(part, weight));
            parts.pop();
            for part in parts.into_iter().filter(|part| !part.is_empty()) {
                let new = self.create_island(Vec::new(), self.islands[&island].extent);
                self.move_bodies(&part, island, new, 0);
            }
        }
    }

    fn parts_of(&self, island: IslandId) -> Vec<Vec<usize>> {
        let (mut partition, mut owners) = (Partition::default(), HashMap::new());
        for key in self.bodies_of(island) {
            let is_here = |it: &&usize| self.island_of(**it) == Some(island);
            partition.join(*key, *self.group_of(key).iter().find(is_here).unwrap_or(key));
            for chunk in self.claim_of(*key).into_iter().flat_map(ChunkRange::iter) {
                partition.join(*key, *owners.entry(chunk).or_insert(*key));
            }
        }
        for (&chunk, &owner) in &owners {
            let around = ChunkRange { min: chunk - I64Vec2::Y * GAP, max: chunk + GAP };
            let neighbours = around.iter().filter_map(|it| owners.get(&it));
            neighbours.for_each(|&neighbour| partition.join(owner, neighbour));
        }
        partition.into_parts()
    }

    /// The two halves of an island that has grown too large, or nothing. Bodies that drift apart or
    /// cross a cut stretch an island without any merge.
    fn halves_if_outgrown(&self, island: IslandId) -> Vec<Vec<usize>> {
        let area = self.strip.area_of(self.islands[&island].extent);
        if area.size().max_element() <= 1.25 * Self::MAX_SPAN {
            return Vec::new();
        }
        let axis = area.size().max_position();
        let is_first = |key: &usize| {
            let leader = self.body(self.group_of(key)[0]);
            leader.is_some_and(|body| body.bounds.centre()[axis] < area.centre()[axis])
        };
        let (first, second) = self.bodies_of(island).iter().copied().partition(is_first);
        vec![first, second]
    }

    /// The cost of moving these bodies to another island: their total weight, then their count.
    pub(super) fn move_cost(&self, keys: &[usize], weight: Weight) -> (u64, usize) {
        (keys.iter().map(|key| weight(*key, self.group_of(key).len() > 1)).sum(), keys.len())
    }
}
