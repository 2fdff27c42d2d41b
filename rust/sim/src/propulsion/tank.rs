//! A fuel tank, and which engines it feeds.

use cozy_physics_core::{Limits, OutOfRange};

use super::Mount;

/// The settings of a tank, unchecked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TankSettings {
    /// In kilograms, as is `fuel`.
    pub capacity: f64,
    /// The fuel that it holds. Any beyond the capacity does not count.
    pub fuel: f64,
    /// Whether it also feeds the other ships of its assembly.
    pub crossfeed: bool,
    /// Tanks with a higher priority are emptied first.
    pub priority: i64,
}

impl TankSettings {
    /// Refuses the first setting that is out of range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        let mass = Limits::between(0.0, 1e15);
        mass.check("capacity", self.capacity).and(mass.check("fuel", self.fuel)).map(drop)
    }
}

/// A tank on a ship.
#[derive(Clone, Debug)]
pub struct Tank<Id> {
    /// Its node.
    pub id: Id,
    /// Where it is.
    pub mount: Mount,
    /// Its settings, with the present fuel, which is within the capacity.
    pub settings: TankSettings,
    /// The thruster that it belongs to. It feeds no other, and that one takes from no other tanks.
    pub owner: Option<Id>,
    /// Whether any of its fuel has burnt, or has been loaded.
    pub has_burnt: bool,
    /// What the step that is under way takes from it.
    pub(super) draw: f64,
}

impl<Id: Copy + PartialEq> Tank<Id> {
    /// For valid `settings`.
    pub fn new(id: Id, mount: Mount, settings: TankSettings, owner: Option<Id>) -> Self {
        Self {
            id,
            mount,
            settings: TankSettings { fuel: settings.fuel.min(settings.capacity), ..settings },
            owner,
            has_burnt: false,
            draw: 0.0,
        }
    }

    pub(super) fn feeds(&self, inlet: Inlet<Id>) -> bool {
        self.owner == inlet.owner
            && (self.mount.ship == inlet.ship || self.settings.crossfeed && !inlet.is_local)
    }
}

/// Where an engine may take fuel from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Inlet<Id> {
    ship: usize,
    /// The engine, if it has tanks of its own.
    owner: Option<Id>,
    is_local: bool,
}

impl<Id: Copy + PartialEq> Inlet<Id> {
    /// One that `is_local` takes only from its own ship.
    pub fn of(engine: Id, ship: usize, is_local: bool, tanks: &[Tank<Id>]) -> Self {
        Self {
            ship,
            owner: Some(engine).filter(|&it| tanks.iter().any(|tank| tank.owner == Some(it))),
            is_local,
        }
    }

    pub(crate) fn has_fuel(self, tanks: &[Tank<Id>]) -> bool {
        tanks.iter().any(|tank| tank.settings.fuel > 0.0 && tank.feeds(self))
    }
}
