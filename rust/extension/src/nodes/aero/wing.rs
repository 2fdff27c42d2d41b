//! `GliderWing2D` and `GliderWing3D`.

use cozy_physics_core::aero::{Controls, DENSITY, Planform, SPEED, Twist, WingReading, WingShape};
use cozy_physics_core::{Limits, OutOfRange};
use godot::prelude::*;

use super::airfoil::{AirfoilResource, GliderAirfoil};
use super::{CHARACTER_MASS, clamp_force};
use crate::engine::{Dimension, report, threads};
use crate::nodes::class::*;
use crate::systems::aero::{PartSettings, WingCache, WingSettings};
use crate::world::World;

/// One whole wing, tail or fin, from tip to tip. It lifts, drags and stalls by its geometry alone.
///
/// Put it under a `RigidBody{N}D` or a `CharacterBody{N}D`. Its origin is at the quarter chord of
/// its root. Forward is {+X and up is −Y, and the span runs into the screen.|−Z and the span lies
/// along X; for a fin, roll it by 90°.} It may be moved, turned, scaled or given to another body in
/// flight. Its own motion is airspeed, so it can flap. It also works under water.
#[class(settings = WingSettings)]
pub struct GliderWing<D: Dimension> {
    /// Switches its forces and its picture on and off, as for a glider that the hero opens.
    #[export]
    enabled: bool,

    /// The length from tip to tip.
    #[export(range = (0.01, dim!(3000.0, 30.0), 0.01, or_greater, suffix = "{length}"))]
    #[setting(shape.span)]
    span: f64,

    /// The length from the leading edge to the trailing edge, at the root.
    #[export(range = (0.01, dim!(500.0, 5.0), 0.01, or_greater, suffix = "{length}"))]
    #[setting(shape.chord)]
    chord: f64,

    /// Its outline from above. One of the `PLANFORM_` constants.
    #[export(enum = (Elliptical, Tapered, Delta))]
    #[setting(shape.planform)]
    planform: i64,

    /// The chord at the tip over that at the root. 1 is a rectangle.
    #[export(range = (0.0, 1.0, 0.01, or_greater))]
    #[setting(shape.taper)]
    taper: f64,

    /// The backward angle of the quarter-chord line. A delta's follows from its span and chord.
    #[export(range = (-80.0, 80.0, 0.1, radians_as_degrees))]
    #[setting(shape.sweep)]
    sweep: f64,

    /// {Has no effect in a side view. It is here so that one script can serve 2D and 3D.|The angle
    /// by which each half is raised. A few degrees make a craft level its own wings.}
    #[only(D3, export(range = (-90.0, 90.0, 0.1, radians_as_degrees)))]
    #[setting(shape.dihedral)]
    dihedral: f64,

    /// How far the tips are turned nose up. A few degrees down make the root stall first, and
    /// steady a swept wing that has no tail.
    #[export(range = (-45.0, 45.0, 0.1, radians_as_degrees))]
    #[setting(shape.twist)]
    twist: f64,

    #[export_group(name = "Section")]
    /// Its section, which is corrected for the finite span. Null is a thin symmetric one.
    #[export]
    #[accessors(get, set)]
    airfoil: Option<Gd<GliderAirfoil>>,

    /// Arches the section by this share of the chord, which lifts even at no angle of attack, and
    /// pitches the nose down. Real wings have up to 0.06.
    #[export(range = (-0.15, 0.15, 0.001))]
    #[setting(shape.camber)]
    camber: f64,

    /// The drag coefficient with no lift. An airfoil that has a polar gives its own.
    #[export(range = (0.0, 0.1, 0.0001, or_greater))]
    #[setting(shape.zero_lift_drag)]
    zero_lift_drag: f64,

    /// An ideal wing's induced drag over this one's: about 0.9 for a real wing. With 0, it follows
    /// from the planform.
    #[export(range = (0.0, 1.0, 0.01, or_greater))]
    #[setting(shape.span_efficiency)]
    span_efficiency: f64,

    #[export_group(name = "Controls")]
    /// The share of the chord that bends as flap and aileron.
    #[export(range = (0.0, 1.0, 0.01))]
    #[setting(shape.flap_chord)]
    flap_chord: f64,

    /// Bends the whole trailing edge. Positive adds lift. A pilot adds its input to this, so it
    /// also serves as trim.
    #[export(range = (-90.0, 90.0, 0.1, radians_as_degrees))]
    #[setting(controls.flap)]
    flap: f64,

