//! The parts of a step that characters and rigid bodies share. Vectors are in the ground's axes.

use cozy_physics_core::landing::WalkerSettings;
use glam::{DMat3, DQuat, DVec3};

use super::WalkerContext;
use super::walker::Walker;
use crate::engine::{Dimension, scene};

impl<D: Dimension> Walker<D> {
    /// Turns it upright at once.
    pub fn stand_up(&mut self, cx: &mut WalkerContext<D>) {
        self.turn_upright(self.gravity(cx), 1e9, WalkerSettings::default());
    }

    /// Turns its pose and its camera toward the up that is against `pull`, and gives the turn.
    pub fn turn_upright(&mut self, pull: DVec3, step: f64, settings: WalkerSettings) -> DQuat {
        let (basis, vectors) = (self.pose.matrix3, &mut self.vectors);
        let own_up = (basis * D::UP).normalize_or(vectors.up);
        // Where nothing pulls, the game may turn it as it likes.
        vectors.up = (-pull).try_normalize().unwrap_or(own_up);
        let roll_axis = basis.z_axis.normalize_or(DVec3::Z);
        let turn = settings.upright_rotation(own_up, vectors.up, roll_axis, step);
        vectors.camera_up =
            settings.smoothed_camera_up(vectors.camera_up, vectors.up, roll_axis, step);
        self.pose.matrix3 = without_skew(DMat3::from_quat(turn) * basis);
        turn
    }

    /// Turns it as far as its glider, which has this shown `right`, has turned since the last step.
    pub fn turn_with_glider(&mut self, right: Option<DVec3>) {
        let (up, right) =
            (self.vectors.up, right.map(|it| (self.ground, self.frame.vector_in(it))));
        if let Some(((ground, from), (_, to))) =
            std::mem::replace(&mut self.glide_right, right).zip(right)
            && ground == self.ground
            && D::AXES == 3
        {
            let turn = DQuat::from_axis_angle(up, from.cross(to).dot(up).atan2(from.dot(to)));
            self.pose.matrix3 = DMat3::from_quat(turn) * self.pose.matrix3;
        }
    }

    /// The level part of its `walk_velocity`.
    pub fn asked_velocity(&self, up: DVec3) -> DVec3 {
        let (basis, asked) = (self.pose.matrix3, self.settings.walk_velocity);
        let along = |axis: DVec3| axis.reject_from_normalized(up).normalize_or_zero();
        along(basis.x_axis) * asked.x + along(basis.z_axis) * asked.z
    }

    /// The velocity over the ground with which it sets out on a `step`, before gravity. One that
    /// `has_wing` is steered by that while it is in the air.
    pub fn next_velocity(&mut self, pull: DVec3, up: DVec3, has_wing: bool, step: f64) -> DVec3 {
        let velocity = self.vectors.velocity;
        if pull == DVec3::ZERO && self.floor_normal.is_none() {
            return velocity;
        }
        let wanted = self.asked_velocity(up) + self.drift.reject_from_normalized(up);
        let level = velocity.reject_from_normalized(up);
        let mut movement = self.settings.movement;
        movement.air_control *= f64::from(!has_wing);
        let level = movement.horizontal_velocity(level, wanted, self.floor_normal.is_some(), step);
        let kick = pull.length() * step;
        let climb = match (self.jump.take(), self.floor_normal) {
            (Some(speed), _) => {
                self.airborne = f64::INFINITY;
                // The first step's gravity is a whole step's, and should be half.
                speed + kick / 2.0
            }
            // Downhill it follows the floor, unless a script has thrown it up.
            (None, Some(normal)) if velocity.dot(up).min(velocity.dot(normal)) <= 2.0 * kick => {
                (-level.dot(normal) / up.dot(normal).max(0.1)).min(0.0)
            }
            _ => velocity.dot(up),
        };
        level + up * climb
    }
}

/// Takes out the skew that many small turns in 32 bits leave, and keeps the scale.
fn without_skew(basis: DMat3) -> DMat3 {
    let Some(axes) = scene::rotation_of(basis) else { return basis };
    let tidy = |scale: f64| if (scale.abs() - 1.0).abs() < 1e-4 { scale.signum() } else { scale };
    axes * DMat3::from_diagonal((axes.transpose() * basis).diagonal().map(tidy))
}
