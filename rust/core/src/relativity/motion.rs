//! The state of anything that moves, and its exact path under constant thrust.

use glam::{DAffine3, DMat3, DQuat, DVec3};
use serde::{Deserialize, Serialize};

use super::{Event, InertialFrame, Light};
use crate::{Limits, OutOfRange};

/// The state of a body or block at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct KinematicState {
    /// The time, on the world's clock.
    pub time: f64,
    /// The position of its origin.
    pub position: DVec3,
    /// γ times its velocity.
    pub proper_velocity: DVec3,
    /// The rotation of its axes, in its rest frame.
    pub rotation: DQuat,
    /// The time on its own clock.
    pub proper_time: f64,
}

impl KinematicState {
    /// Its time and position.
    #[inline]
    pub fn event(&self) -> Event {
        Event::new(self.time, self.position)
    }

    /// Its axes and origin at this moment of the world: turned, and contracted along its motion.
    #[inline]
    pub fn pose(&self, light: Light) -> DAffine3 {
        let contraction = light.frame(self.proper_velocity).contraction();
        DAffine3::from_mat3_translation(
            contraction * DMat3::from_quat(self.rotation),
            self.position,
        )
    }

    /// The state after a boost into the frame that it measures as `kick`, along its own axes.
    pub fn boosted(self, kick: &InertialFrame) -> Self {
        let (frame, kick) = (kick.light.frame(self.proper_velocity), kick.proper_velocity);
        self.turned_into(&frame, &frame.compose(&frame.light.frame(self.rotation * kick)))
    }

    /// The state at `time`, if it coasted until then.
    #[inline]
    pub fn coasted_to(self, light: Light, time: f64) -> Self {
        Self { time, ..self.coasted(light, time - self.time) }
    }

    #[inline]
    fn coasted(self, light: Light, span: f64) -> Self {
        let aged = span / light.gamma(self.proper_velocity);
        Self {
            time: self.time + span,
            position: self.position + self.proper_velocity * aged,
            proper_time: self.proper_time + aged,
            ..self
        }
    }

    fn turned_into(self, from: &InertialFrame, to: &InertialFrame) -> Self {
        let rotation = (from.wigner_rotation(to) * self.rotation).normalize();
        let proper_velocity = to.proper_velocity.clamp_length_max(to.light.top_proper_speed());
        Self { proper_velocity, rotation, ..self }
    }
}

/// A stretch of a path: a start, and a constant thrust from then on.
///
/// Its formulas go by `T = (c/α)·tanh(ατ/2c)`, for thrust α and proper time τ. The path is a ratio
/// of quadratics in `T`, so the place for a given time, or for a given ray of light, is a closed form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Leg {
    /// The state at the start.
    pub motion: KinematicState,
    /// The acceleration that it feels, along its own axes.
    pub thrust: DVec3,
}

impl Leg {
    /// A leg that coasts through `position` at time zero, at rest in `frame`.
    pub fn new(position: DVec3, frame: InertialFrame) -> Self {
        let proper_velocity = frame.proper_velocity;
        Self::coasting(KinematicState { position, proper_velocity, ..KinematicState::default() })
    }

    pub(super) fn coasting(motion: KinematicState) -> Self {
        Self { motion, thrust: DVec3::ZERO }
    }

    /// The same path, taken up at a `motion` that lies on it.
    pub(super) fn resumed_at(&self, motion: KinematicState) -> Self {
        if motion.time < self.motion.time {
            Self::coasting(motion)
        } else {
            Self { motion, ..*self }
        }
    }

