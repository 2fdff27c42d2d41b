//! `CozyPropeller2D` and `CozyPropeller3D`.

use std::sync::Arc;

use cozy_physics_core::aero::{DENSITY, SEA_LEVEL_DENSITY, SPEED};
use cozy_physics_core::propulsion::{Propeller, PropellerShape};
use cozy_physics_core::{Limits, OutOfRange};
use cozy_physics_sim::propulsion::{MountedPropeller, PropellerSettings, RPM};
use glam::DVec2;
use godot::prelude::*;

use crate::engine::{Dimension, report, threads};
use crate::nodes::class::*;
use crate::systems::propulsion::{PoweredPart, PropellerNodeSettings};
use crate::world::World;

const TURNS: Limits = Limits::between(-1e7, 1e7);

/// A propeller, a rotor or a boat's screw, with its motor. It pushes its ship along its own {+X|−Z}.
///
/// Put it under a `RigidBody{N}D`, and give it its size. Its thrust and its torque follow from that,
/// in air or in water. It twists its ship against its own turning, windmills when its throttle is 0,
/// and blows on the wings behind it. No body has to spin.
#[class(settings = PropellerNodeSettings)]
pub struct CozyPropeller<D: Dimension> {
    /// Off, its motor gives no power, and an autopilot does without it.
    #[export]
    #[setting(propeller.enabled)]
    enabled: bool,

    /// The share of `max_rpm` that its motor tries to hold. Below 0 it runs backward, and at 0 it lets go.
    #[export(range = (-1.0, 1.0, 0.01))]
    #[accessors(get, set)]
    throttle: f64,

    /// How fast it turns now. Set it for a craft that starts in the air.
    #[export(range = (0.0, 10000.0, 1.0, or_less, or_greater, suffix = "rpm"))]
    #[accessors(get, set)]
    rpm: f64,

    #[export_group(name = "Blades")]
    /// The distance from tip to tip.
    #[export(range = (0.01, dim!(1500.0, 15.0), 0.001, or_greater, suffix = "{length}"))]
    #[setting(propeller.shape.diameter)]
    diameter: f64,

    /// The number of blades.
    #[export(range = (1.0, 8.0, 1.0, or_greater))]
    #[setting(propeller.shape.blades)]
    blades: i64,

    /// The width of a blade at three quarters of the radius.
    #[export(range = (0.001, dim!(100.0, 1.0), 0.001, or_greater, suffix = "{length}"))]
    #[setting(propeller.shape.blade_chord)]
    blade_chord: f64,

    /// How far it would advance in one turn. A helicopter's rotor has 0, and lifts by `collective`.
    #[export(range = (0.0, dim!(500.0, 5.0), 0.001, or_greater, suffix = "{length}"))]
    #[setting(propeller.shape.pitch)]
    pitch: f64,

    /// Makes it turn anticlockwise as seen from behind, and so twist its ship the other way.
    #[export]
    #[setting(propeller.reversed)]
    reversed: bool,

    /// Whether it lifts more within two diameters of the ground. That costs a ray.
    #[export]
    #[setting(propeller.ground_effect)]
    ground_effect: bool,

    #[export_group(name = "Motor")]
    /// The motor's power at `max_rpm`. It has the same torque at any lower speed.
    #[export(range = (0.0, 500000.0, 0.1, or_greater, suffix = "W"))]
    #[setting(propeller.max_power)]
    max_power: f64,

    /// The speed at full throttle, if the motor has the power for it.
    #[export(range = (1.0, 20000.0, 1.0, or_greater, suffix = "rpm"))]
    #[setting(propeller.max_rpm)]
    max_rpm: f64,

    /// How much fuel its motor burns for the work that it does: about 0.3 for a piston engine. A
    /// motor that burns fuel also weakens in thin air. With 0, it needs no fuel.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "kg/kWh"))]
    #[setting(propeller.fuel_consumption)]
    fuel_consumption: f64,

    #[export_group(name = "Rotor Controls")]
    /// An angle that is added to every blade.
    #[export(range = (-30.0, 30.0, 0.1, or_less, or_greater, radians_as_degrees))]
    #[setting(propeller.collective)]
    collective: f64,

    /// {The radians by which its thrust tilts toward its own −Y.|The radians by which its thrust tilts
    /// toward its own +X and +Y.}
    #[export]
    #[accessors(get, set)]
    cyclic: dim!(f64, Vector2),

    /// How far an autopilot may move the collective. With 0, it works the throttle instead.
    #[export(range = (0.0, 30.0, 0.1, radians_as_degrees))]
    #[setting(propeller.collective_range)]
    collective_range: f64,

    /// How far an autopilot may tilt the thrust.
    #[export(range = (0.0, 20.0, 0.1, radians_as_degrees))]
    #[setting(propeller.cyclic_range)]
    cyclic_range: f64,

    #[export_group(name = "Picture")]
    /// Draws plain blades that turn.
    #[export]
    draw_self: bool,

    /// The colour of those blades.
    #[export]
    color: Color,

    /// Emitted when its motor runs out of fuel or of air.
    #[signal]
    flamed_out: fn(),

    /// The blades that were last built, and the shape in the world's units that they are for.
    built: Locked<Option<(PropellerShape, Arc<Propeller>)>>,
}

