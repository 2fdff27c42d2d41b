//! The bodies of a spacetime. They never act on each other, so they are kept in two halves, and one
//! half can be lent to another thread without moving any.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use slotmap::SlotMap;

use super::block_set::BlockSet;
use super::body::RelativisticBody;
use super::tick::{Scratch, Tick, TickParams};
use super::{BodyId, ContactEvent};

/// The fewest bodies near blocks for which a second thread saves more than it costs.
const BUSY_WORTH_A_THREAD: usize = 128;

/// Half of the bodies of a spacetime, with all that is needed to step them through one tick.
///
/// See [`Spacetime::advance_with`](super::Spacetime::advance_with).
#[derive(Debug)]
pub struct BodyBatch {
    bodies: Vec<(BodyId, RelativisticBody)>,
    /// The inputs of the tick, held only until the bodies have been stepped.
    tick_inputs: Option<(TickParams, Arc<BlockSet>)>,
    events: VecDeque<ContactEvent>,
    scratch: Scratch,
    /// The number of bodies that were near blocks in the last tick.
    busy: usize,
}

impl BodyBatch {
    fn none() -> Self {
        let (bodies, tick_inputs, events, scratch, busy) = Default::default();
        Self { bodies, tick_inputs, events, scratch, busy }
    }

    /// Steps the bodies through the tick. A second call does nothing.
    pub fn step(&mut self) {
        let Some((params, block_set)) = self.tick_inputs.take() else { return };
        let Self { events, scratch, .. } = self;
        let mut tick = Tick { params, block_set: &block_set, events, scratch };
        self.busy =
            self.bodies.iter_mut().map(|(id, body)| usize::from(tick.step(*id, body))).sum();
    }
}

#[derive(Debug)]
pub(super) struct Bodies {
    /// For each body: its half, and its index in that half.
    places: SlotMap<BodyId, (usize, usize)>,
    halves: [BodyBatch; 2],
    /// The shared pointer that holds the blocks during a tick. It is kept to avoid an allocation.
    shared_blocks: Arc<BlockSet>,
}

impl Bodies {
    pub fn new() -> Self {
        let halves = [BodyBatch::none(), BodyBatch::none()];
        Self { places: SlotMap::with_key(), halves, shared_blocks: Arc::default() }
    }

    pub fn insert(&mut self, body: RelativisticBody) -> BodyId {
        let half = usize::from(self.halves[1].bodies.len() < self.halves[0].bodies.len());
        let bodies = &mut self.halves[half].bodies;
        let id = self.places.insert((half, bodies.len()));
        bodies.push((id, body));
        id
    }

    pub fn remove(&mut self, id: BodyId) {
        let Some(place @ (half, index)) = self.places.remove(id) else { return };
        self.halves[half].bodies.swap_remove(index);
        if let Some(&(moved, _)) = self.halves[half].bodies.get(index) {
            self.places[moved] = place;
        }
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut RelativisticBody> {
        self.halves.iter_mut().flat_map(|half| &mut half.bodies).map(|(_, body)| body)
    }

    pub fn next_contact_event(&mut self) -> Option<ContactEvent> {
        self.halves.iter_mut().find_map(|half| half.events.pop_front())
    }

    pub fn step(
        &mut self,
        params: TickParams,
        block_set: &mut BlockSet,
        lend: impl FnOnce(BodyBatch, &mut dyn FnMut()) -> BodyBatch,
    ) {
        self.swap_shared_blocks(block_set);
        for half in &mut self.halves {
            half.tick_inputs = Some((params, Arc::clone(&self.shared_blocks)));
        }
        let [kept, lent] = &mut self.halves;
        if kept.busy + lent.busy >= BUSY_WORTH_A_THREAD {
            *lent = lend(std::mem::replace(lent, BodyBatch::none()), &mut || kept.step());
        }
        self.halves.iter_mut().for_each(BodyBatch::step);
        self.swap_shared_blocks(block_set);
    }

    fn swap_shared_blocks(&mut self, block_set: &mut BlockSet) {
        let shared_blocks =
            Arc::get_mut(&mut self.shared_blocks).expect("no half has orders between ticks");
        std::mem::swap(shared_blocks, block_set);
    }
}

impl Index<BodyId> for Bodies {
    type Output = RelativisticBody;

    #[inline]
    fn index(&self, id: BodyId) -> &RelativisticBody {
        let (half, index) = self.places[id];
        &self.halves[half].bodies[index].1
    }
}

impl IndexMut<BodyId> for Bodies {
    fn index_mut(&mut self, id: BodyId) -> &mut RelativisticBody {
        let (half, index) = self.places[id];
        &mut self.halves[half].bodies[index].1
    }
}
