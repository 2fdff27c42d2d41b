//! A thruster on a ship.

use std::sync::Arc;

use cozy_physics_core::propulsion::{Air, ThrustCurve, Thruster, ThrusterKind};
use cozy_physics_core::{Limits, OutOfRange};
use glam::{DVec2, DVec3};

use super::fuel::{Consumer, Flame};
use super::tank::Inlet;
use super::{Mount, Tank};

/// What an autopilot uses a thruster for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Burns, climbs and landings.
    Main,
    /// Turning, and small pushes.
    Control,
}

/// The settings of a thruster, unchecked.
#[derive(Clone, Debug, PartialEq)]
pub struct ThrusterSettings {
    /// Its thrust and its use of fuel.
    pub law: Thruster,
    /// A solid motor's thrust as it burns.
    pub curve: Option<Arc<ThrustCurve>>,
    /// Off, it gives nothing, as after a failure.
    pub enabled: bool,
    /// From 0 to 1. Any other finite number counts as the nearer of those.
    pub throttle: f64,
    /// How far an autopilot may swivel it, in radians.
    pub gimbal_range: f64,
    /// The time constant with which its thrust follows the throttle.
    pub response_time: f64,
    /// What an autopilot uses it for.
    pub role: Role,
    /// An autopilot lights the main thrusters of the lowest stage that has fuel.
    pub stage: i64,
}

impl ThrusterSettings {
    /// A main rocket that burns nothing, and is not lit.
    pub fn new(max_thrust: f64) -> Self {
        Self {
            law: Thruster::new(max_thrust),
            curve: None,
            enabled: true,
            throttle: 0.0,
            gimbal_range: 0.0,
            response_time: 0.0,
            role: Role::Main,
            stage: 0,
        }
    }

    /// Refuses the first setting that is out of range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        self.law.validate()?;
        if !self.throttle.is_finite() {
            Limits::between(0.0, 1.0).check("throttle", self.throttle)?;
        }
        Limits::between(0.0, 1.0).check("gimbal_range", self.gimbal_range)?;
        Limits::between(0.0, 1e3).check("response_time", self.response_time).map(drop)
    }
}

/// Who has set a thruster's command.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Commander {
    Game,
    /// The autopilot, to push the craft.
    Push,
    /// The autopilot, only to turn it. A path leaves that out.
    Turn,
}

/// A thruster on a ship.
#[derive(Clone, Debug)]
pub struct MountedThruster<Id> {
    /// Its node.
    pub id: Id,
    /// Where it is.
    pub mount: Mount,
    /// Its settings, which must be valid.
    pub settings: ThrusterSettings,
    /// The share of its thrust that it has spooled up to.
    pub level: f64,
    /// Whether it is a solid motor that burns.
    pub is_lit: bool,
    /// The level that it is going to.
    pub(crate) command: f64,
    pub(crate) commander: Commander,
    /// The tangents of its swivel toward its right and its up.
    pub(crate) gimbal: DVec2,
    /// At full throttle in the present air: its newtons, and its kg/s. Both are 0 if it cannot burn.
    pub(crate) available: f64,
    pub(crate) flow: f64,
    pub(crate) thrust: f64,
    pub(super) flame: Flame,
}

impl<Id: Copy + PartialEq> MountedThruster<Id> {
    /// For valid `settings`.
    pub fn new(id: Id, mount: Mount, settings: ThrusterSettings) -> Self {
        let (level, is_lit, command, gimbal, available, flow, thrust, flame) = Default::default();
        Self {
            id,
            mount,
            settings,
            level,
            is_lit,
            command,
            commander: Commander::Game,
            gimbal,
            available,
            flow,
            thrust,
            flame,
        }
    }

    /// Its newtons in the last step.
    pub fn thrust(&self) -> f64 {
        self.thrust
    }

