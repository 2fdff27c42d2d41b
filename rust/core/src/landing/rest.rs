//! When a body has settled, and when it has been disturbed.
//!
//! An engine lets a body creep over moving ground for ever, and lets a stack on a globe rattle until
//! it falls. So a slow body that lies on something is *held*: its motion is damped, though so weakly
//! that any push breaks the hold. One that stays has settled, and is *carried*: it goes along with
//! the ground and has no weight, as a sleeping body has none, and so no contact can shake it.

use glam::{DAffine3, DMat3, DVec3};

use crate::frame::{Frame, RigidState};
use crate::rotation;
use crate::stepping::{force_scale, stored_velocity};

/// The number of checks at which a held body must be still before it counts as settled.
const CHECKS_TO_SETTLE: u8 = 3;
/// The jitter that 32-bit rounding gives a body in contact, as a fraction of its coordinates.
const ROUNDING: f64 = 1.5e-6;
/// The rate per second at which a hold damps a body's motion. The next two are the rates at which
/// it pulls the body back, and at which its record of absorbed motion decays.
const DAMPING: f64 = 40.0;
const RETURN_RATE: f64 = 15.0;
const DECAY_RATE: f64 = 0.4;
/// The seconds over which a push on a held body is averaged.
const STRAIN_TIME: f64 = 0.125;
/// The angle by which a held body may turn, in radians. The next is the angular speed that wakes a
/// carried body.
const MAX_ANGLE: f64 = 0.04;
const WAKE_SPIN: f64 = 0.1;
/// The most motion that a hold absorbs before it breaks: in radians per second, and in multiples of
/// the speed threshold.
const MAX_ABSORBED: f64 = 1.5;

/// The limits within which a body counts as still.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SleepThresholds {
    /// The greatest speed over the ground.
    pub speed: f64,
    /// The greatest distance from its rest pose.
    distance: f64,
    /// The distance from its rest pose that needs no correction.
    slack: f64,
    /// The speed that wakes a carried body.
    wake_speed: f64,
}

impl SleepThresholds {
    /// The thresholds for a body under the gravitational acceleration `weight`, at this `distance`
    /// from the engine's origin. At Earth's gravity they are 0.25 m/s and 3 cm.
    pub fn new(weight: f64, distance: f64) -> Self {
        let rounding = (ROUNDING * distance).min(weight / 100.0);
        Self {
            speed: weight / 40.0,
            distance: weight / 320.0 + rounding,
            slack: weight / 8000.0 + rounding / 8.0,
            wake_speed: weight / 160.0 + (10.0 * rounding).min(weight / 60.0),
        }
    }

    /// Whether a carried body with this `velocity` and `spin` over its ground is undisturbed.
    #[inline]
    fn is_slow(self, velocity: DVec3, spin: DVec3) -> bool {
        velocity.length_squared() <= self.wake_speed.powi(2)
            && spin.length_squared() <= WAKE_SPIN.powi(2)
    }

    #[inline]
    fn is_in_place(self, pose: DAffine3, place: DAffine3) -> bool {
        pose.translation.distance_squared(place.translation) <= self.slack.powi(2)
            && pose.matrix3.abs_diff_eq(place.matrix3, MAX_ANGLE / 40.0)
    }
}

/// The state of a carried body after a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RestStatus {
    /// It is in place, and needs only the ground's velocity.
    OnCourse,
    /// It has drifted, and its pose must be reset too.
    Strayed,
    /// Something has touched or pushed it, and it needs gravity again.
    Stirred,
}

/// A moving ground between two steps, with what all its carried bodies share computed once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MovingGround {
    ground: Frame,
    pose: DAffine3,
    last_step: f64,
    force_scale: f64,
    /// The rate per second at which a body's velocity relative to the ground is removed.
    damping: f64,
}

impl MovingGround {
    /// For a `ground` in the engine's coordinates. `next_step` must be above zero.
    pub fn new(ground: Frame, last_step: f64, next_step: f64) -> Self {
        let (force_scale, damping) = (force_scale(last_step, next_step), (1.0 + next_step).recip());
        Self { ground, pose: ground.pose(), last_step, force_scale, damping }
    }

    /// Whether the pose and spin that the engine has `shown` for a body match its `constraint`.
    #[inline]
    pub fn is_in_place(
        &self,
        constraint: &RestConstraint,
        shown: &RigidState,
        thresholds: SleepThresholds,
    ) -> bool {
        thresholds.is_slow(DVec3::ZERO, shown.spin - self.ground.spin)
            && thresholds.is_in_place(shown.pose, self.pose * constraint.pose)
    }

    /// The acceleration that keeps a centre of mass at `centre` in the ground's coordinates. `None`
    /// if the engine's stored `velocity` shows that the body was disturbed. Together with
    /// [`Self::is_in_place`], it is a fast test for [`RestStatus::OnCourse`].
    #[inline]
    pub fn push(
        &self,
        centre: DVec3,
        velocity: DVec3,
        thresholds: SleepThresholds,
    ) -> Option<DVec3> {
        let (ground, centre) = (&self.ground, self.pose.transform_point3(centre));
        let transport_acceleration =
            ground.transport_acceleration(centre - ground.origin.position, DVec3::ZERO);
        let slip = velocity
            - stored_velocity(ground.velocity_at(centre), transport_acceleration, self.last_step);
        thresholds
            .is_slow(slip, DVec3::ZERO)
            .then(|| transport_acceleration * self.force_scale - slip * self.damping)
    }
}

