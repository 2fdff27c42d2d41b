//! One step of a path, readable at any time within it.

use crate::gravity::System;
use crate::orbit::{Conic, Motion};

/// One step of a path, as the quintic that matches the motion at both ends. Motions are relative to
/// the body `frame`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub time: f64,
    pub length: f64,
    pub frame: Option<usize>,
    pub from: Motion,
    pub to: Motion,
    /// Above zero for many laps of an ellipse round this mass, in place of the quintic.
    pub gm: f64,
}

impl Segment {
    pub fn end(&self) -> f64 {
        self.time + self.length
    }

    pub fn in_frame(&self, time: f64) -> Motion {
        let (h, from, to) = (self.length, self.from, self.to);
        // The square of a shorter length would underflow.
        if h < 1e-100 {
            return from;
        }
        let s = ((time - self.time) / h).clamp(0.0, 1.0);
        if self.gm > 0.0 {
            let ellipse = Conic { gm: self.gm, offset: from.position, velocity: from.velocity };
            return ellipse.after(s * h).map_or(from, |it| it.motion());
        }
        // The difference between the end and the parabola that leaves the start.
        let p = (to.position - from.position - (from.velocity + from.acceleration * (h / 2.0)) * h)
            / (h * h);
        let v = (to.velocity - from.velocity) / h - from.acceleration;
        let a = to.acceleration - from.acceleration;
        let (c3, c4, c5) =
            (p * 10.0 - v * 4.0 + a * 0.5, v * 7.0 - p * 15.0 - a, p * 6.0 - v * 3.0 + a * 0.5);
        let t = s * h;
        Motion {
            position: from.position
                + (from.velocity + (from.acceleration / 2.0 + (c3 + (c4 + c5 * s) * s) * s) * t)
                    * t,
            velocity: from.velocity
                + (from.acceleration + (c3 * 3.0 + (c4 * 4.0 + c5 * (5.0 * s)) * s) * s) * t,
            acceleration: from.acceleration + (c3 * 6.0 + (c4 * 12.0 + c5 * (20.0 * s)) * s) * s,
        }
    }

    /// The motion at `time` relative to `body`, or the global motion.
    pub fn seen_from(&self, system: &System, body: Option<usize>, time: f64) -> Motion {
        let motion = self.in_frame(time);
        if body == self.frame {
            return motion;
        }
        let of = |body: Option<usize>| {
            body.map_or_else(Motion::default, |body| system.motion_at(body, time))
        };
        motion + (of(self.frame) - of(body))
    }

    /// The part before `time`.
    pub fn until(&self, time: f64) -> Self {
        Self { length: (time - self.time).max(0.0), to: self.in_frame(time), ..*self }
    }
}
