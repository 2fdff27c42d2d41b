//! What is kept of a body that is settling or has settled.

use cozy_physics_core::frame::RigidState;
use cozy_physics_core::landing::{RestConstraint, SleepThresholds};
use glam::{DAffine3, DVec3};
use indexmap::IndexMap;

use crate::{Engine, ShownState};

/// Where a body lies. Vectors are in the axes of its ground.
#[derive(Clone, Copy)]
pub(crate) struct RestEntry<Id> {
    pub constraint: RestConstraint,
    /// None for a floor that stands still in the system.
    pub planet: Option<Id>,
    /// Its acceleration if it were let go. Unknown until it has been pulled.
    pub fall: Option<DVec3>,
    /// Whether a floor was under it when that was last checked.
    pub is_supported: bool,
    /// The last floor that was known to be.
    pub floor: Option<Id>,
    /// Whether it has been woken since the last scan, and so has had no time to fall.
    pub is_just_woken: bool,
}

impl<Id> RestEntry<Id> {
    pub fn settled(planet: Id, pose: DAffine3) -> Self {
        let (fall, is_supported, floor, is_just_woken) = Default::default();
        let constraint = RestConstraint::settled(pose);
        Self { constraint, planet: Some(planet), fall, is_supported, floor, is_just_woken }
    }

    /// Whether a body with this `state` over the ground counts as lying at `pose`, under this
    /// `gravity` and at this shown `distance` from the origin.
    pub fn is_near(pose: DAffine3, state: &RigidState, gravity: f64, distance: f64) -> bool {
        RestConstraint::settled(pose).contains(state, SleepThresholds::new(gravity, distance))
    }

    pub fn thresholds(&self, shown: &ShownState) -> SleepThresholds {
        SleepThresholds::new(
            self.fall.unwrap_or_default().length(),
            shown.pose.translation.length(),
        )
    }
}

/// All that it takes to push a carried body along.
#[derive(Clone, Copy)]
pub(super) struct CarriedBody<Id> {
    pub planet: Option<Id>,
    pub mass: f64,
    /// Its centre of mass, in the ground's coordinates.
    pub centre: DVec3,
    /// As of the last check of its pose.
    pub thresholds: SleepThresholds,
}

/// The bodies in [`crate::Regime::Resting`]. Its lists are in the same order, and apart so that the
/// check on each tick runs through little memory.
pub(crate) struct RestingSet<E: Engine> {
    pub(super) entries: IndexMap<E::Id, RestEntry<E::Id>>,
    /// Each with whether it is carried, and not asleep.
    pub(super) handles: Vec<(E::Body, bool)>,
    /// None until the body has been put in its place.
    pub(super) carried: Vec<Option<CarriedBody<E::Id>>>,
}

impl<E: Engine> Default for RestingSet<E> {
    fn default() -> Self {
        Self { entries: IndexMap::new(), handles: Vec::new(), carried: Vec::new() }
    }
}

impl<E: Engine> RestingSet<E> {
    pub fn get(&self, id: E::Id) -> Option<&RestEntry<E::Id>> {
        self.entries.get(&id)
    }

    pub fn ids(&self) -> impl Iterator<Item = E::Id> {
        self.entries.keys().copied()
    }

    pub(super) fn at(&self, index: usize) -> (E::Id, RestEntry<E::Id>) {
        (self.entries.keys()[index], self.entries[index])
    }

    pub(super) fn len(&self) -> usize {
        self.handles.len()
    }

    /// Adds a body at the end.
    pub fn insert(&mut self, id: E::Id, handle: E::Body, entry: RestEntry<E::Id>) {
        self.entries.insert(id, entry);
        self.handles.push((handle, true));
        self.carried.push(None);
    }

    /// The last body takes its index.
    pub fn remove(&mut self, id: E::Id) -> Option<RestEntry<E::Id>> {
        let (index, _, entry) = self.entries.swap_remove_full(&id)?;
        self.handles.swap_remove(index);
        self.carried.swap_remove(index);
        Some(entry)
    }
}
