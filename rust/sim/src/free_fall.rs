//! A point that falls through the celestial bodies' gravity, with no body in the engine.

use std::sync::Arc;

use cozy_physics_core::frame::Frame;
use cozy_physics_core::gravity::System;
use cozy_physics_core::orbit::Motion;
use cozy_physics_core::prediction::{Coast, ForceSampler, Forces, InitialState};
use glam::DVec3;

use crate::Clock;

/// A path that needs more steps than these in one tick is left where they end.
const MAX_STEPS: usize = 2000;
/// The seconds that the path is worked out ahead.
const LOOK_AHEAD: f64 = 10.0;

/// The path of a walker who drifts in vacuum. It holds under time warp, and at any distance.
pub struct FreeFall {
    motion: Motion,
    time: f64,
    path: Option<(Arc<System>, ForceSampler, Coast)>,
    has_ended: bool,
}

impl FreeFall {
    /// From a finite true `position` and `velocity` at `time`.
    pub fn new(position: DVec3, velocity: DVec3, time: f64) -> Self {
        let motion = Motion { velocity, ..Motion::at_rest(position) };
        Self { motion, time, path: None, has_ended: false }
    }

    /// The true motion at which [`Self::advance`] has left it.
    pub fn motion(&self) -> Motion {
        self.motion
    }

    /// Whether it has met a celestial body's surface.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Follows the `clock`. If that has been set, the point stays as it is, like a flying ship.
    pub fn advance(&mut self, system: &Arc<System>, clock: &Clock) -> Motion {
        let now = clock.time();
        if self.time != now && self.time != clock.previous_time() {
            (self.time, self.path) = (now, None);
        }
        self.path.take_if(|(known, ..)| !Arc::ptr_eq(known, system));
        if self.time == now && self.path.is_some() {
            return self.motion;
        }
        let (_, sampler, coast) = self.path.get_or_insert_with(|| {
            let start = InitialState::new(self.time, self.motion.position, self.motion.velocity);
            let mut sampler = ForceSampler::new(system, self.time);
            let coast = Coast::new(Forces::new(Arc::clone(system)), &mut sampler, start);
            (Arc::clone(system), sampler, coast)
        });
        for _ in 0..MAX_STEPS {
            if coast.horizon() >= now {
                break;
            }
            coast.advance(sampler, now - coast.horizon() + LOOK_AHEAD);
        }
        let end = coast.end().filter(|end| end.time <= now);
        let reached = end.map_or(coast.horizon().min(now), |end| end.time);
        let mut motion = coast.motion_at(sampler, reached);
        if let Some(body) = end.and_then(|end| end.body) {
            let ground = |time| Frame::ground_at(system, body, time);
            motion = ground(now).motion_out(ground(reached).motion_in(motion));
        }
        if (motion.position + motion.velocity).is_finite() {
            self.motion = motion;
        }
        self.path.take_if(|_| reached < now);
        (self.time, self.has_ended) = (now, end.is_some());
        self.motion
    }
}
