//! A player or a projectile: what it is, and what it remembers from tick to tick.

use glam::DVec3;

use super::flight::Lookout;
use super::{BlockId, BodyId, Event, KinematicState, Leg, Light, Worldline};
use crate::{Limits, OutOfRange};

/// A body's past is kept for this many seconds after it was seen, for the sake of its far end.
const AFTERGLOW: f64 = 1.0;

/// What a body touches blocks with. The default is one point.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ContactShape {
    radius: f64,
    points: Vec<DVec3>,
    arm: f64,
}

impl ContactShape {
    /// Each is tried against each near block on every step.
    pub const MAX_POINTS: usize = 64;

    /// A ball of `radius` round each of `points`, or round the origin if there are none.
    pub fn new(radius: f64, points: &[DVec3]) -> Result<Self, OutOfRange> {
        Limits::between(0.0, Limits::LENGTH.max()).check("radius", radius)?;
        Limits::between(0.0, Self::MAX_POINTS as f64)
            .check("the number of contact_points", points.len() as f64)?;
        for &point in points {
            Limits::COORDINATE.check_each("contact_points", point)?;
        }
        let arm = points.iter().map(|point| point.length()).fold(0.0, f64::max);
        Ok(Self { radius, points: points.to_vec(), arm })
    }

    /// Of each ball.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// Along the body's own axes, at rest.
    pub fn points(&self) -> &[DVec3] {
        &self.points
    }

    /// The distance of the furthest point from the origin.
    pub(super) fn arm(&self) -> f64 {
        self.arm
    }
}

/// A body's touch with one block, at the point where it is deepest.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Contact {
    /// What it touches.
    pub block: BlockId,
    /// In the block's rest frame.
    pub depth: f64,
    /// Out of the block, in its rest frame.
    pub normal: DVec3,
    pub(super) point: usize,
}

/// What can befall a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContactEventKind {
    /// It began to touch the block.
    Touched(BlockId),
    /// It ceased to, or the block was removed.
    Parted(BlockId),
    /// It got past the middle of the block, and so leaves on the far side.
    Pierced(BlockId),
    /// It was found so deep in the block that it was moved to the surface.
    Lifted(BlockId),
    /// It ran out of steps, and stood still for the rest of the tick.
    Stalled,
}

/// An incident, with whom it befell and when.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ContactEvent {
    /// To whom.
    pub body: BodyId,
    /// What.
    pub incident: ContactEventKind,
    /// When and where.
    pub motion: KinematicState,
}

/// How a body came to be where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Arrival {
    Flown,
    /// It was put there, perhaps deep in a block.
    Placed,
    /// It had flown there when it was saved.
    Restored,
}

#[derive(Debug)]
pub(super) struct Body {
    pub leg: Leg,
    /// Its steering: radians for each second of its own, about its own axes.
    pub spin: DVec3,
    pub form: ContactShape,
    pub arrival: Arrival,
    pub contacts: Vec<Contact>,
    pub lookout: Lookout,
    pub path: Worldline,
    /// Whether the last leg of its path leads to where it is, and on.
    is_on_path: bool,
}

impl Body {
    pub fn new(leg: Leg, form: ContactShape) -> Self {
        Self {
            leg,
            spin: DVec3::ZERO,
            form,
            arrival: Arrival::Placed,
            contacts: Vec::with_capacity(4),
            lookout: Lookout::new(),
            path: Worldline::new(leg),
            is_on_path: true,
        }
    }

    /// Goes on from where it is as `leg` says.
    pub fn command(&mut self, leg: Leg) {
        self.leg = leg;
        self.path.push(leg);
        self.is_on_path = true;
        self.lookout.alert();
    }

    /// Follows `leg`, and has no past.
    pub fn restart(&mut self, leg: Leg, arrival: Arrival) {
        self.path.restart(leg);
        self.command(leg);
        self.arrival = arrival;
    }

    /// Adds to its path a tick in which no block or steering acted.
    #[inline]
    pub fn record_free_flight(&mut self, light: Light, watcher: Option<Event>) {
        if !self.is_on_path {
            self.record(light, self.leg, watcher);
            self.is_on_path = true;
        }
    }

    /// Adds to its path any other tick, as a straight line from its `start`.
    pub fn record_chord(&mut self, light: Light, start: KinematicState, watcher: Option<Event>) {
        let end = self.leg.motion;
        let velocity = (end.position - start.position) / (end.time - start.time);
        if let Some(Ok(chord)) = watcher.map(|_| light.frame_at(velocity)) {
            self.path.push(Leg::coasting(KinematicState {
                proper_velocity: chord.proper_velocity,
                ..start
            }));
        }
        self.record(light, Leg::coasting(end), watcher);
        self.is_on_path = false;
    }

    fn record(&mut self, light: Light, leg: Leg, watcher: Option<Event>) {
        let Some(watcher) = watcher else { return self.path.restart(leg) };
        self.path.push(leg);
        self.path.forget_seen(light, Event { time: watcher.time - AFTERGLOW, ..watcher });
    }
}
