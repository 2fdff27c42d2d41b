//! The record of which body rides in which, and of what has yet to be looked at.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use glam::DVec3;
use indexmap::{IndexMap, IndexSet};

/// No chain of carriers is followed further. It ends one that a damaged save has made a circle.
const MAX_NESTING: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Link<Id> {
    pub carrier: Id,
    /// Whether it hardly moves relative to the carrier.
    pub is_still: bool,
    /// Whether the carrier is high above its planet, or fast over its ground.
    pub is_under_way: bool,
}

pub(crate) struct Passengers<Id> {
    links: IndexMap<Id, Link<Id>>,
    by_carrier: HashMap<Id, IndexSet<Id>>,
    /// The passengers of ships under way that are not [`crate::Regime::Aboard`].
    loose: IndexSet<Id>,
    /// For each carrier, the rounding of its velocity that the coming step is to undo.
    pub(super) drifts: IndexMap<Id, DVec3>,
    /// No more than the least radius of any body.
    pub(super) least_radius: f64,
    /// Bodies that have been added since the last tick, and whose bounds are not known.
    pub(super) unmeasured: IndexSet<Id>,
    /// Bodies that have been added or placed since then, and so may be in another ship.
    pub(super) moved: IndexSet<Id>,
    /// The bodies in `moved` that have not been launched themselves since, and so go along with the
    /// launch of a ship that they are in.
    pub(super) unlaunched: IndexSet<Id>,
    /// Bodies that a joint has let go of, and that have touched another ship ever since.
    pub(super) staged: HashSet<Id>,
    /// The seconds since all bodies were last searched as a matter of routine.
    pub(super) since_search: f64,
    /// Whether all bodies have been searched on demand since the last tick began.
    pub(super) is_searched: bool,
    /// Counts the bodies that have been measured again, which take turns.
    pub(super) remeasured: usize,
    revision: u64,
}

impl<Id> Default for Passengers<Id> {
    fn default() -> Self {
        let (links, by_carrier, loose, unmeasured, moved, unlaunched) = Default::default();
        let (staged, since_search, is_searched, remeasured, revision) = Default::default();
        Self {
            links,
            by_carrier,
            loose,
            drifts: IndexMap::new(),
            least_radius: f64::INFINITY,
            unmeasured,
            moved,
            unlaunched,
            staged,
            since_search,
            is_searched,
            remeasured,
            revision,
        }
    }
}

impl<Id: Copy + Eq + Hash> Passengers<Id> {
    pub fn add(&mut self, id: Id) {
        self.unmeasured.insert(id);
        self.note_placed(id);
    }

    /// Forgets a body. Its passengers are searched again, since it may be about to return.
    pub fn remove(&mut self, id: Id) {
        self.set_link(id, None, false);
        for passenger in self.passengers_of(id).collect::<Vec<_>>() {
            self.set_link(passenger, None, false);
            self.moved.insert(passenger);
        }
        self.staged.remove(&id);
        for list in [&mut self.unmeasured, &mut self.moved, &mut self.unlaunched] {
            list.swap_remove(&id);
        }
    }

    pub fn start_tick(&mut self) {
        self.is_searched = false;
    }

    pub fn note_placed(&mut self, id: Id) {
        self.moved.insert(id);
        self.unlaunched.insert(id);
        self.is_searched = false;
    }

    pub fn note_launched(&mut self, id: Id) {
        self.unlaunched.swap_remove(&id);
    }

    pub fn note_staged(&mut self, parts: Vec<Id>) {
        self.staged.extend(parts);
    }

    pub fn note_aboard(&mut self, id: Id, is_aboard: bool) {
        match !is_aboard && self.is_under_way(id) {
            true => self.loose.insert(id),
            false => self.loose.swap_remove(&id),
        };
    }

    /// A number that changes whenever a body changes its carrier.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Every body that is recorded here.
    pub fn ids(&self) -> impl Iterator<Item = Id> {
        let lists = self.links.keys().chain(self.by_carrier.keys());
        lists.chain(&self.loose).chain(&self.moved).chain(&self.unlaunched).copied()
    }

    pub fn link(&self, id: Id) -> Option<Link<Id>> {
        self.links.get(&id).copied()
    }

    /// Whether it is a passenger or a carrier.
    pub fn is_linked(&self, id: Id) -> bool {
        self.links.contains_key(&id) || self.by_carrier.contains_key(&id)
    }

    /// Whether it is a passenger of a ship that is under way.
    pub fn is_under_way(&self, id: Id) -> bool {
        self.link(id).is_some_and(|link| link.is_under_way)
    }

    pub fn passengers_of(&self, carrier: Id) -> impl Iterator<Item = Id> {
        self.by_carrier.get(&carrier).into_iter().flatten().copied()
    }

    /// Its carrier, that one's carrier, and so on.
    pub fn carriers_of(&self, id: Id) -> impl Iterator<Item = Id> {
        let carrier_of = |&id: &Id| Some(self.link(id)?.carrier);
        std::iter::successors(carrier_of(&id), carrier_of).take(MAX_NESTING)
    }

    pub(super) fn linked(&self) -> impl Iterator<Item = Id> {
        self.links.keys().copied()
    }

    pub(super) fn loose(&self) -> &IndexSet<Id> {
        &self.loose
    }

    pub(super) fn set_link(&mut self, id: Id, link: Option<Link<Id>>, is_aboard: bool) {
        let old = match link {
            Some(link) => self.links.insert(id, link),
            None => self.links.swap_remove(&id),
        };
        self.note_aboard(id, is_aboard);
        let [old, new] = [old, link].map(|link| link.map(|it| it.carrier));
        if old == new {
            return;
        }
        self.revision += 1;
        if let Some((carrier, others)) = old.zip(old.and_then(|it| self.by_carrier.get_mut(&it))) {
            others.swap_remove(&id);
            if others.is_empty() {
                self.by_carrier.remove(&carrier);
                self.drifts.swap_remove(&carrier);
            }
        }
        if let Some(carrier) = new {
            self.by_carrier.entry(carrier).or_default().insert(id);
            self.drifts.entry(carrier).or_default();
        }
    }
}
