//! The choice of a frame in which the player stays near the origin and moves slowly.

use glam::DVec3;

use super::{Frame, FrameAnchor};
use crate::gravity::Snapshot;

/// The distances from a body's centre, in its radii, at which the frame locks to its ground and
/// unlocks again.
const LOCK_RADII: [f64; 2] = [1.25, 1.5];
/// The speeds over the ground at which the frame locks and unlocks, as fractions of the top speed.
const LOCK_SPEEDS: [f64; 2] = [0.4, 0.6];
/// The focus's speed in a coasting frame at which the frame is replaced, as a fraction of the top
/// speed.
const MAX_LAG_SPEED: f64 = 0.1;

/// The limits on the focus's position and speed in the frame that follows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FollowSettings {
    /// The greatest distance from the frame's origin.
    pub distance: f64,
    /// The greatest speed at which the engine is accurate.
    pub top_speed: f64,
}

/// The state of the focus that a frame follows, in the system's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FollowTarget {
    /// The position.
    pub position: DVec3,
    /// The velocity.
    pub velocity: DVec3,
    /// The index of its dominant body.
    pub body: Option<usize>,
    /// Whether it stands on that body, at any height.
    pub has_landed: bool,
}

impl FollowSettings {
    /// The anchor that should replace the `current` one, or `None` if that still suits the `focus`.
    ///
    /// The axes never jump, so that a change of frame is only a shift.
    pub fn next_anchor(
        &self,
        snapshot: &Snapshot,
        current: &FrameAnchor,
        focus: &FollowTarget,
    ) -> Option<FrameAnchor> {
        let frame = current.frame(snapshot);
        let is_near = frame.point_in(focus.position).length() <= self.distance;
        let locked_body = self.locked_body(snapshot, current, focus);
        let is_suitable = current.body() == focus.body
            && current.rotates() == locked_body.is_some()
            && is_near
            && (locked_body.is_some()
                || frame.spin == DVec3::ZERO
                    && frame.origin.velocity.distance(focus.velocity)
                        <= MAX_LAG_SPEED * self.top_speed);
        (!is_suitable).then(|| match locked_body {
            Some(body) => {
                let centre = frame.vector_in(snapshot.motions()[body].position - focus.position);
                FrameAnchor::on_ground(
                    snapshot,
                    body,
                    frame.orientation,
                    self.exact_position(centre),
                )
            }
            None => {
                let FollowTarget { body, position, velocity, .. } = *focus;
                FrameAnchor::coasting(snapshot, body, frame.orientation, position, velocity)
            }
        })
    }

    /// The body to whose ground the frame should lock, if any.
    fn locked_body(
        &self,
        snapshot: &Snapshot,
        current: &FrameAnchor,
        focus: &FollowTarget,
    ) -> Option<usize> {
        let body = focus.body?;
        let (ground, radius) = (Frame::ground(snapshot, body), snapshot.system().body(body).radius);
        let held = usize::from(current.rotates() && current.body() == Some(body));
        let is_low = focus.position.distance(ground.origin.position) < radius * LOCK_RADII[held];
        let speed = focus.velocity.distance(ground.velocity_at(focus.position));
        ((is_low || focus.has_landed) && speed < self.top_speed * LOCK_SPEEDS[held]).then_some(body)
    }

    /// A position for a body's `centre` that a 32-bit float holds exactly, so that a shift adds no
    /// rounding to the ground. A small body goes to the origin, and then needs no more shifts.
    fn exact_position(&self, centre: DVec3) -> DVec3 {
        if centre.length() < self.distance / 2.0 {
            return DVec3::ZERO;
        }
        let grid = libm::exp2(libm::log2(centre.length()).ceil() - 22.0);
        if grid > self.distance / 2.0 { centre } else { (centre / grid).round() * grid }
    }
}
