//! The ways in which Godot's physics servers differ. Code asks for a quirk, and never for a server.

use godot::classes::ProjectSettings;
use godot::prelude::*;
use once_cell::sync::Lazy;

pub struct Quirks {
    /// The project setting that holds the speed to which it slows every body.
    pub speed_cap_setting: Option<&'static str>,
    /// It logs an error for a force on a body that is in no space.
    pub refuses_force_outside_space: bool,
    /// It keeps the force on a body that was stopped before its step, and adds it to a later step.
    pub keeps_unspent_force: bool,
    /// Ground moves only as a kinematic body that is sent a step ahead. Otherwise it is a static
    /// body with constant velocities, which the step leaves where it was.
    pub needs_kinematic_ground: bool,
    /// It counts a conveyor belt's velocity as that of the belt's body.
    pub reports_belt_as_velocity: bool,
    /// It finds a body's centre of mass only in that body's first step.
    pub finds_mass_centre_late: bool,
}

impl Quirks {
    pub const GODOT_PHYSICS: Self = Self {
        speed_cap_setting: None,
        refuses_force_outside_space: false,
        keeps_unspent_force: true,
        needs_kinematic_ground: false,
        reports_belt_as_velocity: true,
        finds_mass_centre_late: true,
    };

    const JOLT: Self = Self {
        speed_cap_setting: Some("physics/jolt_physics_3d/limits/max_linear_velocity"),
        refuses_force_outside_space: true,
        keeps_unspent_force: false,
        needs_kinematic_ground: true,
        reports_belt_as_velocity: false,
        finds_mass_centre_late: false,
    };

    pub(super) fn of_3d_server() -> &'static Self {
        static QUIRKS: Lazy<&Quirks> = Lazy::new(|| {
            let is_jolt = setting("physics/3d/physics_engine").to_string().contains("Jolt");
            if is_jolt { &Quirks::JOLT } else { &Quirks::GODOT_PHYSICS }
        });
        &QUIRKS
    }

    /// The speed to which the server slows every body. It may be infinite.
    pub fn max_speed(&self) -> f64 {
        let cap = self.speed_cap_setting.and_then(|name| setting(name).try_to_relaxed().ok());
        cap.unwrap_or(f64::INFINITY)
    }
}

fn setting(name: &str) -> Variant {
    ProjectSettings::singleton().get_setting_with_override(name)
}
