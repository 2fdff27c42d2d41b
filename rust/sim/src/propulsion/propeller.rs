//! A propeller on a ship, in the world's units.

use std::f64::consts::TAU;
use std::sync::Arc;

use cozy_physics_core::aero::{RigidBody, Wrench};
use cozy_physics_core::propulsion::{
    Air, Motor, Propeller, PropellerLoad, PropellerShape, Rotor, RotorFlow, Slipstream,
};
use cozy_physics_core::{Limits, OutOfRange};
use glam::{DVec2, DVec3};

use super::fuel::{Consumer, Flame};
use super::tank::Inlet;
use super::{Conditions, Mount, Ship, Tank};

/// Radians a second in one turn a minute.
pub const RPM: f64 = TAU / 60.0;

const JOULES_PER_KILOWATT_HOUR: f64 = 3.6e6;

/// The time constant with which the autopilot's model of a propeller learns from the real one.
const LEARNING_TIME: f64 = 0.15;

/// The settings of a propeller, unchecked. Its lengths are in the world's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PropellerSettings {
    /// Its form.
    pub shape: PropellerShape,
    /// Off, its motor gives nothing.
    pub enabled: bool,
    /// The share of `max_rpm` that its motor tries to hold, from −1 to 1.
    pub throttle: f64,
    /// In watts, at `max_rpm`.
    pub max_power: f64,
    /// Its speed at full throttle.
    pub max_rpm: f64,
    /// In kilograms for each kilowatt hour. With 0, it burns nothing and needs no air.
    pub fuel_consumption: f64,
    /// Whether it turns the other way.
    pub reversed: bool,
    /// The angle that is added to every blade.
    pub collective: f64,
    /// The tilt of its thrust toward its right and its up.
    pub cyclic: DVec2,
    /// How far an autopilot may move the collective.
    pub collective_range: f64,
    /// How far an autopilot may move the cyclic.
    pub cyclic_range: f64,
    /// Whether it lifts more near the ground.
    pub ground_effect: bool,
}

impl PropellerSettings {
    /// Refuses the first setting that is out of range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        let (angle, size) = (Limits::between(-1.6, 1.6), Limits::between(1e-3, 1e6));
        size.check("diameter", self.shape.diameter)?;
        Limits::between(1e-4, 1e6).check("blade_chord", self.shape.blade_chord)?;
        size.or_zero().check("pitch", self.shape.pitch)?;
        self.shape.validate()?;
        if !self.throttle.is_finite() {
            Limits::between(-1.0, 1.0).check("throttle", self.throttle)?;
        }
        Limits::between(0.0, 1e12).check("max_power", self.max_power)?;
        Limits::between(1e-3, 1e6).check("max_rpm", self.max_rpm)?;
        Limits::between(0.0, 1e6).check("fuel_consumption", self.fuel_consumption)?;
        angle.check("collective", self.collective)?;
        angle.check_each("cyclic", self.cyclic.extend(0.0))?;
        Limits::between(0.0, 1.6).check("collective_range", self.collective_range)?;
        Limits::between(0.0, 0.5).check("cyclic_range", self.cyclic_range).map(drop)
    }

    /// Its blades, in metres.
    pub fn propeller(&self, units_per_meter: f64) -> Result<Propeller, OutOfRange> {
        let PropellerShape { diameter, blades, blade_chord, pitch, .. } = self.shape;
        Propeller::new(PropellerShape::new(
            diameter / units_per_meter,
            blades,
            blade_chord / units_per_meter,
            pitch / units_per_meter,
        ))
    }

    fn max_spin(&self) -> f64 {
        self.max_rpm * RPM
    }
}

/// How a propeller's thrust and torque follow the one control that an autopilot has of them: the
/// collective over its range if it has one, and otherwise the square of the throttle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Authority {
    /// The newtons and the newton metres for each unit of the control.
    pub slope: DVec2,
    /// The thrust and the torque with the control at zero.
    pub offset: DVec2,
    pub low: f64,
    pub high: f64,
    /// The seconds that the thrust takes to follow.
    pub lag: f64,
}

/// A propeller on a ship.
#[derive(Clone, Debug)]
pub struct MountedPropeller<Id> {
    /// Its node.
    pub id: Id,
    /// Where it is.
    pub mount: Mount,
    /// Its speed and inflow.
    pub rotor: Rotor,
    pub(crate) settings: PropellerSettings,
    blades: Arc<Propeller>,
    /// Its loads at rest and at full speed, in a density of 1: with its own collective, and with
    /// the autopilot's greatest.
    standing: [PropellerLoad; 2],
    /// What the autopilot asks of its control, and adds to its cyclic.
    pub(crate) command: Option<f64>,
    pub(crate) added_cyclic: DVec2,
    /// What its control came to in the last step.
    pub(crate) last_control: f64,
    /// The throttle of the game and of a glider's pilot.
    pub(crate) own_throttle: f64,
    offset: DVec2,
    /// The density where it is, and the shown velocity of its hub through that.
    density: f64,
    velocity: DVec3,
    max_torque: f64,
    pub(super) flow: f64,
    pub(super) flame: Flame,
}

