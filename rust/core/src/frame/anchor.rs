//! A frame for every moment.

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
    /// The frame as the body sees it at the time `since`. It goes on steadily from there.
    line: Frame,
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
        let line =
            Frame { orientation, ..Frame::translating(Motion::at_rest(orientation * -shown_at)) };
        Self { body: Some(body), rotates: true, line, since: snapshot.time() }
    }

    /// Passes through `position` at `velocity`, and from there on keeps its velocity relative to
    /// `body`, or to the system. Its axes keep this `orientation`.
    pub fn coasting(
        snapshot: &Snapshot,
        body: Option<usize>,
        orientation: DQuat,
        position: DVec3,
        velocity: DVec3,
    ) -> Self {
        let base = body.map_or_else(Motion::default, |body| snapshot.motions()[body]);
        let origin = Motion { position, velocity, acceleration: base.acceleration } - base;
        let line = Frame { orientation, ..Frame::translating(origin) };
        Self { body, rotates: false, line, since: snapshot.time() }
    }

    /// Checks a deserialised anchor: its numbers, and that `system` has the body it is tied to.
    pub fn validate(&self, system: &System) -> Result<(), OutOfRange> {
        if let Some(body) = self.body {
            Limits::between(0.0, system.len() as f64 - 1.0)
                .check("the frame's body", body as f64)?;
        }
        let Frame { origin, orientation, spin, spin_rate } = self.line;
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

    /// Whether the ground of `body` stands still in it.
    pub fn holds_still(&self, system: &System, body: usize) -> bool {
        let spins = || system.body(body).day_length != 0.0 || system.body(body).tidally_locked;
        match self.body {
            Some(own) => {
                own == body
                    && (self.rotates || self.line.origin.velocity == DVec3::ZERO && !spins())
            }
            None => *self == Self::default() && !system.moves(body),
        }
    }

    /// The same mooring, after its body has been given another index.
    pub fn renumbered(self, body: usize) -> Self {
        Self { body: Some(body), ..self }
    }

    /// The mooring that goes on as this one does at the moment of `snapshot`, but needs no body.
    pub fn detached(&self, snapshot: &Snapshot) -> Self {
        let line = Frame { spin_rate: DVec3::ZERO, ..self.frame(snapshot) };
        Self { body: None, rotates: false, line, since: snapshot.time() }
    }

    /// The mooring that does not drift during a jump of the clock by `seconds`.
    pub fn delayed(self, seconds: f64) -> Self {
        if self.line == Frame::IDENTITY {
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
        let line = self.line.after(time - self.since);
        match self.body {
            Some(body) if self.rotates => {
                Frame::turning(system, body, time, motion_of(body)).frame_out(&line)
            }
            Some(body) => Frame { origin: motion_of(body) + line.origin, ..line },
            None => line,
        }
    }
}