    /// {Has no effect in a side view. It is here so that one script can serve 2D and 3D.|Bends the
    /// outer half of each side, in opposite ways. Positive rolls right. A pilot adds its input to
    /// this.}
    #[only(D3, export(range = (-90.0, 90.0, 0.1, radians_as_degrees)))]
    #[setting(controls.aileron)]
    aileron: f64,

    /// How far a `GliderPilot{N}D` bends it at full stick. With 0, the pilot leaves it alone.
    #[export(range = (0.0, 90.0, 0.1, radians_as_degrees))]
    control_travel: f64,

    #[export_group(name = "Effects")]
    /// Gives it a delta's sharp leading edge, in place of any airfoil: more lift and drag at high
    /// angles, and no stall until 32°.
    #[export]
    #[setting(shape.vortex_lift)]
    vortex_lift: bool,

    /// Gives it more lift and less drag within one span of static ground or the sea. It casts a ray
    /// on each tick.
    #[export]
    ground_effect: bool,

    /// Lets the other wings of its body change its lift and drag, as in a biplane, a tandem or a wing
    /// with end plates. It includes their downwash, so `downwash_from` then has no effect.
    #[export]
    biplane_effects: bool,

    /// A wing ahead, whose wake pushes the air down at this one.
    #[export]
    downwash_from: Option<Instance<GliderWing<D>>>,

    #[export_group(name = "Picture")]
    /// Draws the wing and its moving surfaces. Switch it off once you have a {sprite.|model.}
    #[export]
    draw_self: bool,

    /// The colour that it draws itself in.
    #[export(color_no_alpha)]
    color: Color,

    #[export_group(name = "Character")]
    /// The mass of the `CharacterBody{N}D` that it is on, which has none of its own. Among several
    /// wings and hulls, the greatest counts.
    #[export(range = (0.1, 200.0, 0.1, or_greater, suffix = "kg"))]
    character_mass: f64,

    /// Emitted when it stalls in flight: when `is_stalled` becomes true. It is not emitted again
    /// until all of the wing has recovered.
    #[signal]
    stalled: fn(),

    airfoil_resource: Locked<Option<Gd<GliderAirfoil>>>,
    /// The wings that `sample` has built.
    sampled: Locked<WingCache>,
}

#[methods]
impl<D: Dimension> GliderWing<D> {
    /// An ellipse, which has the least induced drag.
    #[constant]
    const PLANFORM_ELLIPTICAL: Planform = Planform::Elliptical;
    /// Straight edges, narrowing by `taper`.
    #[constant]
    const PLANFORM_TAPERED: Planform = Planform::Tapered;
    /// A triangle with a straight trailing edge.
    #[constant]
    const PLANFORM_DELTA: Planform = Planform::Delta;

    /// The area of its outline, before any scale of its node.
    #[func]
    fn get_area(&self) -> f64 {
        self.read(|wing| wing.shape).area()
    }

    /// The part of its force that is across the flow, as a global vector.
    #[func]
    fn get_lift(&self) -> D::Vector {
        D::narrow(self.reading("get_lift").lift)
    }

    /// The part of its force that is along the flow, as a global vector.
    #[func]
    fn get_drag(&self) -> D::Vector {
        D::narrow(self.reading("get_drag").drag)
    }

    /// Its global velocity through the air or the water. The length of that is its airspeed.
    #[func]
    fn get_air_velocity(&self) -> D::Vector {
        D::narrow(self.reading("get_air_velocity").velocity)
    }

    /// The angle at which the flow meets its root, in radians. It is positive from below.
    #[func]
    fn get_angle_of_attack(&self) -> f64 {
        self.reading("get_angle_of_attack").angle_of_attack
    }

    /// Whether a quarter of it or more is past the stall.
    #[func]
    fn is_stalled(&self) -> bool {
        self.reading("is_stalled").is_stalled
    }

    /// `flap` with the pilot's input added: the angle to turn a model's flap to.
    #[func]
    fn get_flap_deflection(&self) -> f64 {
        self.deflection("get_flap_deflection").flap
    }

    /// `aileron` with the pilot's input added.
    #[func]
    fn get_aileron_deflection(&self) -> f64 {
        self.deflection("get_aileron_deflection").aileron
    }

