//! Which patches a camera is shown: finer ones where the coarser would be seen to differ.

use std::collections::HashMap;

use glam::DVec3;

use super::{Patch, PatchMesh};

/// At a detail of 1, a picture may be off by this angle: about a pixel and a half of 1,080.
const TOLERANCE: f64 = 0.002;
/// A patch is split within the first of these many of its widths, and never beyond the second.
const SPLIT_WIDTHS: [f64; 2] = [0.3, 2.0];
/// A patch's quarters are kept until the camera is this many times as far as where it was split.
const KEEPING: f64 = 1.25;

struct Entry<P> {
    picture: P,
    origin: DVec3,
    reach: f64,
    split_distance: f64,
    /// Whether the ground has changed since it was made. It is shown until its successor has come.
    is_stale: bool,
    is_shown: bool,
}

/// The patches that have been built, each with the engine's picture `P` of it.
pub struct PatchTree<P> {
    entries: HashMap<Patch, Entry<P>>,
    radius: f64,
    finest: u8,
    detail: f64,
    /// The patches to build, each with its distance from the camera in its own widths, nearest
    /// last.
    wanted: Vec<(Patch, f64)>,
}

impl<P> PatchTree<P> {
    /// For a planet of this `radius`, whose patches go down to the level `finest`.
    pub fn new(radius: f64, finest: u8, detail: f64) -> Self {
        Self { entries: HashMap::new(), radius, finest, detail, wanted: Vec::new() }
    }

    /// Whether it was made with these figures.
    pub fn is_for(&self, radius: f64, finest: u8, detail: f64) -> bool {
        (self.radius, self.finest, self.detail) == (radius, finest, detail)
    }

    /// The distance at which a `patch` takes its parent's place. None unless it has a use for that patch.
    pub fn appearance_distance(&self, patch: Patch) -> Option<f64> {
        patch.parent().map_or(Some(1e30), |it| Some(self.entries.get(&it)?.split_distance))
    }

    /// Takes the hidden `picture` of a `patch`, in place of any that it had.
    pub fn insert(&mut self, patch: Patch, mesh: &PatchMesh, picture: P, is_stale: bool) {
        let (width, [least, most]) = (patch.angle() * self.radius, SPLIT_WIDTHS);
        // Its quarters would differ from it by about half as much as it does from its parent.
        let by_error =
            (mesh.error / 2.0 / TOLERANCE).clamp(least * width, most * width) * self.detail;
        let split_distance = if patch.level() < self.finest { by_error } else { f64::NEG_INFINITY };
        let (origin, reach) = (mesh.origin, mesh.reach);
        self.entries.insert(
            patch,
            Entry { picture, origin, reach, split_distance, is_stale, is_shown: false },
        );
    }

    /// Has the patches made anew for which the ground `has_changed`.
    pub fn outdate(&mut self, has_changed: impl Fn(Patch) -> bool) {
        self.entries.iter_mut().for_each(|(&patch, it)| it.is_stale |= has_changed(patch));
    }

    /// Chooses the patches for a camera at `eye`, which sees as far as `reach`. `show` is told of each
    /// picture that is to appear, with its origin, or to disappear.
    pub fn select(&mut self, eye: DVec3, reach: f64, mut show: impl FnMut(&P, Option<DVec3>)) {
        self.wanted.clear();
        Patch::faces().for_each(|face| self.visit(face, true, (eye, reach), &mut show));
        self.wanted.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
    }

    /// The patches that the last selection lacked, the most urgent first.
    pub fn wanted(&self) -> impl Iterator<Item = Patch> {
        self.wanted.iter().rev().map(|it| it.0)
    }

    /// Each picture that is shown, with its origin.
    pub fn shown(&self) -> impl Iterator<Item = (&P, DVec3)> {
        self.entries.values().filter(|it| it.is_shown).map(|it| (&it.picture, it.origin))
    }

    /// How many pictures it holds.
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// Whether it has no picture of a `patch` that is up to date.
    pub fn needs(&self, patch: Patch) -> bool {
        self.entries.get(&patch).is_none_or(|it| it.is_stale)
    }

    fn visit(
        &mut self,
        patch: Patch,
        is_in_turn: bool,
        view: (DVec3, f64),
        show: &mut impl FnMut(&P, Option<DVec3>),
    ) {
        let (children, width) = (patch.children(), patch.angle() * self.radius);
        let Some(entry) = self.entries.get(&patch) else {
            return self.wanted.extend((patch.level() == 0).then_some((patch, f64::NEG_INFINITY)));
        };
        let distance = (entry.origin.distance(view.0) - entry.reach).max(0.0);
        let (limit, urgency) = (entry.split_distance.min(view.1), distance / width);
        self.wanted
            .extend(entry.is_stale.then_some((patch, urgency - 10.0 - f64::from(patch.level()))));
        let mut is_split = distance < limit;
        if distance > KEEPING * limit {
            children.into_iter().for_each(|it| self.remove(it));
        } else {
            // The quarters are built a little early, so that they are there when their turn comes.
            let missing = children.into_iter().filter(|it| !self.entries.contains_key(it));
            let count = self.wanted.len();
            self.wanted.extend(
                missing.filter(|_| distance < KEEPING.sqrt() * limit).map(|it| (it, urgency)),
            );
            is_split &= self.wanted.len() == count;
            children.into_iter().for_each(|it| self.visit(it, is_in_turn && is_split, view, show));
        }
        let is_shown = is_in_turn && !is_split;
        if let Some(entry) = self.entries.get_mut(&patch).filter(|it| it.is_shown != is_shown) {
            entry.is_shown = is_shown;
            show(&entry.picture, is_shown.then_some(entry.origin));
        }
    }

    fn remove(&mut self, patch: Patch) {
        if self.entries.remove(&patch).is_some() {
            patch.children().into_iter().for_each(|it| self.remove(it));
        }
    }
}
