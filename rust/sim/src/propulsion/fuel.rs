//! How engines empty tanks. Steps, leaps, predicted paths and the figure of delta-v all use it.

use cozy_physics_core::propulsion::ThrustCurve;
use glam::DVec3;

use super::tank::Inlet;
use super::{PoweredAssembly, Tank};

/// A burn is followed through at most this many changes of its flow.
pub(super) const MAX_LEGS: usize = 1024;

/// Whether an engine has what it needs to burn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Flame {
    #[default]
    Ready,
    /// It has run out while it was wanted, and the game has yet to be told.
    JustOut,
    Out,
}

impl Flame {
    pub fn update(&mut self, is_wanted: bool, is_fed: bool) {
        *self = match *self {
            Self::Ready if is_wanted && !is_fed => Self::JustOut,
            Self::Out if is_fed => Self::Ready,
            same => same,
        };
    }
}

/// An engine that burns fuel.
pub(super) struct Consumer<'a, Id> {
    pub inlet: Inlet<Id>,
    /// In kg/s, before any `curve`.
    pub flow: f64,
    pub curve: Option<&'a ThrustCurve>,
}

/// A copy of an assembly's fuel, which is burnt one leg of steady flow at a time.
#[derive(Clone, Debug, Default)]
pub(super) struct Drain {
    /// For each tank, what it holds and what it loses each second.
    pub fuel: Vec<f64>,
    rates: Vec<f64>,
    /// For each engine, the share of its thrust that it has in this leg: 0 with no fuel.
    pub shares: Vec<f64>,
}

impl Drain {
    pub fn start<Id>(&mut self, tanks: &[Tank<Id>]) {
        self.fuel.clear();
        self.fuel.extend(tanks.iter().map(|tank| tank.settings.fuel));
    }

    /// Works out the next leg, and gives the seconds that it can last. An engine that needs no
    /// fuel is given as none.
    pub fn plan<'a, Id: Copy + PartialEq>(
        &mut self,
        tanks: &[Tank<Id>],
        engines: impl Iterator<Item = Option<Consumer<'a, Id>>>,
    ) -> f64 {
        self.rates.clear();
        self.rates.resize(tanks.len(), 0.0);
        self.shares.clear();
        let mut length = f64::INFINITY;
        for engine in engines {
            let share = engine.map_or(1.0, |engine| self.feed(tanks, &engine, &mut length));
            self.shares.push(share);
        }
        let times = self.fuel.iter().zip(&self.rates).filter(|(_, rate)| **rate > 0.0);
        times.map(|(fuel, rate)| fuel / rate).fold(length, f64::min)
    }

    /// The mass that is lost each second in this leg.
    pub fn flow(&self) -> f64 {
        self.rates.iter().sum()
    }

    pub fn burn(&mut self, seconds: f64) {
        for (fuel, rate) in self.fuel.iter_mut().zip(&self.rates).filter(|(_, rate)| **rate > 0.0) {
            // Tanks that run dry together do so but for rounding.
            *fuel = Some(*fuel - rate * seconds)
                .filter(|left| *left > 1e-12 * *fuel)
                .unwrap_or_default();
        }
    }

    /// Sets the `draw` of each of the `tanks` to what its copy has lost since [`Self::start`].
    pub fn record_draws<Id>(&self, tanks: &mut [Tank<Id>]) {
        for (tank, fuel) in tanks.iter_mut().zip(&self.fuel) {
            tank.draw = tank.settings.fuel - fuel;
        }
    }

    /// Takes an `engine`'s flow from its tanks of the highest priority, in proportion to their fuel.
    fn feed<Id: Copy + PartialEq>(
        &mut self,
        tanks: &[Tank<Id>],
        engine: &Consumer<Id>,
        length: &mut f64,
    ) -> f64 {
        let own = || (0..tanks.len()).filter(|&it| tanks[it].feeds(engine.inlet));
        let filled = || own().filter(|&it| self.fuel[it] > 0.0);
        let Some(priority) = filled().map(|it| tanks[it].settings.priority).max() else {
            return 0.0;
        };
        let share = engine.curve.map_or(1.0, |curve| {
            let capacity: f64 = own().map(|it| tanks[it].settings.capacity).sum();
            let (share, until_change) =
                curve.at(1.0 - own().map(|it| self.fuel[it]).sum::<f64>() / capacity);
            *length = length.min(until_change * capacity / (engine.flow * share));
            share
        });
        let first = || filled().filter(|&it| tanks[it].settings.priority == priority);
        let total: f64 = first().map(|it| self.fuel[it]).sum();
        first().for_each(|it| self.rates[it] += engine.flow * share * self.fuel[it] / total);
        share
    }
}

impl<Id: Copy + PartialEq> PoweredAssembly<Id> {
    /// Gives each thruster its mean thrust for a `step`, and each tank its draw. Gives their sum.
    pub(super) fn draw_fuel(&mut self, step: f64) -> f64 {
        let burns = self.thrusters.iter().any(|it| it.flow * it.level > 0.0)
            || self.propellers.iter().any(|it| it.flow > 0.0);
        if !burns {
            self.thrusters.iter_mut().for_each(|it| it.thrust = it.available * it.level);
            return 0.0;
        }
        self.thrusters.iter_mut().for_each(|it| it.thrust = 0.0);
        self.drain.start(&self.tanks);
        let mut left = step;
        for _ in 0..MAX_LEGS {
            let thrusters = self.thrusters.iter().map(|it| it.consumer(it.level, &self.tanks));
            let propellers = self.propellers.iter().map(|it| it.consumer(&self.tanks));
            let length = self.drain.plan(&self.tanks, thrusters.chain(propellers)).min(left);
            for (thruster, share) in self.thrusters.iter_mut().zip(&self.drain.shares) {
                thruster.thrust += thruster.available * thruster.level * share * (length / step);
            }
            self.drain.burn(length);
            left -= length;
            if left <= 0.0 {
                break;
            }
        }
        self.drain.record_draws(&mut self.tanks);
        self.tanks.iter().map(|tank| tank.draw).sum()
    }

    /// Takes the fuel of the step that has just happened. Says whether there was any.
    pub fn finish_step(&mut self) -> bool {
        let mut has_burnt = false;
        for tank in self.tanks.iter_mut().filter(|tank| tank.draw > 0.0) {
            (tank.settings.fuel, tank.draw) = ((tank.settings.fuel - tank.draw).max(0.0), 0.0);
            (tank.has_burnt, has_burnt) = (true, true);
        }
        has_burnt
    }

    /// The fuel in the ship at this index, and the sum of each tank's fuel times its position.
    pub fn fuel_in(&self, ship: usize) -> (f64, DVec3) {
        let tanks = self.tanks.iter().filter(|tank| tank.mount.ship == ship);
        tanks.fold((0.0, DVec3::ZERO), |(mass, moment), it| {
            (mass + it.settings.fuel, moment + it.mount.position * it.settings.fuel)
        })
    }
}
