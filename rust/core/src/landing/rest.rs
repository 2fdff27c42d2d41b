//! When a body has settled, and when it has been disturbed.
//!
//! An engine lets a body creep over moving ground for ever, and lets a stack on a globe rattle until
//! it falls. So a slow body that lies on something is *held*: its motion is damped, though so weakly
//! that any push breaks the hold. One that stays has settled, and is *carried*: it goes along with
//! the ground and has no weight, as a sleeping body has none, and so no contact can shake it.

use glam::{DAffine3, DMat3, DQuat, DVec3};

use crate::frame::{Frame, RigidState};
use crate::stepping::{force_scale, stored_velocity};

/// The looks that a body must be held for before it has settled.
const PATIENCE: u8 = 3;
/// What rounding to 32 bits does to a body in contact, as a share of its coordinates.
const ROUNDING: f64 = 1.5e-6;
/// The rates per second at which a hold damps a body's motion, draws it back, and forgets.
const DAMPING: f64 = 40.0;
const RETURN: f64 = 15.0;
const FORGETTING: f64 = 0.4;
/// The seconds over which a push on a held body is averaged.
const STRAIN_TIME: f64 = 0.125;
/// The radians by which a held body may turn, and the radians per second that wake a carried one.
const ANGLE: f64 = 0.04;
const STIRRING_SPIN: f64 = 0.1;
/// The most that a hold takes from a body: in radians per second, and in calm speeds.
const GRIP: f64 = 1.5;

/// How little a body moves while it counts as still.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SleepThresholds {
    /// Over the ground.
    pub speed: f64,
    /// From its place.
    distance: f64,
    /// The part of that which needs no mending.
    slack: f64,
    /// The speed that wakes a carried body.
    stirring: f64,
}

impl SleepThresholds {
    /// For a body that weighs `weight` for each unit of its mass, at this `distance` from the
    /// engine's origin. At Earth's gravity that is 0.25 m/s and 3 cm.
    pub fn new(weight: f64, distance: f64) -> Self {
        let rounding = (ROUNDING * distance).min(weight / 100.0);
        Self {
            speed: weight / 40.0,
            distance: weight / 320.0 + rounding,
            slack: weight / 8000.0 + rounding / 8.0,
            stirring: weight / 160.0 + (10.0 * rounding).min(weight / 60.0),
        }
    }

    /// Whether a carried body that moves so over its ground is undisturbed.
    #[inline]
    fn is_slow(self, velocity: DVec3, spin: DVec3) -> bool {
        velocity.length_squared() <= self.stirring.powi(2)
            && spin.length_squared() <= STIRRING_SPIN.powi(2)
    }

    #[inline]
    fn is_in_place(self, pose: DAffine3, place: DAffine3) -> bool {
        pose.translation.distance_squared(place.translation) <= self.slack.powi(2)
            && pose.matrix3.abs_diff_eq(place.matrix3, ANGLE / 40.0)
    }
}

/// What a carried body needs before its next step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RestStatus {
    /// Only the ground's velocity.
    OnCourse,
    /// To be put back as well.
    Strayed,
    /// Its weight: something has touched or pushed it.
    Stirred,
}

/// A moving ground between two steps, ready to be asked about many carried bodies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MovingGround {
    ground: Frame,
    pose: DAffine3,
    last_step: f64,
    force_scale: f64,
    /// The rate at which a slip is taken away.
    damping: f64,
}

impl MovingGround {
    /// For a `ground` as an engine sees it. The `next_step` is longer than zero.
    pub fn new(ground: Frame, last_step: f64, next_step: f64) -> Self {
        let (force_scale, damping) = (force_scale(last_step, next_step), (1.0 + next_step).recip());
        Self { ground, pose: ground.pose(), last_step, force_scale, damping }
    }

    /// Whether a body is in its `berth` and turns with it, by the pose and the spin that the engine
    /// has `shown`.
    #[inline]
    pub fn is_in_place(
        &self,
        berth: &RestConstraint,
        shown: &RigidState,
        calm: SleepThresholds,
    ) -> bool {
        calm.is_slow(DVec3::ZERO, shown.spin - self.ground.spin)
            && calm.is_in_place(shown.pose, self.pose * berth.pose)
    }

    /// The acceleration that keeps a centre of mass at `centre` of the ground's coordinates, unless
    /// the `velocity` that the engine stores shows that the body has been disturbed. Together with
    /// [`Self::is_in_place`], it is a quick way to [`RestStatus::OnCourse`].
    #[inline]
    pub fn push(&self, centre: DVec3, velocity: DVec3, calm: SleepThresholds) -> Option<DVec3> {
        let (ground, centre) = (&self.ground, self.pose.transform_point3(centre));
        let carrying = ground.carrying(centre - ground.origin.position, DVec3::ZERO);
        let slip = velocity - stored_velocity(ground.velocity_at(centre), carrying, self.last_step);
        calm.is_slow(slip, DVec3::ZERO).then(|| carrying * self.force_scale - slip * self.damping)
    }
}

