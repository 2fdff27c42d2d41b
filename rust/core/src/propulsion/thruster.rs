//! The thrust of a rocket or a jet, and the fuel that it takes.

use std::ops::Add;

use glam::DVec3;

use super::STANDARD_GRAVITY;
use crate::{Limits, OutOfRange};

/// A jet's thrust falls as the air's density to this power.
const JET_LAPSE: f64 = 0.7;

/// A jet goes out where that power is below this: at about 32 km on Earth.
const JET_CEILING: f64 = 0.04;

/// The air round an engine, as multiples of that at Earth's sea level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Air {
    /// Its density.
    pub density: f64,
    /// Its pressure.
    pub pressure: f64,
}

impl Air {
    /// No air at all.
    pub const VACUUM: Self = Self { density: 0.0, pressure: 0.0 };

    /// The share of its thrust at sea level that a jet has here.
    fn jet_share(self) -> f64 {
        ((libm::pow(self.density, JET_LAPSE) - JET_CEILING) / (1.0 - JET_CEILING)).max(0.0)
    }
}

/// How a thruster makes its thrust.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ThrusterKind {
    /// It burns fuel at a steady rate, and loses thrust to the air's pressure.
    Rocket,
    /// It breathes air, and weakens as that thins.
    Jet,
    /// A rocket that cannot be throttled or stopped.
    Solid,
}

/// The settings of a thruster, unchecked.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Thruster {
    /// How it makes its thrust.
    pub kind: ThrusterKind,
    /// In newtons: a rocket's in a vacuum, and a jet's at sea level.
    pub max_thrust: f64,
    /// In seconds, where it has that thrust. With 0, it burns nothing.
    pub specific_impulse: f64,
    /// A rocket's at sea level. With 0, the air makes no difference.
    pub sea_level_specific_impulse: f64,
}

impl Thruster {
    /// A rocket that burns nothing.
    pub fn new(max_thrust: f64) -> Self {
        Self {
            kind: ThrusterKind::Rocket,
            max_thrust,
            specific_impulse: 0.0,
            sea_level_specific_impulse: 0.0,
        }
    }

    /// Refuses the first setting that is out of range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        let impulse = Limits::between(1e-3, 3e7).or_zero();
        Limits::between(0.0, 1e15).check("max_thrust", self.max_thrust)?;
        impulse.check("specific_impulse", self.specific_impulse)?;
        impulse.check("sea_level_specific_impulse", self.sea_level_specific_impulse).map(drop)
    }

    /// Whether the air changes its thrust.
    pub fn feels_air(&self) -> bool {
        self.kind == ThrusterKind::Jet || self.loss_at_sea_level() > 0.0
    }

    /// Its thrust at full throttle.
    #[inline]
    pub fn thrust_in(&self, air: Air) -> f64 {
        self.max_thrust
            * match self.kind {
                ThrusterKind::Jet => air.jet_share(),
                _ => (1.0 - self.loss_at_sea_level() * air.pressure).max(0.0),
            }
    }

    /// The fuel that it burns at full throttle, in kg/s.
    #[inline]
    pub fn flow_in(&self, air: Air) -> f64 {
        if self.specific_impulse == 0.0 {
            return 0.0;
        }
        let thrust =
            if self.kind == ThrusterKind::Jet { self.thrust_in(air) } else { self.max_thrust };
        thrust / (self.specific_impulse * STANDARD_GRAVITY)
    }

    /// Its force in any air. The length of `direction` is a factor, such as the throttle.
    pub fn push(&self, direction: DVec3) -> Push {
        let force = direction * self.max_thrust;
        match self.kind {
            ThrusterKind::Jet => Push { of_jets: force, ..Push::default() },
            _ => Push {
                in_vacuum: force,
                lost_at_sea_level: force * self.loss_at_sea_level(),
                ..Push::default()
            },
        }
    }

    #[inline]
    fn loss_at_sea_level(&self) -> f64 {
        let (low, high) = (self.sea_level_specific_impulse, self.specific_impulse);
        if low > 0.0 && high > low { 1.0 - low / high } else { 0.0 }
    }
}

/// The force of some thrusters, in whatever air they may be. Pushes add.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Push {
    in_vacuum: DVec3,
    lost_at_sea_level: DVec3,
    of_jets: DVec3,
}

impl Push {
    /// The force in this `air`.
    pub fn force_in(&self, air: Air) -> DVec3 {
        let of_rockets = self.in_vacuum - self.lost_at_sea_level * air.pressure;
        let of_jets = if air.density > 0.0 { self.of_jets * air.jet_share() } else { DVec3::ZERO };
        of_rockets * f64::from(of_rockets.dot(self.in_vacuum) > 0.0) + of_jets
    }
}

impl Add for Push {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            in_vacuum: self.in_vacuum + other.in_vacuum,
            lost_at_sea_level: self.lost_at_sea_level + other.lost_at_sea_level,
            of_jets: self.of_jets + other.of_jets,
        }
    }
}
