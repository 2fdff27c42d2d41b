//! The angular acceleration that brings a craft to an attitude soonest.
//!
//! The *swing* turns one axis of the craft to its direction, the shortest way. The *twist* is the
//! turn about that axis. Each speeds up as hard as it can, and then brakes along a parabola.

use glam::{DMat3, DQuat, DVec3};

use super::turn_limits::TurnLimits;
use super::{Actuators, approach};

/// The share of its greatest angular acceleration that a craft plans to brake with.
const BRAKING: f64 = 0.8;

/// Above this swing, in radians, the exact turn limit is worth working out.
const LARGE_SWING: f64 = 0.1;

/// The swing that is compared with [`LARGE_SWING`] includes what its rate adds in these seconds.
const SWING_AHEAD: f64 = 2.0;

/// A twist is held only while the swing and the twist are within this.
const MAX_HELD_TWIST: f64 = 0.3;

/// An error and a rate below these need no torque, so that a craft can sleep.
const AT_REST: f64 = 2e-5;

/// The time constant of the estimate of outside torques, in delays of the loop.
const OBSERVER_DELAYS: f64 = 5.0;

/// What the attitude is to be. Vectors are shown ones, except for the craft's own axes.
pub(super) struct AttitudeGoal {
    pub axis: DVec3,
    /// Where `axis` is to point. With none, the craft holds the direction at which it comes to
    /// rest.
    pub direction: Option<DVec3>,
    pub top: Option<[DVec3; 2]>,
    pub rate: DVec3,
    /// The game's share of the torque about each own axis. It overrides the swing or the twist.
    pub input: DVec3,
    /// Whether the craft is to hold an attitude, and not only follow `input`.
    pub holds: bool,
    pub max_rate: f64,
    /// The seconds in which a small error is corrected.
    pub delay: f64,
}

#[derive(Default)]
pub(super) struct AttitudeControl {
    limits: TurnLimits,
    /// The swing that is left.
    pub error: f64,
    /// The shown directions of the axis and of one across it, where the goal leaves them free.
    held_direction: Option<DVec3>,
    held_side: Option<DVec3>,
    /// The angular acceleration that the actuators do not explain, in own axes.
    disturbance: DVec3,
    /// The shown spin that the last step should have led to.
    pub expected_spin: Option<DVec3>,
}

impl AttitudeControl {
    pub fn forget(&mut self) {
        (self.held_direction, self.held_side, self.disturbance, self.expected_spin) =
            Default::default();
    }

    /// In own axes, for a craft with these shown `axes` and this shown `spin`.
    pub fn acceleration(
        &mut self,
        goal: &AttitudeGoal,
        axes: &DMat3,
        spin: DVec3,
        actuators: &Actuators,
        step: f64,
    ) -> DVec3 {
        let own = |vector: DVec3| axes.mul_transpose_vec3(vector);
        self.limits.update(actuators);
        if let Some(expected) = self.expected_spin.take() {
            let most = actuators.span() / 2.0;
            let seen = (own(spin - expected) / step).clamp(-most, most);
            self.disturbance = self.disturbance.lerp(seen, step / (OBSERVER_DELAYS * goal.delay));
        }
        let (axis, rate, top_rate) = (
            goal.axis,
            own(spin - goal.rate),
            if goal.max_rate > 0.0 { goal.max_rate } else { f64::INFINITY },
        );
        let (twist_rate, twist_input) = (axis * rate.dot(axis), axis * goal.input.dot(axis));
        let (swing_rate, swing_input) = (rate - twist_rate, goal.input - twist_input);
        let is_given = |input: DVec3| input.length_squared() > 1e-12;

        let pointing = *axes * axis;
        if goal.direction.is_some() || is_given(swing_input) || !goal.holds {
            self.held_direction = None;
        } else if swing_rate.length() < 2e-3 {
            self.held_direction.get_or_insert(pointing);
        }
        let direction = goal.direction.or(self.held_direction).map_or(axis, own);
        let across = axis.cross(direction);
        self.error = across.length().atan2(axis.dot(direction));
        // Straight behind, any way round will do that the craft can turn.
        let way = if across.length() > 1e-6 || self.error < 1.0 {
            across
        } else {
            actuators.span().reject_from_normalized(axis) + swing_rate
        };
        let swing = way.normalize_or_zero() * self.error;
        let twist =
            axis * self.twist(goal, axes, direction, twist_rate.length(), is_given(twist_input));
        if goal.holds
            && goal.input == DVec3::ZERO
            && (swing + twist).length() + rate.length() < AT_REST
            && self.disturbance.length() * goal.delay < AT_REST
        {
            return DVec3::ZERO;
        }

        let mut total = if goal.holds { -self.disturbance } else { DVec3::ZERO };
        for (error, rate, input) in
            [(swing, swing_rate, swing_input), (twist, twist_rate, twist_input)]
        {
            if is_given(input) {
                let (along, share) = (input.normalize(), input.length().min(1.0));
                let spare = (top_rate * share - rate.dot(along)) / goal.delay;
                total += along * (self.limits.at_least(along, actuators)[0] * share).min(spare);
                total -= rate.reject_from_normalized(along) * (f64::from(goal.holds) / goal.delay);
            } else if let Some(along) =
                error.try_normalize().or((-rate).try_normalize()).filter(|_| goal.holds)
            {
                let is_large =
                    error == swing && self.error + rate.length() * SWING_AHEAD > LARGE_SWING;
                let [push, brake] = if is_large {
                    self.limits.about(along, actuators)
                } else {
                    self.limits.at_least(along, actuators)
                };
                let wanted = approach(error, rate, BRAKING * brake, goal.delay, top_rate);
                let (forward, aside) = (wanted.dot(along), wanted.reject_from_normalized(along));
                total += along * forward.clamp(-1.5 * brake, push)
                    + aside.clamp_length_max(actuators.support(aside.normalize_or_zero()));
            }
        }
        total
    }

    /// The angle by which the craft is to turn about its axis, once that has this own `direction`.
    fn twist(
        &mut self,
        goal: &AttitudeGoal,
        axes: &DMat3,
        direction: DVec3,
        rate: f64,
        is_overridden: bool,
    ) -> f64 {
        // The twist is what is left once the swing has been made.
        let swung = *axes * DMat3::from_quat(DQuat::from_rotation_arc(goal.axis, direction));
        let angle_to = |side: DVec3, wanted: DVec3| {
            let wanted = swung.mul_transpose_vec3(wanted).reject_from_normalized(goal.axis);
            side.cross(wanted).dot(goal.axis).atan2(side.dot(wanted))
        };
        if self.error > MAX_HELD_TWIST || is_overridden || !goal.holds {
            self.held_side = None;
            return 0.0;
        }
        if let Some([side, wanted]) = goal.top {
            return angle_to(side, wanted);
        }
        let side = goal.axis.any_orthonormal_vector();
        let held = self.held_side.or((rate < 2e-3).then(|| swung * side));
        let angle = held.map_or(0.0, |held| angle_to(side, held));
        // The held side follows the direction, without twisting about it.
        self.held_side = held
            .filter(|_| angle.abs() < MAX_HELD_TWIST)
            .and_then(|it| it.reject_from_normalized(*axes * direction).try_normalize());
        angle
    }
}
