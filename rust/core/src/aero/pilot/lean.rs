//! Steering a body that no torque can turn, by holding its wing at an angle to the flow.

use glam::{DMat3, DVec3};

use super::PilotSettings;
use crate::aero::craft::Surroundings;
use crate::aero::{Craft, FluidEnvironment, RigidBody};

const GREATEST_BANK: f64 = 45_f64.to_radians();
/// The seconds in which it gets most of the way to a new angle.
const LEAN_TIME: f64 = 0.25;
/// The attack that is given up for each radian of climb. Without it, a glide would swoop for ever.
const SWOOP_DAMPING: f64 = 0.3;
/// Slower than this, in m/s, the flow has no direction to speak of.
const LEAST_SPEED: f64 = 0.5;

/// How a character holds its glider.
#[derive(Clone, Copy, Debug, Default)]
pub struct LeanController {
    stick: DVec3,
    /// Its right with the wings level. It is remembered for when the flight is straight down.
    right: Option<DVec3>,
}

impl LeanController {
    /// The global right, up and back to hold the wings of `craft` at, for a `step`.
    ///
    /// Gives none while there is no flow or no wing. `rest` is how the character itself faces.
    pub fn advance(
        &mut self,
        settings: &PilotSettings,
        craft: &Craft,
        (body, rest): (&RigidBody, DMat3),
        weather: &FluidEnvironment,
        step: f64,
    ) -> Option<DMat3> {
        let at = Surroundings::new(weather, body, craft.reach(), step / 2.0);
        let (heading, speed) =
            (body.axes * at.stirred_air(at.centre).motion.linear).normalize_and_length();
        let main = craft.wings.iter().max_by(|a, b| a.wing.area.total_cmp(&b.wing.area));
        let is_flying = speed > LEAST_SPEED * weather.units_per_meter() && at.air.density > 0.0;
        let Some(main) = main.filter(|_| is_flying) else {
            *self = Self::default();
            return None;
        };

        let up = (body.axes * -at.gravity).normalize_or(rest.y_axis);
        let remembered = self.right.unwrap_or(rest.x_axis).reject_from_normalized(heading);
        let right =
            (heading.cross(up) + remembered * 0.1).normalize_or(heading.any_orthonormal_vector());
        self.right = Some(right);
        let climb = heading.dot(up).clamp(-1.0, 1.0).asin();

        let target = settings.assist_direction.normalize_or(heading);
        let to_the_side = target.dot(right).atan2(target.dot(up.cross(right)) + 0.1);
        let assist = DVec3::new(
            3.0 * (target.dot(up).clamp(-1.0, 1.0).asin() - climb),
            2.0 * to_the_side,
            0.0,
        );
        let stick =
            settings.stick((assist * settings.assist_response).clamp(DVec3::NEG_ONE, DVec3::ONE));
        self.stick = self.stick.lerp(stick, (step / LEAN_TIME).min(1.0));

        let stall = main.wing.stall().1.max(0.0);
        let attack = stall * (1.0 + self.stick.x) / 2.0 - SWOOP_DAMPING * climb;
        let bank = if weather.is_2d() { 0.0 } else { self.stick.y * GREATEST_BANK };
        let level = DMat3::from_cols(right, right.cross(heading), -heading);
        Some(
            level
                * DMat3::from_rotation_z(-bank)
                * DMat3::from_rotation_x(attack.clamp(-0.5 * stall, 0.95 * stall)),
        )
    }

    /// The pitch, roll and yaw that it flies.
    pub fn stick(&self) -> DVec3 {
        self.stick
    }
}
