//! All blocks, and which of them are near a place.

use glam::DVec3;
use slotmap::SlotMap;

use super::BlockId;
use super::block::Block;
use super::index::Index;

/// An index of moving blocks is made to last for this many seconds.
const INDEX_LIFE: f64 = 0.5;

#[derive(Debug, Default)]
pub(super) struct Scenery {
    pub blocks: SlotMap<BlockId, Block>,
    /// Counts the changes to any block.
    pub revision: u64,
    /// Counts the times that the index was made.
    pub edition: u64,
    index: Index<BlockId>,
    /// The blocks that act everywhere.
    endless: Vec<BlockId>,
    /// Until when the index is right, if it is.
    good_until: Option<f64>,
}

impl Scenery {
    /// Blocks have come, gone or changed in some way that no light carries.
    pub fn upset(&mut self) {
        self.revision += 1;
        self.good_until = None;
    }

    /// Keeps the index if the block still fits its place there.
    pub fn note_change(&mut self, id: BlockId, now: f64) {
        self.revision += 1;
        let block = &self.blocks[id];
        self.good_until = self.good_until.filter(|&until| {
            (until.is_finite() || block.is_at_rest())
                && match (block.indexed, block.territory(now, until)) {
                    (Some(had), Some(needs)) => {
                        had.bounds.contains(needs.bounds) && had.stretch >= needs.stretch
                    }
                    (had, needs) => had.is_none() && needs.is_none() && !block.shape.is_empty(),
                }
        });
    }

    /// Makes sure that the index is right `from` one time `until` another.
    pub fn prepare(&mut self, from: f64, until: f64) {
        if self.good_until.is_some_and(|good_until| until <= good_until) {
            return;
        }
        let until = until.max(from + INDEX_LIFE);
        let is_still = self.blocks.values().all(Block::is_at_rest);
        self.endless.clear();
        let solid = self.blocks.iter_mut().filter(|(_, block)| !block.shape.is_empty());
        self.index.rebuild(solid.filter_map(|(id, block)| {
            block.indexed = block.territory(from, until);
            self.endless.extend(block.indexed.is_none().then_some(id));
            block.indexed.map(|territory| (id, territory))
        }));
        self.good_until = Some(if is_still { f64::INFINITY } else { until });
        self.edition += 1;
        self.revision += 1;
    }

    /// Tells `found` of all that can act on a body of `size` within `distance` of `point`.
    pub fn search(&self, point: DVec3, distance: f64, size: f64, mut found: impl FnMut(BlockId)) {
        self.endless.iter().copied().for_each(&mut found);
        self.index.search(point, distance, size, found);
    }
}