/// The constraint that keeps a body at the pose where it is coming to rest, or rests.
///
/// Every state and vector that it is given is in the ground's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RestConstraint {
    pose: DAffine3,
    still_checks: u8,
    /// The velocity and spin that the hold has recently absorbed from the body.
    absorbed: [DVec3; 2],
    /// The acceleration that the hold is resisting, without its downward part.
    strain: DVec3,
}

impl RestConstraint {
    /// A constraint for a body that is slow and supported, but has not settled yet.
    pub fn tentative(pose: DAffine3) -> Self {
        Self { pose, still_checks: 0, absorbed: [DVec3::ZERO; 2], strain: DVec3::ZERO }
    }

    /// A constraint for a body that is known to be at rest.
    pub fn settled(pose: DAffine3) -> Self {
        Self { still_checks: CHECKS_TO_SETTLE, ..Self::tentative(pose) }
    }

    /// The rest pose, in the ground's coordinates.
    pub fn pose(&self) -> DAffine3 {
        self.pose
    }

    /// Whether the body has settled.
    pub fn is_settled(&self) -> bool {
        self.still_checks >= CHECKS_TO_SETTLE
    }

    /// Whether a twentieth of the body's weight or more pushes against the hold. Such a body must
    /// stay held rather than carried, since an engine does not wake a body for a constant force.
    pub fn is_strained(&self, thresholds: SleepThresholds) -> bool {
        self.strain.length() > 2.0 * thresholds.speed
    }

    /// Whether a body in this `state` is within the `thresholds` of the rest pose.
    pub fn contains(&self, state: &RigidState, thresholds: SleepThresholds) -> bool {
        state.velocity.length() <= thresholds.speed
            && state.pose.translation.distance(self.pose.translation) <= thresholds.distance
            && state.pose.matrix3.abs_diff_eq(self.pose.matrix3, MAX_ANGLE)
    }

    /// Counts one check, of a few per second, that found the body still held at this `pose`.
    pub fn count_still_check(&mut self, pose: DAffine3) {
        if !self.is_settled() {
            (self.pose, self.still_checks) = (pose, self.still_checks + 1);
            if self.is_settled() {
                self.absorbed = [DVec3::ZERO; 2];
            }
        }
    }

    /// Damps the `state` of a body that still has gravity, after a `step`. `down` is a unit vector.
    /// Returns false if the hold breaks.
    pub fn hold(
        &mut self,
        state: &mut RigidState,
        down: DVec3,
        thresholds: SleepThresholds,
        step: f64,
    ) -> bool {
        let share = |rate: f64| -libm::expm1(-rate * step);
        // A contact gives way under a load, most of all at first, and that is no push.
        let downward = |vector: DVec3| down * vector.dot(down).max(0.0);
        let ([velocity, spin], mut judged) = (self.absorbed, *state);
        if !self.is_settled() {
            judged.velocity -= downward(state.velocity) / 2.0;
            judged.pose.translation -=
                downward(state.pose.translation - self.pose.translation) / 2.0;
        }
        let is_pushed = (velocity - downward(velocity)).length() > MAX_ABSORBED * thresholds.speed;
        if is_pushed || spin.length() > MAX_ABSORBED || !self.contains(&judged, thresholds) {
            return false;
        }
        let resisted = self.strain + state.velocity * share(DAMPING) / STRAIN_TIME;
        self.strain = resisted * (1.0 - share(STRAIN_TIME.recip()));
        self.strain -= downward(self.strain);
        for (absorbed, motion) in
            self.absorbed.iter_mut().zip([&mut state.velocity, &mut state.spin])
        {
            *absorbed += *motion * share(DAMPING) - *absorbed * share(DECAY_RATE);
            *motion *= 1.0 - share(DAMPING);
        }
        if self.is_settled() {
            state.pose = toward(state.pose, self.pose, share(RETURN_RATE));
        }
        true
    }

    /// Corrects the `state` of a carried body after a `step`. Its velocity is damped only weakly,
    /// so that a steady push builds up and wakes it, but rounding errors do not.
    pub fn carry(
        &mut self,
        state: &mut RigidState,
        thresholds: SleepThresholds,
        step: f64,
    ) -> RestStatus {
        if !(thresholds.is_slow(state.velocity, state.spin) && self.contains(state, thresholds)) {
            return RestStatus::Stirred;
        }
        let left = 1.0 / (1.0 + step);
        (state.velocity, state.spin) = (state.velocity * left, state.spin * left);
        self.absorbed = self.absorbed.map(|absorbed| absorbed * left);
        if thresholds.is_in_place(state.pose, self.pose) {
            return RestStatus::OnCourse;
        }
        state.pose = self.pose;
        RestStatus::Strayed
    }
}

/// A `share` of the way between two poses that are near to each other.
fn toward(from: DAffine3, to: DAffine3, share: f64) -> DAffine3 {
    let turn = to.matrix3 * from.matrix3.inverse();
    let twice_the_angle = DVec3::new(
        turn.y_axis.z - turn.z_axis.y,
        turn.z_axis.x - turn.x_axis.z,
        turn.x_axis.y - turn.y_axis.x,
    );
    // Rotating back from `to` keeps skew from building up.
    let back = DMat3::from_quat(rotation::by(twice_the_angle * (share - 1.0) / 2.0));
    DAffine3::from_mat3_translation(back * to.matrix3, from.translation.lerp(to.translation, share))
}
