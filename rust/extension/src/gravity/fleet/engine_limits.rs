//! What the physics engine cannot do, and one warning for each.

use glam::Vec3A;
use godot::classes::ProjectSettings;
use godot::prelude::*;

use crate::engine::{Dimension, MAX_FORCE, report};

/// Past this, the engine's 32-bit floats soon overflow.
const MAX_ACCELERATION: f32 = 1e13;
const SPEED_CAP_SETTING: &str = "physics/jolt_physics_3d/limits/max_linear_velocity";

pub struct EngineLimits {
    /// Infinite where there is none, and once it has been reported.
    speed_cap: f32,
    top_speed: f64,
    reported_overflow: bool,
    reported_sweep: bool,
}

impl EngineLimits {
    pub fn of<D: Dimension>() -> Self {
        let setting = || ProjectSettings::singleton().get_setting_with_override(SPEED_CAP_SETTING);
        let speed_cap = D::is_jolt().then(setting).and_then(|cap| cap.try_to_relaxed().ok());
        let speed_cap = speed_cap.unwrap_or(f32::INFINITY);
        Self {
            speed_cap,
            top_speed: speed_cap.into(),
            reported_overflow: false,
            reported_sweep: false,
        }
    }

    /// Infinite where there is none.
    pub fn top_speed(&self) -> f64 {
        self.top_speed
    }

    /// Warns if Jolt will not let `ship` have `velocity`.
    #[inline]
    pub fn check_speed(&mut self, ship: InstanceId, velocity: Vec3A) {
        if velocity.length_squared() > 0.998 * self.speed_cap * self.speed_cap {
            self.report_speed_cap(ship);
        }
    }

    /// Whether the engine can take this `force`, which gives `ship` this `acceleration`.
    #[inline]
    pub fn allows(&mut self, ship: InstanceId, acceleration: Vec3A, force: Vec3A) -> bool {
        let within = |vector: Vec3A, most| vector.abs().cmplt(Vec3A::splat(most));
        let allowed =
            (within(acceleration, MAX_ACCELERATION) & within(force, MAX_FORCE as f32)).all();
        if !allowed {
            self.report_overflow(ship);
        }
        allowed
    }

    /// Warns that `ship`, which is near a ground that moves fast, has `continuous_cd` on.
    #[cold]
    pub fn report_sweep(&mut self, ship: InstanceId) {
        if !std::mem::replace(&mut self.reported_sweep, true) {
            let message = "Its continuous_cd takes a moving planet for a still one, and may hurl it \
                           away. Turn that off, or give the field an anchor or a focus.";
            report::warning(ship, message);
        }
    }

    #[cold]
    fn report_speed_cap(&mut self, ship: InstanceId) {
        let cap = std::mem::replace(&mut self.speed_cap, f32::INFINITY);
        let fix =
            format!("Set the field's focus, or raise the project setting {SPEED_CAP_SETTING}.");
        report::warning(
            ship,
            format!("Jolt holds this ship to {cap} m/s, which bends its path. {fix}"),
        );
    }

    #[cold]
    fn report_overflow(&mut self, ship: InstanceId) {
        if !std::mem::replace(&mut self.reported_overflow, true) {
            let message = "Gravity here is too strong for the physics engine, so it is left out. Lower the \
                           ship's gravity_scale or mass, or the planet's surface_gravity.";
            report::warning(ship, message);
        }
    }
}
