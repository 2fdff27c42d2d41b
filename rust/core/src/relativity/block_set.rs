//! All blocks, and which of them are near a place.

use glam::DVec3;
use slotmap::SlotMap;

use super::BlockId;
use super::block::Block;
use super::index::BoundsTree;

/// An index of moving blocks is made to last for this many seconds.
const INDEX_LIFE: f64 = 0.5;

#[derive(Debug, Default)]
pub(super) struct BlockSet {
    pub blocks: SlotMap<BlockId, Block>,
    /// Counts the changes to any block.
    pub revision: u64,
    /// Counts the rebuilds of the index.
    pub index_version: u64,
    index: BoundsTree<BlockId>,
    /// The blocks that act everywhere.
    endless: Vec<BlockId>,
    /// The time until which the index is valid, or `None` if it is not valid now.
    good_until: Option<f64>,
}

impl BlockSet {
    /// Invalidates the index, after blocks were added, removed or changed everywhere at once.
    pub fn invalidate(&mut self) {
        self.revision += 1;
        self.good_until = None;
    }

    /// Records a change to one block. The index stays valid if the block still fits its bounds
    /// there.
    pub fn note_change(&mut self, id: BlockId, now: f64) {
        self.revision += 1;
        let block = &self.blocks[id];
        self.good_until = self.good_until.filter(|&until| {
            (until.is_finite() || block.is_at_rest())
                && match (block.indexed, block.influence(now, until)) {
                    (Some(had), Some(needs)) => {
                        had.bounds.contains(needs.bounds) && had.stretch >= needs.stretch
                    }
                    (had, needs) => had.is_none() && needs.is_none() && !block.shape.is_empty(),
                }
        });
    }

    /// Makes sure that the index is valid `from` one time `until` another.
    pub fn prepare(&mut self, from: f64, until: f64) {
        if self.good_until.is_some_and(|good_until| until <= good_until) {
            return;
        }
        let until = until.max(from + INDEX_LIFE);
        let is_still = self.blocks.values().all(Block::is_at_rest);
        self.endless.clear();
        let solid = self.blocks.iter_mut().filter(|(_, block)| !block.shape.is_empty());
        self.index.rebuild(solid.filter_map(|(id, block)| {
            block.indexed = block.influence(from, until);
            self.endless.extend(block.indexed.is_none().then_some(id));
            block.indexed.map(|influence| (id, influence))
        }));
        self.good_until = Some(if is_still { f64::INFINITY } else { until });
        self.index_version += 1;
        self.revision += 1;
    }

    /// Calls `found` for every block that can act on a body of `size` within `distance` of `point`.
    pub fn search(&self, point: DVec3, distance: f64, size: f64, mut found: impl FnMut(BlockId)) {
        self.endless.iter().copied().for_each(&mut found);
        self.index.search(point, distance, size, found);
    }
}