impl<Id: Copy + PartialEq> MountedPropeller<Id> {
    /// For valid `settings`, and the `blades` that they give.
    pub fn new(id: Id, mount: Mount, settings: PropellerSettings, blades: Arc<Propeller>) -> Self {
        let (rotor, command, added_cyclic, own_throttle, offset) = Default::default();
        let (density, velocity, max_torque, flow, flame) = Default::default();
        let standing = standing_loads(&blades, &settings);
        Self {
            id,
            mount,
            rotor,
            settings,
            blades,
            standing,
            command,
            added_cyclic,
            last_control: 0.0,
            own_throttle,
            offset,
            density,
            velocity,
            max_torque,
            flow,
            flame,
        }
    }

    /// Takes new valid `settings`, and the `blades` that they give.
    pub fn set(&mut self, settings: PropellerSettings, blades: Arc<Propeller>) {
        // A collective may be set on every tick, and matters only to an autopilot.
        let rest = |it: &PropellerSettings| {
            (it.max_rpm, it.collective_range, it.collective * f64::from(self.command.is_some()))
        };
        if !Arc::ptr_eq(&blades, &self.blades)
            || rest(&settings) != rest(&self.settings)
            || self.standing[0].thrust == 0.0
        {
            self.standing = standing_loads(&blades, &settings);
        }
        (self.settings, self.blades) = (settings, blades);
    }

    /// Its settings, as last set.
    pub fn settings(&self) -> &PropellerSettings {
        &self.settings
    }

    /// Its speed in turns a minute.
    pub fn rpm(&self) -> f64 {
        self.rotor.spin / RPM
    }

    /// Sets its speed in turns a minute.
    pub fn set_rpm(&mut self, rpm: f64) {
        self.rotor.spin = rpm * RPM;
    }

    /// Takes a saved `throttle`, and a saved `spin` in radians a second.
    pub fn restore(&mut self, throttle: f64, spin: f64) {
        (self.settings.throttle, self.rotor.spin) = (throttle, spin);
    }

    /// Whether its motor drives it.
    pub fn is_driven(&self) -> bool {
        self.max_torque > 0.0 && (self.own_throttle != 0.0 || self.command.is_some())
    }

    /// The stream behind it in shown coordinates, on a ship with this `body`.
    pub fn slipstream(&self, body: &RigidBody, units_per_meter: f64) -> Slipstream {
        let inflow = body.axes * self.mount.axes.z_axis * (self.rotor.inflow() * units_per_meter);
        Slipstream {
            hub: body.to_global(self.mount.position),
            radius: self.settings.shape.diameter / 2.0,
            wind: -self.velocity,
            inflow,
        }
    }

    pub(super) fn burns_fuel(&self) -> bool {
        self.settings.fuel_consumption > 0.0
    }

    pub(crate) fn has_collective(&self) -> bool {
        self.settings.collective_range > 0.0
    }

    /// The distance ahead of its hub at which its cyclic seems to push, in the world's units.
    pub(crate) fn hub_lever(&self, units_per_meter: f64) -> f64 {
        Rotor::hub_lever(&self.blades) * units_per_meter
    }

    #[inline]
    pub(super) fn measure(
        &mut self,
        Ship { body, local_wind, .. }: &Ship<Id>,
        air: Air,
        pilot_throttle: f64,
        tanks: &[Tank<Id>],
        cx: &Conditions,
    ) {
        let (settings, arm) = (&self.settings, body.axes * (self.mount.position - body.centre));
        let (density, flow) = cx.fluids.medium_at(
            body.to_global(self.mount.position),
            settings.shape.diameter / 2.0,
            cx.lag,
        );
        (self.density, self.velocity) =
            (density, body.motion.linear + body.motion.angular.cross(arm) - flow - *local_wind);
        let own = settings.throttle.clamp(-1.0, 1.0);
        self.own_throttle = if pilot_throttle > own.abs() { pilot_throttle } else { own };
        // Gagg and Ferrar's law for a piston engine.
        let breath = if self.burns_fuel() {
            (1.132 * air.density - 0.132).clamp(0.0, 1.0)
                * f64::from(self.inlet(tanks).has_fuel(tanks))
        } else {
            1.0
        };
        self.max_torque =
            settings.max_power / settings.max_spin() * breath * f64::from(settings.enabled);
        self.flame.update(
            settings.enabled && (self.own_throttle != 0.0 || self.flow > 0.0),
            breath > 0.0,
        );
    }