    /// The direction of its push in the ship's axes.
    #[inline]
    pub fn direction(&self) -> DVec3 {
        if self.gimbal == DVec2::ZERO {
            self.mount.forward()
        } else {
            self.mount.axes * self.gimbal.extend(-1.0).normalize()
        }
    }

    #[inline]
    pub(crate) fn is_solid(&self) -> bool {
        self.settings.law.kind == ThrusterKind::Solid
    }

    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.settings.throttle <= 0.0 && self.level == 0.0 && self.thrust == 0.0
    }

    /// Whether it is switched on and has fuel, if it needs any.
    #[inline]
    pub(crate) fn can_burn(&self, tanks: &[Tank<Id>]) -> bool {
        self.settings.enabled
            && (self.settings.law.specific_impulse == 0.0 || self.inlet(tanks).has_fuel(tanks))
    }

    /// Finds what it can give, and takes the game's throttle as its command.
    #[inline]
    pub(super) fn measure(&mut self, air: Air, pilot_throttle: f64, tanks: &[Tank<Id>]) {
        let (law, can_burn) = (&self.settings.law, self.can_burn(tanks));
        (self.available, self.flow) =
            if can_burn { (law.thrust_in(air), law.flow_in(air)) } else { (0.0, 0.0) };
        let (own, has_air) = (
            self.own_throttle(pilot_throttle),
            law.kind != ThrusterKind::Jet || self.available > 0.0 || law.max_thrust == 0.0,
        );
        self.flame.update(self.settings.enabled && own + self.level > 0.0, can_burn && has_air);
        self.is_lit &= can_burn && self.is_solid();
        if self.commander == Commander::Game || own > 0.0 {
            (self.command, self.commander) = (own, Commander::Game);
        }
    }

    /// Gives it back to the game, until the autopilot sets another command.
    #[inline]
    pub(crate) fn release(&mut self, pilot_throttle: f64) {
        (self.command, self.commander, self.gimbal) =
            (self.own_throttle(pilot_throttle), Commander::Game, DVec2::ZERO);
    }

    /// The level that it would keep from now on, as a path has it.
    pub(super) fn steady_level(&self) -> f64 {
        match self.commander {
            _ if self.available == 0.0 && self.settings.law.kind != ThrusterKind::Jet
                || !self.settings.enabled =>
            {
                0.0
            }
            _ if self.is_solid() => f64::from(self.is_lit || self.command > 0.0),
            Commander::Game | Commander::Push => self.command,
            Commander::Turn => 0.0,
        }
    }

    #[inline]
    pub(super) fn follow_command(&mut self, step: f64) {
        self.is_lit |= self.is_solid() && self.command > 0.0 && self.available > 0.0;
        let (wanted, time) =
            (if self.is_lit { 1.0 } else { self.command }, self.settings.response_time);
        let left = if time > 0.0 { (self.level - wanted) * (-step / time).exp() } else { 0.0 };
        self.level = if self.available == 0.0 {
            0.0
        } else if left.abs() < 1e-4 {
            wanted
        } else {
            wanted + left
        };
    }

    /// What it takes at this `level`. None if that is nothing.
    pub(super) fn consumer(&self, level: f64, tanks: &[Tank<Id>]) -> Option<Consumer<'_, Id>> {
        let curve = self.settings.curve.as_deref().filter(|_| self.is_solid());
        (self.flow * level > 0.0).then(|| Consumer {
            inlet: self.inlet(tanks),
            flow: self.flow * level,
            curve,
        })
    }

    #[inline]
    fn own_throttle(&self, pilot_throttle: f64) -> f64 {
        let by_pilot = if self.settings.role == Role::Main { pilot_throttle } else { 0.0 };
        self.settings.throttle.clamp(0.0, 1.0).max(by_pilot)
    }

    fn inlet(&self, tanks: &[Tank<Id>]) -> Inlet<Id> {
        Inlet::of(self.id, self.mount.ship, self.is_solid(), tanks)
    }
}