#[methods]
impl<D: Dimension> CozyPropeller<D> {
    /// A wind tunnel: what it would do at this `rpm` and its present `collective`, while it moves
    /// along its axis at `speed`, in {length}/s, through a fluid of `density`, in kg/m³.
    ///
    /// Returns a dictionary, which is empty after an error.
    ///
    /// - `thrust`: its push along the axis, in newtons.
    /// - `power`: what it takes to keep it turning, in watts.
    /// - `torque`: what it takes at the shaft, in newton metres.
    #[func]
    fn sample(
        &self,
        speed: f64,
        rpm: f64,
        #[opt(default = SEA_LEVEL_DENSITY)] density: f64,
    ) -> VarDictionary {
        let sample = || {
            let (speed, spin) = (
                SPEED.check("speed", speed)? / D::units_per_meter(),
                TURNS.check("rpm", rpm)? * RPM,
            );
            let load = self.propeller()?.sample(
                speed,
                spin,
                self.read(|it| it.propeller.collective),
                DENSITY.check("density", density)?,
            );
            Ok::<_, OutOfRange>(
                vdict! { "thrust" => load.thrust, "power" => load.torque * spin, "torque" => load.torque },
            )
        };
        if !self.read(|it| it.is_sampled) && threads::may_change(self.id()) {
            self.edit(|it| it.is_sampled = true);
        }
        report::or_error(self.id(), sample().map_err(|it| format!("sample: {it}")))
            .unwrap_or_default()
    }

    /// Its thrust in the last step, in newtons.
    #[func]
    #[borrowed]
    fn get_thrust(&self) -> f64 {
        self.reading(|it| it.rotor.thrust()).unwrap_or_default()
    }

    /// The power that its motor gave in the last step, in watts.
    #[func]
    #[borrowed]
    fn get_power(&self) -> f64 {
        self.reading(|it| it.rotor.torque() * it.rotor.spin * f64::from(it.is_driven()))
            .unwrap_or_default()
    }

    fn get_throttle(&self) -> f64 {
        self.read_back();
        self.read(|it| it.propeller.throttle)
    }

    fn set_throttle(&self, throttle: f64) {
        self.edit(|it| it.propeller.throttle = throttle);
    }

    fn get_rpm(&self) -> f64 {
        self.read_back();
        self.read(|it| it.rpm)
    }

    fn set_rpm(&self, rpm: f64) {
        self.edit(|it| it.rpm = rpm);
    }

    fn get_cyclic(&self) -> dim!(f64, Vector2) {
        let cyclic = self.read(|it| it.propeller.cyclic);
        dim!(cyclic.y, Vector2::new(cyclic.x as real, cyclic.y as real))
    }

    fn set_cyclic(&self, cyclic: dim!(f64, Vector2)) {
        let cyclic =
            dim!(DVec2::new(0.0, cyclic), DVec2::new(cyclic.x.as_f64(), cyclic.y.as_f64()));
        self.edit(|it| it.propeller.cyclic = cyclic);
    }
}

impl<D: Dimension> CozyPropeller<D> {
    fn reading<R>(&self, read: impl FnOnce(&MountedPropeller<InstanceId>) -> R) -> Option<R> {
        self.with_world(|world| world.propulsion().propeller(self.id()).map(|it| read(it)))?
    }

    fn propeller(&self) -> Result<Arc<Propeller>, OutOfRange> {
        let settings = self.read(|it| it.propeller);
        if let Some((_, known)) = self.built.get().filter(|(shape, _)| *shape == settings.shape) {
            return Ok(known);
        }
        let propeller = Arc::new(settings.propeller(D::units_per_meter())?);
        self.built.replace(Some((settings.shape, Arc::clone(&propeller))));
        Ok(propeller)
    }
}

impl<D: Dimension> NodeKind<D> for CozyPropeller<D> {
    super::part_hooks!();

    /// That of a drone, which lifts twice the weight of a new rigid body.
    fn defaults() -> PropellerNodeSettings {
        let metre = default_units_per_meter::<D>();
        let propeller = PropellerSettings {
            shape: PropellerShape::new(0.3 * metre, 2, 0.025 * metre, 0.15 * metre),
            enabled: true,
            throttle: 0.0,
            max_power: 400.0,
            max_rpm: 8000.0,
            fuel_consumption: 0.0,
            reversed: false,
            collective: 0.0,
            cyclic: DVec2::ZERO,
            collective_range: 0.0,
            cyclic_range: 0.0,
            ground_effect: true,
        };
        PropellerNodeSettings {
            propeller,
            rpm: 0.0,
            draw_self: true,
            color: Color::from_rgb(0.75, 0.75, 0.75),
            is_sampled: false,
        }
    }

    fn validate(settings: &PropellerNodeSettings) -> Result<(), OutOfRange> {
        TURNS.check("rpm", settings.rpm)?;
        check_color("color", settings.color)?;
        settings.propeller.validate()
    }

    fn update(&self, world: &mut World<D>) {
        if let Some(blades) = report::or_error(self.id(), self.propeller()) {
            world.put_powered_part(self.handle(), PoweredPart::Propeller(self.settings(), blades));
        }
    }

    fn read_back(&self) {
        let live =
            self.reading(|it| (it.rpm().clamp(-TURNS.max(), TURNS.max()), it.settings().throttle));
        live.inspect(|&live| self.store(|it| (it.rpm, it.propeller.throttle) = live));
    }

    fn on_event(&self, event: NodeEvent) {
        super::follow_move(self, event);
    }

    fn is_unused(&self, settings: &PropellerNodeSettings, property: &str) -> bool {
        property == "color" && !settings.draw_self
    }
}
