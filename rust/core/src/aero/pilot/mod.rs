//! From a stick to the control surfaces, or to a shift of weight.

mod assist;
mod lean;
mod mixer;

use glam::{DMat3, DVec3};
pub use lean::LeanController;
use mixer::Mixer;

use super::craft::{Load, Surroundings};
use super::{MountedWing, SIZE, Twist};
use crate::{Limits, OutOfRange};

/// The seconds in which a hanging pilot gets most of the way across.
const SWING_TIME: f64 = 0.2;
/// A sail warps toward the weight, as by this much aileron. Without that it would barely roll.
const BILLOW: f64 = 0.4;

/// What the stick moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Steering {
    /// Flaps and ailerons, each by where it sits.
    Surfaces,
    /// The weight of a pilot who hangs below the wing.
    Weight,
}

/// The settings and inputs of a pilot, unchecked.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PilotSettings {
    /// From −1 to 1; positive is nose up.
    pub pitch: f64,
    /// From −1 to 1; positive is to the right.
    pub roll: f64,
    /// From −1 to 1; positive is to the right.
    pub yaw: f64,
    /// What the stick moves.
    pub steering: Steering,
    /// The share of the body's mass that hangs and swings.
    pub weight_share: f64,
    /// How far that weight moves at full stick.
    pub weight_travel: f64,
    /// Whether it rolls and pitches toward [`Self::assist_direction`] by itself.
    pub assist_enabled: bool,
    /// Global, and of any length. With zero, it holds the direction of flight.
    pub assist_direction: DVec3,
    /// Where the top of the craft should point. With zero, it banks as each turn needs.
    pub assist_up: DVec3,
    /// Multiplies how briskly it turns.
    pub assist_response: f64,
}

impl PilotSettings {
    /// Hands off, in a world that has this many units to the metre.
    pub fn new(units_per_meter: f64) -> Self {
        Self {
            pitch: 0.0,
            roll: 0.0,
            yaw: 0.0,
            steering: Steering::Surfaces,
            weight_share: 0.7,
            weight_travel: 0.4 * units_per_meter,
            assist_enabled: false,
            assist_direction: DVec3::ZERO,
            assist_up: DVec3::ZERO,
            assist_response: 1.0,
        }
    }

    /// Refuses the first setting that is out of range. A stick past its stops is only held to them.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        for (name, value) in [("pitch", self.pitch), ("roll", self.roll), ("yaw", self.yaw)] {
            if !value.is_finite() {
                Limits::between(-1.0, 1.0).check(name, value)?;
            }
        }
        Limits::between(0.0, 1.0).check("weight_share", self.weight_share)?;
        SIZE.or_zero().check("weight_travel", self.weight_travel)?;
        Limits::COORDINATE.check_each("assist_direction", self.assist_direction)?;
        Limits::COORDINATE.check_each("assist_up", self.assist_up)?;
        Limits::between(0.1, 5.0).check("assist_response", self.assist_response).map(drop)
    }

    /// The hand's input, mixed with the assist's: the further the hand moves, the more it counts.
    fn stick(&self, assist: DVec3) -> DVec3 {
        let hand = DVec3::new(self.pitch, self.roll, self.yaw).clamp(DVec3::NEG_ONE, DVec3::ONE);
        if self.assist_enabled { hand + assist * (1.0 - hand.abs()) } else { hand }
    }
}

/// Works a craft's controls. Vectors of stick inputs hold pitch, roll and yaw.
#[derive(Clone, Debug)]
pub struct Pilot {
    settings: PilotSettings,
    /// Its right, up and back, in the body's axes.
    axes: DMat3,
    mixer: Mixer,
    /// Where the assist holds the stick.
    assist: DVec3,
    /// The hanging weight's place, as a stick input.
    swing: DVec3,
}

impl Pilot {
    /// The columns of the rotation `axes` are its right, up and back, in the body's axes.
    pub fn new(settings: PilotSettings, axes: DMat3) -> Self {
        Self { settings, axes, mixer: Mixer::default(), assist: DVec3::ZERO, swing: DVec3::ZERO }
    }

    /// Turns it to face another way. The craft then needs a refit.
    pub fn set_axes(&mut self, axes: DMat3) {
        self.axes = axes;
    }

    /// Takes new valid `settings`, and moves the controls of its craft's `wings` at once.
    pub fn set(&mut self, settings: PilotSettings, wings: &mut [MountedWing]) {
        self.settings = settings;
        self.work(wings);
    }

    /// The pitch, roll and yaw that it flies, with what the assist adds.
    pub fn stick(&self) -> DVec3 {
        self.settings.stick(self.assist)
    }

    /// How far the hanging weight has swung, in its own axes.
    pub fn weight_offset(&self) -> DVec3 {
        DVec3::new(self.swing.y, 0.0, self.swing.x) * self.settings.weight_travel
    }

    pub(super) fn connect(&mut self, wings: &mut [MountedWing], centre: DVec3) {
        self.mixer.connect(wings, centre, &self.axes);
        self.work(wings);
    }

    /// Lets the hanging weight swing for one step, and adds what that does to the `load`.
    pub(super) fn swing(&mut self, at: &Surroundings, load: &mut Load) {
        let by_weight = self.settings.steering == Steering::Weight;
        let mut target = if by_weight { self.stick() } else { DVec3::ZERO };
        if at.weather.is_2d() {
            target.y = 0.0;
        }
        self.swing = self.swing.lerp(target, (at.step / SWING_TIME).min(1.0));
        // The centre of mass moves with the weight, and so the forces have new arms.
        let shift = self.axes * self.weight_offset() * self.settings.weight_share;
        load.flow.torque -= shift.cross(load.flow.force);
    }

    /// Answers the `change` of motion that this step brings. What it moves acts from the next.
    pub(super) fn react(
        &mut self,
        wings: &mut [MountedWing],
        at: &Surroundings,
        load: &Load,
        change: Twist,
    ) {
        let is_assisted = self.settings.assist_enabled;
        self.assist = if is_assisted {
            self.assisted(wings, at, load, change * at.step.recip())
        } else {
            DVec3::ZERO
        };
        if is_assisted || self.settings.steering == Steering::Weight {
            self.work(wings);
        }
    }

    fn work(&self, wings: &mut [MountedWing]) {
        let by_surfaces = self.settings.steering == Steering::Surfaces;
        self.mixer
            .work(wings, if by_surfaces { self.stick() } else { DVec3::Y * self.swing.y * BILLOW });
    }
}

/// A torque or spin in a pilot's axes, as pitch, roll and yaw.
fn as_stick(turn: DVec3) -> DVec3 {
    DVec3::new(turn.x, -turn.z, -turn.y)
}
