//! What seldom changes about a ship is checked for a few ships on each tick, in turn.

use godot::prelude::*;

use super::Fleet;
use crate::engine::Dimension;

const SHIPS_PER_TICK: usize = 4;

impl<D: Dimension> Fleet<D> {
    /// Gives a ship that has left unannounced: its viewport changed worlds, or the tree's signals
    /// were blocked.
    pub fn survey(&mut self) -> Option<InstanceId> {
        for _ in 0..SHIPS_PER_TICK.min(self.ships.len()) {
            self.surveyed = (self.surveyed + 1) % self.ships.len();
            let Some((&handle, ship)) = self.ships.get_index_mut(self.surveyed) else { break };
            let in_this_world = |space| space == self.space || space == Rid::Invalid;
            match handle.get().filter(|node| node.upcast_ref::<Node>().is_inside_tree()) {
                Some(node) if in_this_world(D::server_space(ship.rid)) => ship.review(&node),
                _ => return Some(handle.id()),
            }
        }
        None
    }
}
