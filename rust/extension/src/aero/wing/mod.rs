//! `GliderWing2D` and `GliderWing3D`: their settings, their methods, and the two declarations.

mod api;
mod nodes;

use crate::systems::aero::{WingCache, WingSettings};
use cozy_physics_core::aero::{Controls, DENSITY, Planform, SPEED, Twist, WingReading, WingShape};
use cozy_physics_core::{Limits, OutOfRange};
use glam::DVec3;
use godot::prelude::*;

use crate::engine::{Dimension, Handle, report};
use crate::member::{Member, Role, check_color, shown_as_constants};
use crate::systems::aero::PartSettings;
use crate::world::World;

pub const CHARACTER_MASS: Limits = Limits::between(1e-3, 1e12);

shown_as_constants!(Planform: Elliptical = "PLANFORM_ELLIPTICAL", Tapered = "PLANFORM_TAPERED", Delta = "PLANFORM_DELTA");

impl Role for WingSettings {
    fn initial(units_per_meter: f64) -> Self {
        let mut shape = WingShape::new(2.0 * units_per_meter, 0.4 * units_per_meter);
        shape.taper = 0.7;
        Self {
            enabled: true,
            shape,
            airfoil: None,
            controls: Controls::default(),
            control_travel: 25_f64.to_radians(),
            ground_effect: false,
            downwash_from: None,
            character_mass: 80.0,
            draw_self: true,
            color: Color::from_rgb(0.95, 0.94, 0.9),
            is_sampled: false,
        }
    }

    fn validate(&self) -> Result<(), OutOfRange> {
        check_color("color", self.color)?;
        self.shape.validate()?;
        self.controls.validate()?;
        Limits::between(0.0, 1.571).check("control_travel", self.control_travel)?;
        CHARACTER_MASS.check("character_mass", self.character_mass).map(drop)
    }

    fn publish<D: Dimension>(self, world: &mut World<D>, node: Handle<D::Spatial>) {
        world.aero_bodies.put(node, PartSettings::Wing(self.seen_in::<D>()));
    }

    fn inapplicable(&self) -> &'static [&'static str] {
        match (self.shape.planform, self.airfoil.is_some() && !self.shape.vortex_lift) {
            (Planform::Tapered, false) => &[],
            (Planform::Tapered, true) => &["zero_lift_drag"],
            (Planform::Delta, false) => &["taper", "sweep"],
            (Planform::Delta, true) => &["taper", "sweep", "zero_lift_drag"],
            (_, false) => &["taper"],
            (_, true) => &["taper", "zero_lift_drag"],
        }
    }
}

impl<D: Dimension> Member<D, WingSettings> {
    /// All zero for a wing that is on no body, or switched off.
    fn reading(&self, method: &str) -> WingReading {
        let reading = self.ask(method, |world| {
            let lag = world.velocity_lag();
            let (environment, aero_bodies) = world.environment_and_aero_bodies();
            aero_bodies.read_wing(self.id(), environment, lag)
        });
        let mut reading = reading.unwrap_or_default();
        (reading.lift, reading.drag) = (in_range(reading.lift), in_range(reading.drag));
        reading
    }

    fn deflection(&self, method: &str) -> Controls {
        let deflection = self.ask(method, |world| {
            let (environment, aero_bodies) = world.environment_and_aero_bodies();
            aero_bodies.deflection(self.id(), environment)
        });
        deflection.unwrap_or(self.settings.controls)
    }

    fn sample(
        &mut self,
        store: &mut WingCache,
        velocity: D::Vector,
        spin: D::Spin,
        density: f64,
    ) -> VarDictionary {
        if !self.settings.is_sampled {
            self.set(|plan| plan.is_sampled = true);
        }
        let checked = || {
            let linear = SPEED.check_each("velocity", D::widen(velocity))?;
            let angular = SPEED.check_each("angular_velocity", D::widen_spin(spin))?;
            Ok((linear, angular, DENSITY.check("density", density)?))
        };
        let checked = checked().map_err(|refusal: OutOfRange| format!("sample: {refusal}"));
        let (plan, axes) = (self.settings.clone().seen_in::<D>(), D::FLIGHT_AXES);
        let wrench = report::or_error(self.id(), checked).and_then(|(linear, angular, density)| {
            let motion =
                Twist { linear: axes.transpose() * linear, angular: axes.transpose() * angular };
            let wing = store.get(plan.shape, plan.airfoil.as_ref())?;
            Some(wing.sample(motion, density / D::units_per_meter().powi(3), plan.controls))
        });
        let (wrench, mut result) = (wrench.unwrap_or_default(), VarDictionary::new());
        result.set("force", &D::narrow(in_range(axes * wrench.force)).to_variant());
        result.set("torque", &D::narrow_spin(in_range(axes * wrench.torque)).to_variant());
        result
    }
}

/// The largest settings give forces whose squares would overflow Godot's 32-bit floats.
fn in_range(force: DVec3) -> DVec3 {
    force.clamp_length_max(1e19)
}
