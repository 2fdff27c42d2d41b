//! A player or a projectile: its shape, its motion, and what is cached from tick to tick.

use glam::DVec3;

use super::tick::NeighbourCache;
use super::{BlockId, BodyId, Event, KinematicState, Leg, Light, Worldline};
use crate::{Limits, OutOfRange};

/// A body's past is kept for this many seconds after it was seen, for the sake of its far end.
const PAST_MARGIN: f64 = 1.0;

/// The shape with which a body touches blocks. The default is one point.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ContactShape {
    radius: f64,
    points: Vec<DVec3>,
    arm: f64,
}

impl ContactShape {
    /// The most contact points. Each is tested against each nearby block on every step.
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

    /// The radius of each ball.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// The centres of the balls, in the body's own axes and rest frame.
    pub fn points(&self) -> &[DVec3] {
        &self.points
    }

    /// The distance of the furthest point from the origin.
    pub(super) fn arm(&self) -> f64 {
        self.arm
    }
}

/// A body's contact with one block, at the point where it is deepest.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Contact {
    /// The block.
    pub block: BlockId,
    /// The penetration depth, in the block's rest frame.
    pub depth: f64,
    /// The normal out of the block, in the block's rest frame.
    pub normal: DVec3,
    pub(super) point: usize,
}

/// The kinds of [`ContactEvent`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContactEventKind {
    /// It began to touch the block.
    Touched(BlockId),
    /// It stopped touching the block, or the block was removed.
    Parted(BlockId),
    /// It got past the middle of the block, and so leaves on the far side.
    Pierced(BlockId),
    /// It was found so deep in the block that it was moved to the surface.
    Lifted(BlockId),
    /// It ran out of steps, and stood still for the rest of the tick.
    Stalled,
}

/// Something that happened to a body during a tick.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ContactEvent {
    /// The body.
    pub body: BodyId,
    /// The kind of event.
    pub incident: ContactEventKind,
    /// The body's state when it happened.
    pub motion: KinematicState,
}

/// How a body got to its position, which decides whether it may be lifted out of a block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Placement {
    Moved,
    /// It was placed there, perhaps deep in a block.
    Placed,
    /// It was restored from a saved state, to which it had moved normally.
    Restored,
}

#[derive(Debug)]
pub(super) struct RelativisticBody {
    pub leg: Leg,
    /// The angular velocity about its own axes, in radians per second of proper time.
    pub spin: DVec3,
    pub contact_shape: ContactShape,
    pub placement: Placement,
    pub contacts: Vec<Contact>,
    pub neighbour_cache: NeighbourCache,
    pub path: Worldline,
    /// Whether the last leg of its worldline still describes its motion.
    is_on_path: bool,
}

impl RelativisticBody {
    pub fn new(leg: Leg, contact_shape: ContactShape) -> Self {
        Self {
            leg,
            spin: DVec3::ZERO,
            contact_shape,
            placement: Placement::Placed,
            contacts: Vec::with_capacity(4),
            neighbour_cache: NeighbourCache::new(),
            path: Worldline::new(leg),
            is_on_path: true,
        }
    }

    /// Continues from its present state along `leg`.
    pub fn command(&mut self, leg: Leg) {
        self.leg = leg;
        self.path.push(leg);
        self.is_on_path = true;
        self.neighbour_cache.invalidate_step();
    }

    /// Follows `leg`, and discards its past.
    pub fn restart(&mut self, leg: Leg, placement: Placement) {
        self.path.restart(leg);
        self.command(leg);
        self.placement = placement;
    }

    /// Adds to its path a tick in which no block or steering acted.
    #[inline]
    pub fn record_free_flight(&mut self, light: Light, observer: Option<Event>) {
        if !self.is_on_path {
            self.record(light, self.leg, observer);
            self.is_on_path = true;
        }
    }

    /// Adds to its path a tick in which forces acted, as a straight line from its `start`.
    pub fn record_chord(&mut self, light: Light, start: KinematicState, observer: Option<Event>) {
        let end = self.leg.motion;
        let velocity = (end.position - start.position) / (end.time - start.time);
        if let Some(Ok(chord)) = observer.map(|_| light.frame_at(velocity)) {
            self.path.push(Leg::coasting(KinematicState {
                proper_velocity: chord.proper_velocity,
                ..start
            }));
        }
        self.record(light, Leg::coasting(end), observer);
        self.is_on_path = false;
    }

    fn record(&mut self, light: Light, leg: Leg, observer: Option<Event>) {
        let Some(observer) = observer else { return self.path.restart(leg) };
        self.path.push(leg);
        self.path.forget_seen(light, Event { time: observer.time - PAST_MARGIN, ..observer });
    }
}