    /// What the autopilot can do with it now, or else once it is `at_full_speed`.
    pub(crate) fn authority(&self, at_full_speed: bool) -> Option<Authority> {
        let [own, most] = self.standing.map(|it| DVec2::new(it.thrust, it.torque) * self.density);
        let offset = if at_full_speed { DVec2::ZERO } else { self.offset };
        let authority = if self.has_collective() {
            let speed = if at_full_speed {
                1.0
            } else {
                (self.rotor.spin / self.settings.max_spin()).abs()
            };
            let side = if self.command.is_some_and(|it| it < 0.0) { -1.0 } else { 1.0 };
            // The collective is eased while the motor cannot keep the speed up.
            let high = (self.max_torque / most.y).powf(2.0 / 3.0).min(1.0)
                * ((speed - 0.8) / 0.15).clamp(0.0, 1.0);
            Authority {
                slope: (most - own) * DVec2::new(1.0, side) * (speed * speed),
                offset,
                low: -high,
                high,
                lag: 0.04,
            }
        } else {
            let lag =
                Rotor::spin_up_time(&self.blades, 0.1 * self.settings.max_spin(), self.max_torque);
            Authority {
                slope: own,
                offset,
                low: 0.0,
                high: (self.max_torque / own.y).min(1.0),
                lag,
            }
        };
        (self.max_torque > 0.0 && self.density > 0.0 && authority.slope.x >= 0.0 && most.x > 0.0)
            .then_some(authority)
    }

    /// Gives the force and the torque at its hub, in the ship's axes. It moves this much `mass`.
    #[inline]
    pub(super) fn step(
        &mut self,
        body: &RigidBody,
        mass: f64,
        ground: Option<[DVec3; 2]>,
        cx: &Conditions,
    ) -> Wrench {
        let (settings, units, axes) =
            (&self.settings, cx.fluids.units_per_meter(), body.axes * self.mount.axes);
        let (throttle, collective) = match self.command {
            Some(command) if self.has_collective() => (1.0, command * settings.collective_range),
            Some(command) => (command.max(1e-4).sqrt(), 0.0),
            None => (self.own_throttle, 0.0),
        };
        let friction = 0.1
            * (self.standing[0].torque * self.density.max(1.0))
                .min(settings.max_power / settings.max_spin());
        let spin = throttle * settings.max_spin() * f64::from(self.max_torque > 0.0);
        let mut flow = RotorFlow::default();
        (flow.velocity, flow.turn_rate) = (
            axes.mul_transpose_vec3(self.velocity) / units,
            axes.mul_transpose_vec3(body.motion.angular),
        );
        (flow.density, flow.is_reversed) = (self.density, settings.reversed);
        (flow.collective, flow.cyclic) =
            (settings.collective + collective, (settings.cyclic + self.added_cyclic).extend(0.0));
        flow.ground_distance = ground.filter(|_| settings.ground_effect).and_then(|[point, up]| {
            let (height, facing) =
                ((body.to_global(self.mount.position) - point).dot(up), -axes.z_axis.dot(up));
            (facing > 0.3).then_some(height / facing / units)
        });

        self.last_control = if self.has_collective() {
            self.command.unwrap_or_default()
        } else {
            (self.rotor.spin / settings.max_spin()).powi(2)
        };
        let modelled =
            self.command.and_then(|_| self.authority(false)).map(|it| it.slope * self.last_control);
        let tip_speed = self.rotor.spin.abs() * self.blades.shape().diameter / 2.0;
        let wrench = self.rotor.step(
            &self.blades,
            Motor { spin, max_torque: self.max_torque, friction },
            &flow,
            cx.step,
        );
        let missed = modelled
            .map_or(DVec2::ZERO, |it| DVec2::new(self.rotor.thrust(), self.rotor.torque()) - it);
        self.offset = self.offset.lerp(missed, (cx.step / LEARNING_TIME).min(1.0));
        self.flow = (self.rotor.torque() * self.rotor.spin).max(0.0)
            * f64::from(spin != 0.0)
            * settings.fuel_consumption
            / JOULES_PER_KILOWATT_HOUR;

        // On a body that is far too light for it, one step must not outrun the flow that gives the force.
        let most = mass * (flow.velocity.length() + 0.3 * tip_speed) / cx.step;
        let share = (most / (wrench.force.length() + 1e-100)).min(1.0);
        Wrench {
            force: self.mount.axes * wrench.force * (share * units),
            torque: self.mount.axes * wrench.torque * (share * units * units),
        }
    }

    pub(super) fn consumer(&self, tanks: &[Tank<Id>]) -> Option<Consumer<'_, Id>> {
        (self.flow > 0.0).then(|| Consumer {
            inlet: self.inlet(tanks),
            flow: self.flow,
            curve: None,
        })
    }

    fn inlet(&self, tanks: &[Tank<Id>]) -> Inlet<Id> {
        Inlet::of(self.id, self.mount.ship, false, tanks)
    }
}

fn standing_loads(blades: &Propeller, settings: &PropellerSettings) -> [PropellerLoad; 2] {
    [0.0, settings.collective_range]
        .map(|added| blades.sample(0.0, settings.max_spin(), settings.collective + added, 1.0))
}
