//! A path through time: the past that others still see, and the future that is planned.

use std::collections::VecDeque;

use super::{Event, InertialFrame, KinematicState, Leg, Light};
use crate::math::root;

/// The path of a body or block: at least one leg, in order of time. Before the first leg, it
/// coasted.
#[derive(Clone, Debug)]
pub struct Worldline {
    legs: VecDeque<Leg>,
}

impl Worldline {
    /// Past this many legs, the oldest is forgotten.
    pub const MAX_LEGS: usize = 1024;

    /// The worldline that coasts until `leg` starts, and then follows it.
    pub fn new(leg: Leg) -> Self {
        Self { legs: VecDeque::from([leg]) }
    }

    /// Its legs, oldest first.
    pub fn legs(&self) -> impl ExactSizeIterator<Item = &Leg> {
        self.legs.iter()
    }

    /// The path from `time` on, until the next change.
    pub fn at(&self, light: Light, time: f64) -> Leg {
        let leg = &self.legs[self.last_where(|leg| leg.motion.time <= time)];
        leg.resumed_at(KinematicState { time, ..leg.after(light, time - leg.motion.time) })
    }

    /// The motion that it had when it sent the light that gets to `event`.
    pub fn retarded(&self, light: Light, event: Event) -> KinematicState {
        self.retarded_leg(light, event).motion
    }

    pub(super) fn retarded_leg(&self, light: Light, event: Event) -> Leg {
        let leg = &self.legs[self.last_where(|leg| light.reaches(leg.motion.event(), event))];
        leg.resumed_at(leg.retarded(light, event))
    }

    /// The motion that it has at the moment of `event`, by the clocks of `frame`.
    pub fn simultaneous(&self, frame: &InertialFrame, event: Event) -> KinematicState {
        let motion = |later: f64| self.at(frame.light, event.time + later).motion;
        let lead = |later: f64| frame.to_rest(motion(later).event() - event).time;
        // The least rate at which the frame's time advances along any path.
        let slowest = (frame.gamma + frame.proper_velocity.length() / frame.light.speed).recip();
        motion(root(0.0, -2.0 * lead(0.0) / slowest, lead))
    }

    /// Adds `leg`, in place of whatever began with it or was planned for later.
    pub(super) fn push(&mut self, leg: Leg) {
        while self.legs.pop_back_if(|last| last.motion.time >= leg.motion.time).is_some() {}
        if self.legs.len() == Self::MAX_LEGS {
            self.legs.pop_front();
        }
        self.legs.push_back(leg);
    }

    pub(super) fn restart(&mut self, leg: Leg) {
        self.legs.clear();
        self.legs.push_back(leg);
    }

    pub(super) fn last(&self) -> &Leg {
        &self.legs[self.legs.len() - 1]
    }

    /// Forgets the legs whose ends have already been seen at `event`.
    pub(super) fn forget_seen(&mut self, light: Light, event: Event) {
        while self.legs.get(1).is_some_and(|next| light.reaches(next.motion.event(), event)) {
            self.legs.pop_front();
        }
    }

    pub(super) fn motions_mut(&mut self) -> impl Iterator<Item = &mut KinematicState> {
        self.legs.iter_mut().map(|leg| &mut leg.motion)
    }

    fn last_where(&self, holds: impl Fn(&Leg) -> bool) -> usize {
        self.legs.partition_point(holds).saturating_sub(1)
    }
}
