//! The ways in which Godot's physics servers differ. Code asks for a quirk, and never for a server.

use godot::classes::ProjectSettings;
use godot::prelude::*;
use once_cell::sync::OnceCell;

use super::{Dimension, callbacks};

#[derive(Clone, Copy)]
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
    /// Rays and characters meet a kinematic body where it has been sent, before it has got there.
    pub shows_kinematic_target: bool,
    /// It counts a conveyor belt's velocity as that of the belt's body.
    pub reports_belt_as_velocity: bool,
    /// It finds a body's centre of mass only in that body's first step.
    pub finds_mass_centre_late: bool,
    /// A steady contact makes a velocity drift by more than a correction for that would add.
    pub drifts_under_load: bool,
    /// It turns a force into an impulse at once, and that of a step at normal speed.
    pub applies_force_at_once: bool,
    /// A rigid body that enters a space has lost the velocity that it had in its last one.
    pub forgets_velocity_with_space: bool,
    /// It is known to keep a body's direct state for as long as the body.
    pub keeps_direct_state: bool,
    /// It runs on a thread of its own. Setters are then queued, and only a getter has them carried out.
    pub queues_setters: bool,
}

impl Quirks {
    const GODOT_PHYSICS: Self = Self {
        speed_cap_setting: None,
        refuses_force_outside_space: false,
        keeps_unspent_force: true,
        needs_kinematic_ground: false,
        shows_kinematic_target: false,
        reports_belt_as_velocity: true,
        finds_mass_centre_late: true,
        drifts_under_load: true,
        applies_force_at_once: false,
        forgets_velocity_with_space: false,
        keeps_direct_state: true,
        queues_setters: false,
    };

    const JOLT: Self = Self {
        speed_cap_setting: Some("physics/jolt_physics_3d/limits/max_linear_velocity"),
        refuses_force_outside_space: true,
        keeps_unspent_force: false,
        needs_kinematic_ground: true,
        reports_belt_as_velocity: false,
        finds_mass_centre_late: false,
        drifts_under_load: false,
        ..Self::GODOT_PHYSICS
    };

    /// For a server that we do not know. Each choice asks the least of it.
    const UNKNOWN: Self = Self {
        speed_cap_setting: None,
        finds_mass_centre_late: true,
        forgets_velocity_with_space: true,
        shows_kinematic_target: true,
        keeps_direct_state: false,
        ..Self::JOLT
    };

    const RAPIER: Self =
        Self { applies_force_at_once: true, keeps_direct_state: true, ..Self::UNKNOWN };

    #[inline]
    pub(super) fn of<D: Dimension>() -> &'static Self {
        static QUIRKS: [OnceCell<Quirks>; 2] = [OnceCell::new(), OnceCell::new()];
        QUIRKS[D::AXES - 2].get_or_init(Self::find::<D>)
    }

    fn find<D: Dimension>() -> Self {
        let (server, section) = (D::server(), format!("physics/{}d", D::AXES));
        // Godot falls back on its own server if the setting names one that is not there.
        if server.is_class(&format!("PhysicsServer{}DExtension", D::AXES)) {
            let class = server.get_class().to_string();
            if class.starts_with("Rapier") {
                return Self::RAPIER;
            }
            callbacks::queue(move || {
                godot_warn!(
                    "Cozy Physics: the physics server {class} is not one that it knows. Moving \
                     ground and launches may be off. Choose another under {section}/physics_engine."
                );
            });
            return Self::UNKNOWN;
        }
        let is_jolt = setting(&format!("{section}/physics_engine")).to_string() == "Jolt Physics";
        let queues_setters = setting(&format!("{section}/run_on_separate_thread")).booleanize();
        Self { queues_setters, ..if is_jolt { Self::JOLT } else { Self::GODOT_PHYSICS } }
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
