//! Bodies that are linked, and so stay together.

use std::collections::BTreeMap;

use super::Islands;

#[derive(Clone, Debug, Default)]
pub(super) struct Groups {
    pub links: Vec<[usize; 2]>,
    members: Vec<Vec<usize>>,
    /// For each body key, the index of its group in `members`.
    indices: Vec<Option<usize>>,
}

impl Islands {
    /// Replaces the pairs of bodies that are jointed, or of which one carries the other.
    pub fn set_links(&mut self, links: Vec<[usize; 2]>) {
        let mut partition = Partition::default();
        links.iter().for_each(|&[a, b]| partition.join(a, b));
        let (members, mut indices) = (partition.into_parts(), Vec::new());
        for (index, group) in members.iter().enumerate() {
            indices.resize(indices.len().max(group[group.len() - 1] + 1), None);
            group.iter().for_each(|&key| indices[key] = Some(index));
        }
        self.groups = Groups { links, members, indices };
    }

    /// A body and all that it is linked to, however indirectly, in order.
    #[inline]
    pub fn group_of<'a>(&'a self, key: &'a usize) -> &'a [usize] {
        match self.groups.indices.get(*key) {
            Some(&Some(index)) => &self.groups.members[index],
            _ => std::slice::from_ref(key),
        }
    }
}

/// Disjoint sets, each of which is known by its least member.
#[derive(Default)]
pub(super) struct Partition(BTreeMap<usize, usize>);

impl Partition {
    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0.insert(a.max(b), a.min(b));
    }

    pub fn into_parts(mut self) -> Vec<Vec<usize>> {
        let mut parts = BTreeMap::<usize, Vec<usize>>::new();
        for key in self.0.keys().copied().collect::<Vec<_>>() {
            parts.entry(self.leader(key)).or_default().push(key);
        }
        parts.into_values().collect()
    }

    fn leader(&mut self, mut key: usize) -> usize {
        loop {
            let parent = *self.0.entry(key).or_insert(key);
            if parent == key {
                return key;
            }
            let grandparent = self.0[&parent];
            self.0.insert(key, grandparent);
            key = grandparent;
        }
    }
}
