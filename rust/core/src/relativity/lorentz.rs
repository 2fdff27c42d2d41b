//! Events, and the inertial frames that they are measured in.

use std::ops::{Add, Sub};

use glam::{DMat3, DQuat, DVec3};

use crate::math::outer;
use crate::{Limits, OutOfRange};

/// The speed of light, which every law here depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub(super) speed: f64,
    /// 1/c².
    pub(super) inverse_square: f64,
}

/// The error for a speed that is not below the speed of light.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("cannot be {speed} long, since light_speed is {light_speed}. Use a lower speed.")]
#[non_exhaustive]
pub struct TooFast {
    /// The speed that was asked for.
    pub speed: f64,
    /// The speed of light, which it must stay below.
    pub light_speed: f64,
}

impl Light {
    /// The greatest Lorentz factor. Past it, an `f64` cannot tell a speed from light's.
    pub const MAX_GAMMA: f64 = 1e9;
    /// The greatest speed, as a fraction of light's. Anything faster is the speed of light rounded
    /// to 32 bits.
    const TOP_SHARE: f64 = 1.0 - 2e-7;

    /// Light that travels at `speed`.
    pub fn new(speed: f64) -> Result<Self, OutOfRange> {
        let speed = Limits::between(1e-3, 1e12).check("light_speed", speed)?;
        Ok(Self { speed, inverse_square: speed.powi(-2) })
    }

    /// The speed, in world units per second.
    pub fn speed(self) -> f64 {
        self.speed
    }

    /// The frame that has this proper velocity.
    #[inline]
    pub fn frame(self, proper_velocity: DVec3) -> InertialFrame {
        let gamma = self.gamma(proper_velocity);
        InertialFrame {
            light: self,
            proper_velocity,
            gamma,
            boost_factor: self.inverse_square / (gamma + 1.0),
        }
    }

    /// The frame that has this ordinary velocity.
    pub fn frame_at(self, velocity: DVec3) -> Result<InertialFrame, TooFast> {
        let (speed, light_speed) = (velocity.length(), self.speed);
        let share = speed / light_speed;
        if share < Self::TOP_SHARE {
            Ok(self.frame(velocity / ((1.0 - share) * (1.0 + share)).sqrt()))
        } else {
            Err(TooFast { speed, light_speed })
        }
    }

    #[inline]
    pub(super) fn gamma(self, proper_velocity: DVec3) -> f64 {
        (1.0 + proper_velocity.length_squared() * self.inverse_square).sqrt()
    }

    /// The length of the proper velocity that has [`Self::MAX_GAMMA`].
    pub(super) fn top_proper_speed(self) -> f64 {
        Self::MAX_GAMMA * self.speed
    }

    /// Whether light from the event `from` has had the time to get `to` another.
    pub(super) fn reaches(self, from: Event, to: Event) -> bool {
        let (way, range) = (to.position - from.position, self.speed * (to.time - from.time));
        range >= 0.0 && range * range >= way.length_squared()
    }
}

/// A time and a place, or the difference of two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Event {
    /// The time, in seconds.
    pub time: f64,
    /// The position, in world units.
    pub position: DVec3,
}

impl Event {
    /// The event at `time` and `position`.
    #[inline]
    pub fn new(time: f64, position: DVec3) -> Self {
        Self { time, position }
    }
}

impl Add for Event {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.time + other.time, self.position + other.position)
    }
}

impl Sub for Event {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.time - other.time, self.position - other.position)
    }
}

/// An inertial frame. It shares the world's origin, and its axes are parallel to the world's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InertialFrame {
    pub(super) light: Light,
    pub(super) proper_velocity: DVec3,
    pub(super) gamma: f64,
    /// 1/(c²(γ+1)). Written with this, no formula loses digits at low speed.
    pub(super) boost_factor: f64,
}

impl InertialFrame {
    /// The distance that it covers in the world in each second of its own.
    pub fn proper_velocity(&self) -> DVec3 {
        self.proper_velocity
    }

    /// The distance that it covers in each second of the world's.
    #[inline]
    pub fn velocity(&self) -> DVec3 {
        self.proper_velocity * self.gamma.recip()
    }

    /// The Lorentz factor.
    pub fn gamma(&self) -> f64 {
        self.gamma
    }

    /// Transforms an event from this frame to the world's.
    #[inline]
    pub fn to_world(&self, event: Event) -> Event {
        self.boost(self.proper_velocity, event)
    }

    /// Transforms an event from the world's frame to this one.
    #[inline]
    pub fn to_rest(&self, event: Event) -> Event {
        self.boost(-self.proper_velocity, event)
    }

    /// Adds velocities: the frame that moves through this one as `relative` does through the world.
    pub fn compose(&self, relative: &Self) -> Self {
        self.light.frame(self.to_world(relative.four_velocity()).position)
    }

    /// Subtracts velocities: how `other` moves through this frame.
    pub fn relative(&self, other: &Self) -> Self {
        self.light.frame(self.to_rest(other.four_velocity()).position)
    }

    /// The Lorentz contraction: the matrix from a length at rest in this frame to that length in
    /// the world.
    #[inline]
    pub fn contraction(&self) -> DMat3 {
        let u = self.proper_velocity;
        DMat3::IDENTITY - outer(u * (self.boost_factor / self.gamma), u)
    }

    /// The inverse of [`Self::contraction`].
    pub fn expansion(&self) -> DMat3 {
        DMat3::IDENTITY + outer(self.proper_velocity * self.boost_factor, self.proper_velocity)
    }

    /// The Wigner rotation of a body that one boost takes from this frame to `next`.
    pub fn wigner_rotation(&self, next: &Self) -> DQuat {
        let (from, to) = (self.proper_velocity, next.proper_velocity * self.light.inverse_square);
        let scalar = (self.gamma + 1.0) * (next.gamma + 1.0) - from.dot(to);
        DQuat::from_vec4(to.cross(from).extend(scalar)).normalize()
    }

    #[inline]
    pub(super) fn four_velocity(&self) -> Event {
        Event::new(self.gamma, self.proper_velocity)
    }

    #[inline]
    fn boost(&self, u: DVec3, Event { time, position }: Event) -> Event {
        let along = u.dot(position);
        Event::new(
            self.gamma * time + along * self.light.inverse_square,
            position + u * (time + along * self.boost_factor),
        )
    }
}
