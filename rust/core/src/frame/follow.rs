//! Which frame keeps a player small and slow.

use glam::DVec3;

use super::{Frame, FrameAnchor};
use crate::gravity::Snapshot;

/// The distances from a body's centre, in its radii, at which its ground is held and let go.
const HELD_WITHIN: [f64; 2] = [1.25, 1.5];
/// Likewise the speeds over the ground, as shares of the top speed.
const HELD_BELOW: [f64; 2] = [0.4, 0.6];
/// In flight, the frame catches up at this share of the top speed.
const LAGS_BY: f64 = 0.1;

/// How far a frame lets its focus stray.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FollowSettings {
    /// From the origin.
    pub distance: f64,
    /// The speed that the engine can be trusted with.
    pub top_speed: f64,
}

/// What a frame follows. Vectors are the system's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FollowTarget {
    /// Where it is.
    pub position: DVec3,
    /// How it moves.
    pub velocity: DVec3,
    /// The body that it belongs to.
    pub body: Option<usize>,
    /// Whether it stands on that body, however high.
    pub has_landed: bool,
}

impl FollowSettings {
    /// The mooring that should take the place of the `current` one, if that no longer serves.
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
        let landing = self.landing(snapshot, current, focus);
        let serves = current.body() == focus.body
            && current.rotates() == landing.is_some()
            && is_near
            && (landing.is_some()
                || frame.spin == DVec3::ZERO
                    && frame.origin.velocity.distance(focus.velocity) <= LAGS_BY * self.top_speed);
        (!serves).then(|| match landing {
            Some(body) => {
                let centre = frame.vector_in(snapshot.motions()[body].position - focus.position);
                FrameAnchor::on_ground(snapshot, body, frame.orientation, self.exact_place(centre))
            }
            None => {
                let FollowTarget { body, position, velocity, .. } = *focus;
                FrameAnchor::coasting(snapshot, body, frame.orientation, position, velocity)
            }
        })
    }

    /// The body whose ground is to be held still.
    fn landing(
        &self,
        snapshot: &Snapshot,
        current: &FrameAnchor,
        focus: &FollowTarget,
    ) -> Option<usize> {
        let body = focus.body?;
        let (ground, radius) = (Frame::ground(snapshot, body), snapshot.system().body(body).radius);
        let held = usize::from(current.rotates() && current.body() == Some(body));
        let is_low = focus.position.distance(ground.origin.position) < radius * HELD_WITHIN[held];
        let speed = focus.velocity.distance(ground.velocity_at(focus.position));
        ((is_low || focus.has_landed) && speed < self.top_speed * HELD_BELOW[held]).then_some(body)
    }

    /// A place for a body's `centre` that a 32-bit float holds exactly, so that a shift does not
    /// round the ground anew. A small body goes to the origin, and then needs no more shifts.
    fn exact_place(&self, centre: DVec3) -> DVec3 {
        if centre.length() < self.distance / 2.0 {
            return DVec3::ZERO;
        }
        let grid = (centre.length().log2().ceil() - 22.0).exp2();
        if grid > self.distance / 2.0 { centre } else { (centre / grid).round() * grid }
    }
}
