//! The bodies of a spacetime. They never act on each other, so they are kept in two halves, and one
//! half can be lent to another thread without moving any.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use slotmap::SlotMap;

use super::body::Body;
use super::flight::{Scratch, Terms, Tick};
use super::scenery::Scenery;
use super::{BodyId, ContactEvent};

/// With fewer bodies near blocks, waking a thread costs more than it saves.
const BUSY_WORTH_A_THREAD: usize = 128;

/// Half of the bodies of a spacetime, with all that they need for one tick.
///
/// See [`Spacetime::advance_with`](super::Spacetime::advance_with).
#[derive(Debug)]
pub struct BodyBatch {
    bodies: Vec<(BodyId, Body)>,
    /// Held only until they have been flown.
    orders: Option<(Terms, Arc<Scenery>)>,
    notices: VecDeque<ContactEvent>,
    scratch: Scratch,
    /// How many were near blocks in the last tick.
    busy: usize,
}

impl BodyBatch {
    fn none() -> Self {
        let (bodies, orders, notices, scratch, busy) = Default::default();
        Self { bodies, orders, notices, scratch, busy }
    }

    /// Takes them through the tick. It does nothing the second time.
    pub fn step(&mut self) {
        let Some((terms, scenery)) = self.orders.take() else { return };
        let Self { notices, scratch, .. } = self;
        let mut tick = Tick { terms, scenery: &scenery, notices, scratch };
        self.busy =
            self.bodies.iter_mut().map(|(id, body)| usize::from(tick.step(*id, body))).sum();
    }
}

#[derive(Debug)]
pub(super) struct Bodies {
    /// The half that each is in, and its index there.
    places: SlotMap<BodyId, (usize, usize)>,
    halves: [BodyBatch; 2],
    /// Where the scenery is during a tick. It is kept to spare its allocation.
    backdrop: Arc<Scenery>,
}

impl Bodies {
    pub fn new() -> Self {
        let halves = [BodyBatch::none(), BodyBatch::none()];
        Self { places: SlotMap::with_key(), halves, backdrop: Arc::default() }
    }

    pub fn insert(&mut self, body: Body) -> BodyId {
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

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Body> {
        self.halves.iter_mut().flat_map(|half| &mut half.bodies).map(|(_, body)| body)
    }

    pub fn next_contact_event(&mut self) -> Option<ContactEvent> {
        self.halves.iter_mut().find_map(|half| half.notices.pop_front())
    }

    pub fn step(
        &mut self,
        terms: Terms,
        scenery: &mut Scenery,
        lend: impl FnOnce(BodyBatch, &mut dyn FnMut()) -> BodyBatch,
    ) {
        self.swap_backdrop(scenery);
        for half in &mut self.halves {
            half.orders = Some((terms, Arc::clone(&self.backdrop)));
        }
        let [kept, lent] = &mut self.halves;
        if kept.busy + lent.busy >= BUSY_WORTH_A_THREAD {
            *lent = lend(std::mem::replace(lent, BodyBatch::none()), &mut || kept.step());
        }
        self.halves.iter_mut().for_each(BodyBatch::step);
        self.swap_backdrop(scenery);
    }

    fn swap_backdrop(&mut self, scenery: &mut Scenery) {
        let backdrop = Arc::get_mut(&mut self.backdrop).expect("no half has orders between ticks");
        std::mem::swap(backdrop, scenery);
    }
}

impl Index<BodyId> for Bodies {
    type Output = Body;

    #[inline]
    fn index(&self, id: BodyId) -> &Body {
        let (half, index) = self.places[id];
        &self.halves[half].bodies[index].1
    }
}

impl IndexMut<BodyId> for Bodies {
    fn index_mut(&mut self, id: BodyId) -> &mut Body {
        let (half, index) = self.places[id];
        &mut self.halves[half].bodies[index].1
    }
}