/// The place on the ground where a body is coming to rest, or rests.
///
/// Every state and vector that it is given is in the ground's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RestConstraint {
    pose: DAffine3,
    calm_looks: u8,
    /// The velocity and the spin that the hold has lately taken from the body.
    taken: [DVec3; 2],
    /// The acceleration that it is resisting, but for that of sinking.
    strain: DVec3,
}

impl RestConstraint {
    /// For a body that is slow, and lies on something.
    pub fn tentative(pose: DAffine3) -> Self {
        Self { pose, calm_looks: 0, taken: [DVec3::ZERO; 2], strain: DVec3::ZERO }
    }

    /// For a body that is known to rest.
    pub fn settled(pose: DAffine3) -> Self {
        Self { calm_looks: PATIENCE, ..Self::tentative(pose) }
    }

    /// In the ground's coordinates.
    pub fn pose(&self) -> DAffine3 {
        self.pose
    }

    /// Whether the body has settled.
    pub fn is_settled(&self) -> bool {
        self.calm_looks >= PATIENCE
    }

    /// Whether a twentieth of its weight or more pushes against the hold. Such a body is to stay
    /// held until the hold breaks, since an engine does not wake one for a push that merely goes on.
    pub fn is_strained(&self, calm: SleepThresholds) -> bool {
        self.strain.length() > 2.0 * calm.speed
    }

    /// Whether a body in this `state` is still in it.
    pub fn contains(&self, state: &RigidState, calm: SleepThresholds) -> bool {
        state.velocity.length() <= calm.speed
            && state.pose.translation.distance(self.pose.translation) <= calm.distance
            && state.pose.matrix3.abs_diff_eq(self.pose.matrix3, ANGLE)
    }

    /// Counts one of the looks, a few a second, that have found the body still held at this `pose`.
    pub fn count_still_check(&mut self, pose: DAffine3) {
        if !self.is_settled() {
            (self.pose, self.calm_looks) = (pose, self.calm_looks + 1);
            if self.is_settled() {
                self.taken = [DVec3::ZERO; 2];
            }
        }
    }

    /// Holds a body that has its weight, toward the unit vector `down`, after a `step`. Says whether
    /// it stays.
    pub fn hold(
        &mut self,
        state: &mut RigidState,
        down: DVec3,
        calm: SleepThresholds,
        step: f64,
    ) -> bool {
        let share = |rate: f64| -(-rate * step).exp_m1();
        // A contact gives way under a load, most of all at first, and that is no push.
        let sinking = |vector: DVec3| down * vector.dot(down).max(0.0);
        let ([velocity, spin], mut judged) = (self.taken, *state);
        if !self.is_settled() {
            judged.velocity -= sinking(state.velocity) / 2.0;
            judged.pose.translation -=
                sinking(state.pose.translation - self.pose.translation) / 2.0;
        }
        let is_pushed = (velocity - sinking(velocity)).length() > GRIP * calm.speed;
        if is_pushed || spin.length() > GRIP || !self.contains(&judged, calm) {
            return false;
        }
        let resisted = self.strain + state.velocity * share(DAMPING) / STRAIN_TIME;
        self.strain = resisted * (1.0 - share(STRAIN_TIME.recip()));
        self.strain -= sinking(self.strain);
        for (taken, motion) in self.taken.iter_mut().zip([&mut state.velocity, &mut state.spin]) {
            *taken += *motion * share(DAMPING) - *taken * share(FORGETTING);
            *motion *= 1.0 - share(DAMPING);
        }
        if self.is_settled() {
            state.pose = toward(state.pose, self.pose, share(RETURN));
        }
        true
    }

    /// Mends the `state` of a weightless body after a `step`. Its velocity is left to grow, so that
    /// a steady push shows, while the knocks that rounding gives it do not add up.
    pub fn carry(
        &mut self,
        state: &mut RigidState,
        calm: SleepThresholds,
        step: f64,
    ) -> RestStatus {
        if !(calm.is_slow(state.velocity, state.spin) && self.contains(state, calm)) {
            return RestStatus::Stirred;
        }
        let left = 1.0 / (1.0 + step);
        (state.velocity, state.spin) = (state.velocity * left, state.spin * left);
        self.taken = self.taken.map(|taken| taken * left);
        if calm.is_in_place(state.pose, self.pose) {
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
    // Back from `to`, so that no skew can build up.
    let back = DMat3::from_quat(DQuat::from_scaled_axis(twice_the_angle * (share - 1.0) / 2.0));
    DAffine3::from_mat3_translation(back * to.matrix3, from.translation.lerp(to.translation, share))
}
