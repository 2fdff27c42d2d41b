//! The rule that gives the engine's frame at any time.

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

use super::Frame;
use crate::gravity::{Snapshot, System};
use crate::orbit::Motion;
use crate::{Limits, OutOfRange};

/// What the engine's frame is tied to. The default is the system's own frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FrameAnchor {
    body: Option<usize>,
    rotates: bool,
    /// The frame relative to the body at the time `since`. It moves uniformly from there.
    relative_frame: Frame,
    since: f64,
}

impl FrameAnchor {
    /// Holds the centre of `body` at the origin, and keeps the system's axes.
    pub fn at_centre(body: usize) -> Self {
        Self { body: Some(body), ..Self::default() }
    }

    /// Holds the ground of `body` still, with its centre shown at `shown_at`. At the moment of
    /// `snapshot`, the axes have this `orientation`.
    pub fn on_ground(
        snapshot: &Snapshot,
        body: usize,
        orientation: DQuat,
        shown_at: DVec3,
    ) -> Self {
        let spin = snapshot.system().spin_at(body, snapshot.time());
        let orientation = (spin.orientation.conjugate() * orientation).normalize();
        let relative_frame =
            Frame { orientation, ..Frame::translating(Motion::at_rest(orientation * -shown_at)) };
        Self { body: Some(body), rotates: true, relative_frame, since: snapshot.time() }
    }

    /// An anchor whose origin passes through `position` at `velocity`, and then keeps its velocity
    /// relative to `body`, or to the system. Its axes keep this `orientation`.
    pub fn coasting(
        snapshot: &Snapshot,
        body: Option<usize>,
        orientation: DQuat,
        position: DVec3,
        velocity: DVec3,
    ) -> Self {
        let base = body.map_or_else(Motion::default, |body| snapshot.motions()[body]);
        let origin = Motion { position, velocity, acceleration: base.acceleration } - base;
        let relative_frame = Frame { orientation, ..Frame::translating(origin) };
        Self { body, rotates: false, relative_frame, since: snapshot.time() }
    }

    /// Checks a deserialised anchor: its numbers, and that `system` has the body it is tied to.
    pub fn validate(&self, system: &System) -> Result<(), OutOfRange> {
        if let Some(body) = self.body {
            Limits::between(0.0, system.len() as f64 - 1.0)
                .check("the frame's body", body as f64)?;
        }
        let Frame { origin, orientation, spin, spin_rate } = self.relative_frame;
        for vector in [origin.position, origin.velocity, origin.acceleration, spin, spin_rate] {
            Limits::between(-1e18, 1e18).check_each("the frame's motion", vector)?;
        }
        Limits::between(0.999, 1.001)
            .check("the length of the frame's rotation", orientation.length())?;
        Limits::between(-1e13, 1e13).check("the frame's time", self.since).map(drop)
    }

    /// The index of the body that it is tied to.
    pub fn body(&self) -> Option<usize> {
        self.body
    }

    /// Whether it turns with that body.
    pub fn rotates(&self) -> bool {
        self.rotates
    }

    /// Whether the ground of `body` is at rest in this anchor's frame.
    pub fn holds_still(&self, system: &System, body: usize) -> bool {
        let spins = || system.body(body).day_length != 0.0 || system.body(body).tidally_locked;
        match self.body {
            Some(own) => {
                own == body
                    && (self.rotates
                        || self.relative_frame.origin.velocity == DVec3::ZERO && !spins())
            }
            None => *self == Self::default() && !system.moves(body),
        }
    }

    /// The same anchor, after its body has been given another index.
    pub fn renumbered(self, body: usize) -> Self {
        Self { body: Some(body), ..self }
    }

    /// An anchor that continues this one's motion from the time of `snapshot`, but is tied to no
    /// body.
    pub fn detached(&self, snapshot: &Snapshot) -> Self {
        let relative_frame = Frame { spin_rate: DVec3::ZERO, ..self.frame(snapshot) };
        Self { body: None, rotates: false, relative_frame, since: snapshot.time() }
    }

    /// The anchor to use after the clock jumps by `seconds`, so that the frame does not drift in
    /// the jump.
    pub fn delayed(self, seconds: f64) -> Self {
        if self.relative_frame == Frame::IDENTITY {
            self
        } else {
            Self { since: self.since + seconds, ..self }
        }
    }

    /// Its frame at the moment of `snapshot`.
    pub fn frame(&self, snapshot: &Snapshot) -> Frame {
        self.frame_by(snapshot.system(), snapshot.time(), |body| snapshot.motions()[body])
    }

    /// Its frame at any `time`.
    pub fn frame_at(&self, system: &System, time: f64) -> Frame {
        self.frame_by(system, time, |body| system.motion_at(body, time))
    }

    fn frame_by(&self, system: &System, time: f64, motion_of: impl Fn(usize) -> Motion) -> Frame {
        let relative_frame = self.relative_frame.after(time - self.since);
        match self.body {
            Some(body) if self.rotates => {
                Frame::turning(system, body, time, motion_of(body)).frame_out(&relative_frame)
            }
            Some(body) => {
                Frame { origin: motion_of(body) + relative_frame.origin, ..relative_frame }
            }
            None => relative_frame,
        }
    }
}