    /// A wind tunnel: what the wing would feel at this `velocity` and `angular_velocity` through
    /// still air of `density`, in kg/m³. All vectors are in its own axes. It needs no body and no
    /// scene tree.
    ///
    /// Returns a dictionary:
    ///
    /// - `force`: lift and drag together, in {kg·px/s²|newtons}.
    /// - `torque`: about the wing's origin, in {kg·px²/s²|newton metres}.
    #[func]
    fn sample(
        &self,
        velocity: D::Vector,
        angular_velocity: D::Spin,
        density: f64,
    ) -> VarDictionary {
        if !self.read(|wing| wing.is_sampled) && threads::may_change(self.id()) {
            self.edit(|wing| wing.is_sampled = true);
        }
        let checked = || {
            let linear = SPEED.check_each("velocity", D::widen(velocity))?;
            let angular = SPEED.check_each("angular_velocity", D::widen_spin(angular_velocity))?;
            Ok((linear, angular, DENSITY.check("density", density)?))
        };
        let checked = checked().map_err(|refusal: OutOfRange| format!("sample: {refusal}"));
        let (settings, axes) = (self.settings().seen_in::<D>(), D::FLIGHT_AXES);
        let wrench = report::or_error(self.id(), checked).and_then(|(linear, angular, density)| {
            let motion =
                Twist { linear: axes.transpose() * linear, angular: axes.transpose() * angular };
            let wing = self.sampled.with(|it| it.get(settings.shape, settings.airfoil.as_ref()))?;
            Some(wing.sample(motion, density / D::units_per_meter().powi(3), settings.controls))
        });
        let wrench = wrench.unwrap_or_default();
        let force = D::narrow(clamp_force(axes * wrench.force));
        vdict! { "force" => force, "torque" => D::narrow_spin(clamp_force(axes * wrench.torque)) }
    }

    fn get_airfoil(&self) -> Option<Gd<GliderAirfoil>> {
        self.airfoil_resource.get()
    }

    fn set_airfoil(&self, airfoil: Option<Gd<GliderAirfoil>>) {
        self.airfoil_resource.watch(airfoil, self.id(), "_follow_airfoil");
        self._follow_airfoil();
    }

    #[func]
    fn _follow_airfoil(&self) {
        let section = self.get_airfoil().and_then(|it| AirfoilResource::of(&it).section());
        self.edit(|wing| wing.airfoil = section);
    }

    /// All zero for a wing that is on no body, or switched off.
    fn reading(&self, method: &str) -> WingReading {
        let reading = self.ask(method, |world| {
            let lag = world.velocity_lag();
            let (environment, aero_bodies) = world.environment_and_aero_bodies();
            aero_bodies.read_wing(self.id(), environment, lag)
        });
        let mut reading = reading.unwrap_or_default();
        (reading.lift, reading.drag) = (clamp_force(reading.lift), clamp_force(reading.drag));
        reading
    }

    fn deflection(&self, method: &str) -> Controls {
        let deflection = self.ask(method, |world| {
            let (environment, aero_bodies) = world.environment_and_aero_bodies();
            aero_bodies.deflection(self.id(), environment)
        });
        deflection.unwrap_or(self.read(|wing| wing.controls))
    }
}

impl<D: Dimension> NodeKind<D> for GliderWing<D> {
    super::aero_hooks!();

    fn defaults() -> WingSettings {
        let units_per_meter = default_units_per_meter::<D>();
        let mut shape = WingShape::new(2.0 * units_per_meter, 0.4 * units_per_meter);
        shape.taper = 0.7;
        WingSettings {
            enabled: true,
            shape,
            airfoil: None,
            controls: Controls::default(),
            control_travel: 25_f64.to_radians(),
            ground_effect: false,
            biplane_effects: false,
            downwash_from: None,
            character_mass: 80.0,
            draw_self: true,
            color: Color::from_rgb(0.95, 0.94, 0.9),
            is_sampled: false,
        }
    }

    fn validate(wing: &WingSettings) -> Result<(), OutOfRange> {
        check_color("color", wing.color)?;
        wing.shape.validate()?;
        wing.controls.validate()?;
        Limits::between(0.0, 1.571).check("control_travel", wing.control_travel)?;
        CHARACTER_MASS.check("character_mass", wing.character_mass).map(drop)
    }

    fn update(&self, world: &mut World<D>) {
        world
            .aero_bodies_mut()
            .put(self.handle(), PartSettings::Wing(self.settings().seen_in::<D>()));
    }

    fn is_unused(&self, wing: &WingSettings, property: &str) -> bool {
        match property {
            "taper" => wing.shape.planform != Planform::Tapered,
            "downwash_from" => wing.biplane_effects,
            "sweep" => wing.shape.planform == Planform::Delta,
            "zero_lift_drag" => wing.airfoil.is_some() && !wing.shape.vortex_lift,
            "character_mass" => super::is_on_ship(self),
            _ => false,
        }
    }
}
