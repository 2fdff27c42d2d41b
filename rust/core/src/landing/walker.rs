//! How a walker moves over its ground, and which way up it stands.

use glam::{DQuat, DVec3};

use crate::rotation;
use crate::{Limits, OutOfRange};

/// How quickly a walker changes its velocity and turns upright.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WalkerSettings {
    /// The acceleration with which it gains and loses speed on the floor. With 0, it does so at
    /// once.
    pub acceleration: f64,
    /// The rate per second at which its velocity approaches the wanted one in the air.
    pub air_control: f64,
    /// The greatest rate at which it turns upright, in radians per second.
    pub turn_speed: f64,
    /// The seconds by which a camera's up trails its own.
    pub camera_lag: f64,
}

impl Default for WalkerSettings {
    fn default() -> Self {
        Self {
            acceleration: 0.0,
            air_control: 4.0,
            turn_speed: std::f64::consts::TAU,
            camera_lag: 0.2,
        }
    }
}

impl WalkerSettings {
    /// Refuses the first setting that is out of range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        Limits::between(0.0, 1e9).check("acceleration", self.acceleration)?;
        Limits::between(0.0, 1e3).check("air_control", self.air_control)?;
        Limits::between(0.0, 1e3).check("turn_speed", self.turn_speed)?;
        Limits::between(0.0, 1e3).check("camera_lag", self.camera_lag).map(drop)
    }

    /// The horizontal velocity after a `step`, from the current one, `level`, toward the `wanted`
    /// one.
    pub fn horizontal_velocity(
        &self,
        level: DVec3,
        wanted: DVec3,
        is_on_floor: bool,
        step: f64,
    ) -> DVec3 {
        if !is_on_floor {
            level.lerp(wanted, -libm::expm1(-self.air_control * step))
        } else if self.acceleration > 0.0 {
            level.move_towards(wanted, self.acceleration * step)
        } else {
            wanted
        }
    }

    /// The rotation that brings `own_up` toward the unit vector `up` in one `step`. A walker that
    /// is upside down rolls about the unit vector `roll_axis`.
    pub fn upright_rotation(&self, own_up: DVec3, up: DVec3, roll_axis: DVec3, step: f64) -> DQuat {
        upright(own_up, up, roll_axis, |angle| angle.min(self.turn_speed * step))
    }

    /// The camera's up direction after a `step` of following `up`.
    pub fn smoothed_camera_up(
        &self,
        camera_up: DVec3,
        up: DVec3,
        roll_axis: DVec3,
        step: f64,
    ) -> DVec3 {
        let share = -libm::expm1(-step / self.camera_lag.max(1e-9));
        (upright(camera_up, up, roll_axis, |angle| angle * share) * camera_up).normalize_or(up)
    }
}

/// The shortest turn `from` one unit vector toward another, by the `part` of their angle that is
/// asked for. Between opposites, it is about `roll_axis`.
fn upright(from: DVec3, to: DVec3, roll_axis: DVec3, part: impl FnOnce(f64) -> f64) -> DQuat {
    let across = from.cross(to);
    let axis = if across.length() > 1e-9 { across.normalize() } else { roll_axis };
    rotation::about(axis, part(libm::atan2(across.length(), from.dot(to))))
}
