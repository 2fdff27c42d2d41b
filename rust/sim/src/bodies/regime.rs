//! Who moves a body, and the one way to change that.

use super::Bodies;
use crate::passengers::AboardEntry;
use crate::rails::RailsGroup;
use crate::resting::RestEntry;
use crate::{Engine, TrueState};

/// Who moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Regime {
    /// The engine steps it, and it is pulled on every tick.
    Simulated,
    /// It has settled, and is not pulled. It sleeps on still ground, and is carried on moving ground.
    Resting,
    /// It lies still in a ship that is under way. The engine steps it, under a pull that is worked
    /// out once for the whole ship.
    Aboard,
    /// It is too far or too fast for the engine. Its true state is kept here, and its node only
    /// shows where it is.
    OnRails,
    /// A flat surface has it, in that surface's own coordinates.
    OnSurface,
}

impl Regime {
    /// Whether the engine's state of the body is the one that counts, in shown coordinates.
    pub fn is_in_engine(self) -> bool {
        match self {
            Self::Simulated | Self::Resting | Self::Aboard => true,
            Self::OnRails | Self::OnSurface => false,
        }
    }
}

/// A regime, with what a body needs to enter it.
pub(crate) enum Transition<Id> {
    Simulated { hold: Option<RestEntry<Id>> },
    Resting(RestEntry<Id>),
    Aboard(AboardEntry<Id>),
    OnRails { state: TrueState, time: f64, ground: Option<Id> },
    OnSurface,
}

impl<Id> Transition<Id> {
    fn regime(&self) -> Regime {
        match self {
            Self::Simulated { .. } => Regime::Simulated,
            Self::Resting(_) => Regime::Resting,
            Self::Aboard(_) => Regime::Aboard,
            Self::OnRails { .. } => Regime::OnRails,
            Self::OnSurface => Regime::OnSurface,
        }
    }
}

impl<E: Engine> Bodies<E> {
    /// Whether `id` is in the table, and is not on a flat surface.
    pub fn is_in_world_space(&self, id: E::Id) -> bool {
        self.regime(id).is_some_and(|regime| regime != Regime::OnSurface)
    }

    /// Drops all that the body's old regime kept, undoes what that did to the engine, and enters
    /// the new one. Nothing else adds a body to a regime's records, or removes one.
    pub(crate) fn set_regime(&mut self, id: E::Id, transition: Transition<E::Id>, engine: &E) {
        let Some((index, _, body)) = self.entries.get_full_mut(&id) else { return };
        let (new, handle) = (transition.regime(), body.handle.clone());
        let old = std::mem::replace(&mut body.regime, new);
        if old == Regime::Aboard {
            body.pull = self.aboard.remove(id).unwrap_or(body.pull);
            self.passengers.note_aboard(id, false);
        }
        let pull = body.pull;
        if !matches!(new, Regime::Simulated | Regime::Aboard)
            && std::mem::take(&mut body.pull.is_queued)
            && !new.is_in_engine()
        {
            engine.withdraw(&handle, body.pull.force.into(), body.pull.origin.into());
        }
        if !new.is_in_engine() {
            body.rounding = Default::default();
            self.catch_ups.swap_remove(&id);
        }
        self.revision += u64::from(old.is_in_engine() != new.is_in_engine());

        let left = match old {
            Regime::Simulated => {
                if new != old {
                    self.simulated -= 1;
                    self.entries.swap_indices(index, self.simulated);
                    self.bounds.swap(index, self.simulated);
                }
                self.held.swap_remove(&id)
            }
            Regime::Resting => self.resting.remove(id),
            Regime::OnRails => {
                self.groups.remove(id);
                if new != old {
                    engine.make_dynamic(&handle);
                }
                None
            }
            Regime::Aboard => None,
            Regime::OnSurface => {
                self.passengers.add(id);
                None
            }
        };
        if !matches!(transition, Transition::Simulated { hold: Some(_) } | Transition::Resting(_)) {
            self.vacated.extend(left.filter(|entry| entry.constraint.is_settled()));
        }

        match transition {
            Transition::Simulated { hold } => {
                if new != old {
                    self.entries.swap_indices(index, self.simulated);
                    self.bounds.swap(index, self.simulated);
                    self.simulated += 1;
                }
                self.held.extend(hold.map(|entry| (id, entry)));
            }
            Transition::Resting(entry) => self.resting.insert(id, handle, entry),
            Transition::OnRails { state, time, ground } => {
                engine.make_static(&handle);
                self.groups.insert(RailsGroup::of_one(id, state, time, ground));
            }
            Transition::Aboard(entry) => {
                self.aboard.insert(id, handle, entry, pull);
                self.passengers.note_aboard(id, true);
            }
            Transition::OnSurface => {
                for passenger in self.passengers.passengers_of(id).collect::<Vec<_>>() {
                    self.release_aboard(passenger, engine);
                }
                self.passengers.remove(id);
                self.set_bounds(id, None);
            }
        }
    }

    /// Checks that each body is in the records of its own regime, and in no others.
    ///
    /// # Panics
    ///
    /// If one is not. Tests call this after every change.
    pub fn assert_consistent(&self) {
        for (index, (&id, body)) in self.entries.iter().enumerate() {
            let regime = body.regime;
            assert_eq!(index < self.simulated, regime == Regime::Simulated, "{id:?}");
            assert_eq!(self.resting.get(id).is_some(), regime == Regime::Resting, "{id:?}");
            assert_eq!(self.groups.far_group_of(id).is_some(), regime == Regime::OnRails, "{id:?}");
            assert_eq!(self.aboard.last_pull(id).is_some(), regime == Regime::Aboard, "{id:?}");
            let is_pulled = matches!(regime, Regime::Simulated | Regime::Aboard);
            assert!(!body.pull.is_queued || is_pulled, "{id:?}");
            assert!(!self.held.contains_key(&id) || regime == Regime::Simulated, "{id:?}");
        }
        let recorded = self.held.keys().chain(self.catch_ups.keys()).copied();
        let recorded = recorded.chain(self.resting.ids()).chain(self.groups.far_members());
        let mut recorded = recorded.chain(self.passengers.ids());
        assert!(recorded.all(|id| self.entries.contains_key(&id)));
    }
}
