//! The system's time, and how the engine's steps lie around it.

use cozy_physics_core::{Limits, stepping};
use serde::{Deserialize, Serialize};

/// How far the engine has got with the step that follows the clock's time.
///
/// A tick shows the moment T and queues forces. The engine then steps to T + lead, but its nodes
/// show that only from the start of the next physics frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StepPhase {
    /// No step is under way: the game has not started, or was paused before the step.
    Idle,
    /// Forces are queued, and the engine has yet to step.
    Queued,
    /// The engine has stepped, and nodes still show T.
    Stepped,
    /// The next physics frame has begun, so bodies show T + lead, but it has not had its tick.
    Synced,
}

/// The time that celestial bodies show, in seconds.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Clock {
    time: f64,
    previous_time: f64,
    last_step: Option<f64>,
    has_started: bool,
    // A copy of a scene has the nodes' state, and so no step under way.
    #[serde(skip)]
    lead: f64,
    #[serde(skip)]
    step_taken: f64,
    #[serde(skip)]
    ticked_frame: Option<u64>,
}

impl Clock {
    /// The moment that celestial bodies show.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The moment that they showed a tick ago.
    pub fn previous_time(&self) -> f64 {
        self.previous_time
    }

    /// Starts the tick of physics frame `frame`, after which the engine steps by `step`.
    pub fn tick(&mut self, frame: u64, step: f64) {
        (self.step_taken, self.previous_time) = (self.lead, self.time);
        if self.lead > 0.0 {
            self.time = (self.time + self.lead).min(Limits::TIME.max());
            self.last_step = Some(self.lead);
        }
        self.last_step = self.last_step.or(Some(step).filter(|&step| step > 0.0));
        (self.lead, self.ticked_frame, self.has_started) = (step, Some(frame), true);
    }

    /// Jumps to `time`. The jump is not drawn as motion.
    pub fn set_time(&mut self, time: f64) {
        if time != self.time {
            (self.time, self.previous_time) = (time, time);
        }
    }

    /// Moves on to `time` under warp, which is drawn as motion.
    pub(crate) fn leap_to(&mut self, time: f64) {
        self.time = time;
    }

    /// Records that the engine will not take the step that was queued.
    pub fn cancel_step(&mut self) {
        (self.lead, self.ticked_frame) = (0.0, None);
    }

    /// Whether the engine has been given a step, if only one of no length.
    pub fn has_step(&self) -> bool {
        self.ticked_frame.is_some()
    }

    /// Whether this physics `frame` has yet to have its tick.
    pub fn is_due(&self, frame: u64) -> bool {
        Some(frame) != self.ticked_frame
    }

    /// `frame` is the physics frame that is under way, if any is.
    pub fn phase(&self, frame: Option<u64>) -> StepPhase {
        match frame {
            _ if self.lead == 0.0 => StepPhase::Idle,
            None => StepPhase::Stepped,
            Some(frame) if self.is_due(frame) => StepPhase::Synced,
            Some(_) => StepPhase::Queued,
        }
    }

    /// The length of the step that follows [`Self::time`].
    pub fn lead(&self) -> f64 {
        self.lead
    }

    /// The length of the step that led to [`Self::time`]. Before the first tick it is a `guess`,
    /// which is kept, so that the first forces make up for a wrong one.
    pub fn last_step(&mut self, guess: impl FnOnce() -> f64) -> f64 {
        *self.last_step.get_or_insert_with(guess)
    }

    /// The length of the step that the engine has just taken. It is zero after a pause.
    pub fn step_taken(&self) -> f64 {
        self.step_taken
    }

    /// What to multiply the forces of the coming step by.
    pub(crate) fn force_scale(&self) -> f64 {
        stepping::force_scale(self.last_step.unwrap_or(self.lead), self.lead)
    }

    /// The moment that the position of a newly added celestial body stands for. A scene is laid out
    /// at time zero, whatever its clock says; a body that joins a running game appears where it is put.
    pub fn layout_time(&self) -> f64 {
        if self.has_started { self.time } else { 0.0 }
    }

    /// Whether it has ticked.
    pub fn has_started(&self) -> bool {
        self.has_started
    }

    /// Whether a clock that was read from text can be used.
    pub fn is_valid(&self) -> bool {
        let is_time = |time| Limits::TIME.check("time", time).is_ok();
        is_time(self.time)
            && is_time(self.previous_time)
            && self.last_step.is_none_or(|step| (0.0..=1e6).contains(&step))
    }
}
