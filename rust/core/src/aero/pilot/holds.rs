//! The assist's holds of speed, height and heading. They give it a direction to fly in.

use glam::DVec3;

use super::Pilot;
use crate::aero::craft::LocalFluids;

/// The seconds in which an error of height is closed, and one of speed.
const HEIGHT_TIME: f64 = 5.0;
const SPEED_TIME: f64 = 4.0;

/// The sine of the steepest climb or descent toward a height.
const STEEPEST: f64 = 0.25;

/// The furthest that the direction leads the flight, so that a long turn stays level.
const MOST_TURN: f64 = 0.6;

/// The share of its travel that the throttle moves in a second, for each g of missing acceleration.
const THROTTLE_RATE: f64 = 8.0;

impl Pilot {
    /// The global direction to fly in. It is zero for the present one.
    pub(super) fn wanted_direction(&self, at: &LocalFluids, acceleration: DVec3) -> DVec3 {
        let settings = &self.settings;
        let holds_any = settings.assist_holds_speed
            || settings.assist_holds_height
            || settings.assist_holds_heading;
        let Some(ground) = at.ground().filter(|_| holds_any) else {
            return settings.assist_direction;
        };
        let (height, up) = ground.height_and_up(at.body.to_global(at.centre));
        let (flight, speed) = (at.body.axes * at.air.motion.linear).normalize_and_length();
        let asked = settings.assist_direction.normalize_or(flight);

        let gravity = at.gravity.length().max(1e-9);
        let spare = (speed - settings.assist_speed) / SPEED_TIME
            + (at.body.axes * acceleration).dot(flight);
        let climb_at_speed = (flight.dot(up) + spare / gravity).clamp(-0.7, 0.7);
        let climb_to_height =
            ((settings.assist_height - height) / (HEIGHT_TIME * speed)).clamp(-STEEPEST, STEEPEST);
        let climb = match (settings.assist_holds_height, settings.assist_holds_speed) {
            // At full throttle, the speed comes before a climb.
            (true, true) if self.throttle() >= 1.0 => climb_to_height.min(climb_at_speed.max(0.0)),
            (true, _) => climb_to_height,
            (false, true) => climb_at_speed,
            (false, false) => asked.dot(up),
        };

        let level = flight.reject_from_normalized(up).normalize_or_zero();
        let wanted = if settings.assist_holds_heading && !at.fluids.is_2d() {
            let (north, (sin, cos)) = (ground.north(up), libm::sincos(settings.assist_heading));
            north * cos + north.cross(up) * sin
        } else {
            asked
        };
        let right = level.cross(up);
        let turn =
            if at.fluids.is_2d() { 0.0 } else { libm::atan2(wanted.dot(right), wanted.dot(level)) };
        let (sin, cos) = libm::sincos(turn.clamp(-MOST_TURN, MOST_TURN));
        (level * cos + right * sin) * (1.0 - climb * climb).max(0.0).sqrt() + up * climb
    }

    /// The throttle that holds the speed after a step with this `acceleration`, in the body's axes.
    pub(super) fn next_throttle(&self, at: &LocalFluids, acceleration: DVec3) -> Option<f64> {
        let settings = &self.settings;
        (settings.assist_enabled && settings.assist_holds_speed && settings.assist_holds_height)
            .then_some(())?;
        let (flight, speed) = at.air.motion.linear.normalize_and_length();
        let missing = (settings.assist_speed - speed) / SPEED_TIME - acceleration.dot(flight);
        let change = THROTTLE_RATE * missing / at.gravity.length().max(at.fluids.units_per_meter());
        let throttle = self.throttle() + change.clamp(-1.0, 1.0) * at.step.min(0.1);
        throttle.is_finite().then(|| throttle.clamp(0.0, 1.0))
    }
}
