//! The system's time, and how the engine's steps lie around it.

use cozy_physics_core::{Limits, stepping};

use crate::engine::scene;

/// How far the engine has got with the step that follows the clock's time.
///
/// A tick shows the moment T and queues forces. The engine then steps to T + lead, but its nodes
/// show that only from the start of the next physics frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// No step is under way: the game has not started, or was paused before the step.
    Level,
    /// Forces are queued, and the engine has yet to step.
    Queued,
    /// The engine has stepped, and nodes still show T.
    Stepped,
    /// The next physics frame has begun, so ships show T + lead, but it has not had its tick.
    Synced,
}

#[derive(Default)]
pub struct Clock {
    /// The moment that celestial bodies show.
    pub time: f64,
    previous_time: f64,
    lead: f64,
    last_step: Option<f64>,
    step_taken: f64,
    ticked_frame: Option<u64>,
    started: bool,
}

impl Clock {
    /// Starts the tick of physics frame `frame`, after which the engine steps by `step`.
    pub fn tick(&mut self, frame: u64, step: f64) {
        (self.step_taken, self.previous_time) = (self.lead, self.time);
        if self.lead > 0.0 {
            self.time = (self.time + self.lead).min(Limits::TIME.max());
            self.last_step = Some(self.lead);
        }
        self.last_step.get_or_insert(step);
        (self.lead, self.ticked_frame, self.started) = (step, Some(frame), true);
    }

    /// A leap that is not to be drawn as motion.
    pub fn set_time(&mut self, time: f64) {
        if time != self.time {
            (self.time, self.previous_time) = (time, time);
        }
    }

    /// The moment that celestial bodies showed a tick ago.
    pub fn previous_time(&self) -> f64 {
        self.previous_time
    }

    /// Records that the engine will not take the step that was queued.
    pub fn cancel_step(&mut self) {
        (self.lead, self.ticked_frame) = (0.0, None);
    }

    /// The physics frame that is under way, if it has not had its tick.
    pub fn frame_due(&self) -> Option<u64> {
        scene::physics_frame().filter(|&frame| Some(frame) != self.ticked_frame)
    }

    pub fn phase(&self) -> Phase {
        match scene::physics_frame() {
            _ if self.lead == 0.0 => Phase::Level,
            None => Phase::Stepped,
            frame if frame == self.ticked_frame => Phase::Queued,
            Some(_) => Phase::Synced,
        }
    }

    /// The length of the step that follows [`Self::time`].
    pub fn lead(&self) -> f64 {
        self.lead
    }

    /// The length of the step that led to [`Self::time`]. Before the first tick it is a guess,
    /// which is kept, so that the first forces make up for a wrong one.
    pub fn last_step(&mut self) -> f64 {
        *self.last_step.get_or_insert_with(scene::expected_step)
    }

    /// The length of the step that the engine has just taken.
    pub fn step_taken(&self) -> f64 {
        self.step_taken
    }

    /// What to multiply the forces of the coming step by.
    pub fn force_scale(&self) -> f64 {
        stepping::force_scale(self.last_step.unwrap_or(self.lead), self.lead)
    }

    /// The moment that the position of a newly added body stands for. A scene is laid out at time
    /// zero, whatever its clock is set to; a body that joins a running game appears where it is put.
    pub fn layout_time(&self) -> f64 {
        if self.started { self.time } else { 0.0 }
    }
}
