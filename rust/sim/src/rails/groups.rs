//! The rails groups of a world, and which group each body is in.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use indexmap::IndexMap;

use super::{Member, Path, RailsGroup};
use crate::TrueState;

pub(crate) struct RailsGroups<Id> {
    /// The groups of bodies that are on rails for good, by their leaders.
    far: IndexMap<Id, RailsGroup<Id>>,
    leaders: HashMap<Id, Id>,
    /// Leaders of far groups that may have no path yet.
    pub(super) undecided: Vec<Id>,
    /// Under warp, the groups of the bodies that the engine has. They are on rails only for the leap.
    pub(super) warped: Vec<RailsGroup<Id>>,
    /// Whether the `warped` groups have leapt, and their nodes have yet to be told.
    pub(super) has_leapt: bool,
}

impl<Id> Default for RailsGroups<Id> {
    fn default() -> Self {
        let (far, leaders, undecided, warped, has_leapt) = Default::default();
        Self { far, leaders, undecided, warped, has_leapt }
    }
}

impl<Id: Copy + Eq + Hash> RailsGroups<Id> {
    pub fn far(&self) -> indexmap::map::Values<'_, Id, RailsGroup<Id>> {
        self.far.values()
    }

    pub(super) fn far_mut(&mut self) -> &mut indexmap::map::Slice<Id, RailsGroup<Id>> {
        self.far.as_mut_slice()
    }

    pub fn far_members(&self) -> impl Iterator<Item = Id> {
        self.far().flat_map(RailsGroup::ids)
    }

    pub fn far_group_of(&self, id: Id) -> Option<&RailsGroup<Id>> {
        self.far.get(self.leaders.get(&id)?)
    }

    /// The group of a body that is far, or under warp.
    pub(super) fn group_mut(&mut self, id: Id) -> Option<&mut RailsGroup<Id>> {
        match self.leaders.get(&id) {
            Some(leader) => self.far.get_mut(leader),
            None => self.warped.iter_mut().find(|group| group.ids().any(|it| it == id)),
        }
    }

    /// The member of a far group.
    pub fn member_mut(&mut self, id: Id) -> Option<&mut Member<Id>> {
        self.far.get_mut(self.leaders.get(&id)?)?.members.iter_mut().find(|it| it.id == id)
    }

    /// The state of a body that is far, or has just leapt.
    pub fn state_of(&self, id: Id) -> Option<TrueState> {
        let mut groups = self.far_group_of(id).into_iter().chain(self.leapt());
        groups
            .find_map(|group| Some(group.true_state(group.members.iter().find(|it| it.id == id)?)))
    }

    pub fn leapt_members(&self) -> HashSet<Id> {
        self.leapt().flat_map(RailsGroup::ids).collect()
    }

    pub(super) fn leapt(&self) -> impl Iterator<Item = &RailsGroup<Id>> {
        let warped = if self.has_leapt { &self.warped[..] } else { &[] };
        warped.iter().filter(|group| !matches!(group.path, Path::Fixed))
    }

    pub fn insert(&mut self, group: RailsGroup<Id>) {
        let leader = group.leader();
        if matches!(group.path, Path::Undecided(_)) {
            self.undecided.push(leader);
        }
        self.leaders.extend(group.ids().map(|id| (id, leader)));
        self.far.insert(leader, group);
    }

    /// Takes a body out as a group of its own. The others of its group become undecided.
    pub fn remove(&mut self, id: Id) -> Option<RailsGroup<Id>> {
        self.split(id);
        self.leaders.remove(&id);
        self.far.swap_remove(&id)
    }

    /// Makes each body in the group of `id` an undecided group of its own.
    pub fn split(&mut self, id: Id) {
        if let Some(group) = self.leaders.get(&id).and_then(|leader| self.far.swap_remove(leader)) {
            group.split().for_each(|single| self.insert(single));
        }
    }
}