    /// Refuses numbers that are out of range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        let Self { motion, thrust } = *self;
        Limits::TIME.check("time", motion.time)?;
        Limits::between(-1e25, 1e25).check_each("position", motion.position)?;
        Limits::between(-1e22, 1e22).check_each("proper_velocity", motion.proper_velocity)?;
        Limits::between(0.999, 1.001).check("the rotation's length", motion.rotation.length())?;
        Limits::between(-1e13, 1e13).check("proper_time", motion.proper_time)?;
        Limits::between(-1e12, 1e12).check_each("thrust", thrust).map(drop)
    }

    /// The motion after `span` of the world's time. Before its start, it coasted.
    #[inline]
    pub fn after(&self, light: Light, span: f64) -> KinematicState {
        if self.thrust == DVec3::ZERO || span <= 0.0 {
            return self.motion.coasted(light, span);
        }
        let (start, end) = (self.motion, self.after_burn(light, span));
        // Rounding could break the speed limit where one leg turns a huge γ round.
        let way = (end.position - start.position).clamp_length_max(light.speed * span);
        KinematicState { time: start.time + span, position: start.position + way, ..end }
    }

    fn after_burn(&self, light: Light, span: f64) -> KinematicState {
        let frame = light.frame(self.motion.proper_velocity);
        let strength = self.thrust.length().max(f64::MIN_POSITIVE);
        let heading = self.push() / strength / light.speed;
        let (gamma, along) = (frame.gamma, frame.proper_velocity.dot(heading));
        let across = 1.0 + frame.proper_velocity.cross(heading).length_squared();
        let ahead = along + strength * span / light.speed;
        let root = (across + ahead * ahead).sqrt();
        // 1 − αT/c, written so that no two near numbers are subtracted.
        let behind = if along < 0.0 { across / (gamma - along) } else { gamma + along };
        let beyond = if ahead > 0.0 { across / (root + ahead) } else { root - ahead };
        self.along(&frame, span / (gamma + root), (behind + beyond) / (gamma + root))
    }

    /// The world's time in which it ages by `proper_span`.
    pub fn time_to_age(&self, light: Light, proper_span: f64) -> f64 {
        let frame = light.frame(self.motion.proper_velocity);
        let half_rapidity = (self.thrust.length() * proper_span / (2.0 * light.speed)).min(50.0);
        let mean =
            if half_rapidity > 0.0 { libm::sinh(half_rapidity) / half_rapidity } else { 1.0 };
        let stretched = proper_span * mean;
        let own = Event::new(
            stretched * libm::cosh(half_rapidity),
            self.push() * stretched.powi(2) / 2.0,
        );
        frame.to_world(own).time
    }

    /// The motion that it had when it sent the light that gets to `event`.
    pub(super) fn retarded(&self, light: Light, event: Event) -> KinematicState {
        let frame = light.frame(self.motion.proper_velocity);
        let Event { time, position } = frame.to_rest(event - self.motion.event());
        let delay = position.length() / light.speed;
        if self.thrust == DVec3::ZERO || time <= delay {
            return self.motion.coasted(light, (time - delay) * frame.gamma);
        }
        let interval = (time - delay) * (time + delay);
        let bent = (2.0 * position - interval * self.push()).length() / light.speed;
        let parameter = interval / (2.0 * time + bent);
        let slack = 1.0 - self.thrust.length() * parameter / light.speed;
        self.along(&frame, parameter, slack.max(f64::EPSILON))
    }

    /// The thrust along the world's axes, though still in the rest frame.
    pub(super) fn push(&self) -> DVec3 {
        self.motion.rotation * self.thrust
    }

    /// The motion at `T` = `parameter`, where `slack` is 1 − αT/c.
    fn along(&self, frame: &InertialFrame, parameter: f64, slack: f64) -> KinematicState {
        let (light, push) = (frame.light, self.push());
        let tanh = push.length() * parameter / light.speed;
        let own_time = 2.0 * parameter / (slack * (1.0 + tanh));
        let cosh = 1.0 + own_time * parameter * push.length_squared() * light.inverse_square;
        let way = frame.to_world(Event::new(own_time, push * (own_time * parameter)));
        let reached = light.frame(frame.to_world(Event::new(cosh, push * own_time)).position);
        let dilation = if tanh > 1e-9 { libm::log1p(2.0 * tanh / slack) / tanh } else { 2.0 };
        KinematicState {
            time: self.motion.time + way.time,
            position: self.motion.position + way.position,
            proper_time: self.motion.proper_time + parameter * dilation,
            ..self.motion.turned_into(frame, &reached)
        }
    }
}
