//! Takes one body through one tick.
//!
//! While no block can act, it follows the closed form. Otherwise it takes Runge-Kutta steps whose
//! error is controlled, and which are aimed to end on a block's surface, where the force has a kink.

mod contacts;
mod lookout;
mod outlook;
mod stepper;

use std::collections::VecDeque;

use contacts::Touch;
use lookout::Handover;
pub(super) use lookout::Lookout;
use outlook::Outlook;
use stepper::{Forces, State};

use super::body::Body;
use super::encounter::Visitor;
use super::scenery::Scenery;
use super::{BlockId, BodyId, ContactEvent, ContactEventKind, Event, KinematicState, Light};

/// The error allowed in one step, as a share of the speed against the blocks.
const TOLERANCE: f64 = 1e-8;
/// The same where the force has kinks, across which a step underrates its error.
const WARY_TOLERANCE: f64 = 1e-9;
/// The most steps that a body gets in one tick.
const MAX_STEPS: usize = 4096;
/// The very short steps that a body may take in one tick, before it has earned more with long ones.
/// A body that is wedged in a corner would ask for them without end.
const PATIENCE: u32 = 64;
/// How often in one tick a body is lifted out of a block, before it is left where it is.
const MAX_LIFTS: usize = 8;

/// What is the same for every body in one tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Terms {
    pub light: Light,
    pub span: f64,
    pub end: f64,
    /// Who looks on, and so needs the bodies' pasts.
    pub watcher: Option<Event>,
}

/// One tick, and what its flights share.
pub(super) struct Tick<'a> {
    pub terms: Terms,
    pub scenery: &'a Scenery,
    pub notices: &'a mut VecDeque<ContactEvent>,
    pub scratch: &'a mut Scratch,
}

/// Lists that are kept only to spare their allocation.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// The blocks that can act in the coming step.
    active: Vec<BlockId>,
    touching: Vec<Touch>,
}

impl Tick<'_> {
    /// Says whether it had to look at any blocks.
    #[inline]
    pub fn step(&mut self, id: BodyId, body: &mut Body) -> bool {
        let Terms { light, span, end, watcher } = self.terms;
        if body.lookout.pass_clear_time(self.scenery, span) {
            body.leg.motion = KinematicState { time: end, ..body.leg.after(light, span) };
            body.record_free_flight(light, watcher);
            return false;
        }
        let start = body.leg.motion;
        let was_free = self.fly_near_blocks(id, body);
        body.leg.motion.time = end;
        match was_free {
            true => body.record_free_flight(light, watcher),
            false => body.record_chord(light, start, watcher),
        }
        true
    }

    /// Says whether it kept to the closed form.
    fn fly_near_blocks(&mut self, id: BodyId, body: &mut Body) -> bool {
        let (mut left, mut patience, mut lifts) = (self.terms.span, PATIENCE, 0);
        let (mut was_free, mut last_step) = (true, 0.0);
        let handover = body.lookout.take_over(self.scenery);
        let (mut outlook, mut slope) =
            (handover.map(|it| it.outlook), handover.and_then(|it| it.slope));
        self.list_active(body);
        for _ in 0..MAX_STEPS {
            if outlook.is_none() {
                outlook = Some(self.survey(body));
                if let Some((block, way)) = self.way_out(body) {
                    self.notify(id, body, ContactEventKind::Lifted(block));
                    body.leg.motion.position += way;
                    body.lookout.forget();
                    (outlook, was_free, slope, lifts) = (None, false, None, lifts + 1);
                    if lifts == MAX_LIFTS {
                        return false;
                    }
                } else {
                    self.update_contacts(id, body, last_step);
                }
            }
            let Some(ahead) = outlook else { continue };
            if left <= 0.0 {
                body.lookout.hand_over(self.scenery, Handover { outlook: ahead, slope });
                return was_free;
            }
            let wanted =
                if ahead.is_free { ahead.limit } else { ahead.limit.min(body.lookout.stride) };
            let is_hurried = patience == 0 && wanted <= ahead.shortest;
            let step = if is_hurried { ahead.shortest } else { wanted }.min(left);
            patience = match wanted <= ahead.shortest {
                true => patience.saturating_sub(1) + u32::from(is_hurried),
                false => patience + 2,
            };
            if ahead.is_free {
                body.leg.motion = body.leg.after(self.terms.light, step);
                (body.lookout.strain, slope) = (0.0, None);
            } else if self.try_step(body, &ahead, step, is_hurried, &mut slope) {
                was_free = false;
            } else {
                continue;
            }
            (left, last_step, outlook) = (left - step, step, None);
        }
        self.notify(id, body, ContactEventKind::Stalled);
        body.lookout = Lookout::new();
        false
    }

    /// Says whether the step was taken. `slope` is that of the body's state, if it is known.
    fn try_step(
        &self,
        body: &mut Body,
        ahead: &Outlook,
        step: f64,
        is_hurried: bool,
        slope: &mut Option<stepper::Slope>,
    ) -> bool {
        let forces = Forces {
            light: self.terms.light,
            scenery: self.scenery,
            active: &self.scratch.active,
            body,
        };
        let (time, state) = (body.leg.motion.time, State::of(&body.leg.motion));
        let first = slope.get_or_insert_with(|| forces.slope(time, &state));
        let trial = forces.step(time, &state, first, step);
        let strain = first.strain.max(trial.slope.strain);
        let scale = ahead.speed + (strain + body.leg.thrust.length()) * step;
        let tolerance = if ahead.is_smooth { TOLERANCE } else { WARY_TOLERANCE };
        let excess = trial.error / (tolerance * scale).max(f64::MIN_POSITIVE);
        let motion = trial.state.motion(self.terms.light, time + step);
        let motion = motion.filter(|_| excess <= 1.0 || is_hurried);
        // The fourth root is a little more wary than the fifth, and much cheaper.
        let growth =
            if excess.is_finite() { (0.85 / excess.sqrt().sqrt()).clamp(0.2, 5.0) } else { 0.2 };
        let stride = &mut body.lookout.stride;
        // A step that was cut short says nothing against a longer one.
        *stride = if growth >= 1.0 { stride.max(step * growth) } else { step * growth };
        let Some(motion) = motion else { return false };
        (body.leg.motion, body.lookout.strain, *slope) =
            (motion, trial.slope.strain, Some(trial.slope));
        true
    }

    fn survey(&mut self, body: &mut Body) -> Outlook {
        let visitor = Visitor::new(self.terms.light, &body.form, &body.leg.motion);
        let thrust = body.leg.thrust.length();
        let roaming = body.lookout.look_round(self.scenery, &visitor, thrust, self.terms.span);
        let drive = outlook::Drive {
            acceleration: body.lookout.acceleration(thrust),
            thrust,
            spin: body.spin.length(),
        };
        // In free flight, a look at every block is repaid by a long time with none.
        let near = &mut body.lookout.near;
        let is_busy = drive.spin != 0.0 || near.iter().any(|it| it.can_act);
        let times = [roaming, if is_busy { self.terms.span } else { f64::INFINITY }];
        let outlook =
            Outlook::new(self.scenery, near, &visitor, drive, times, &mut self.scratch.touching);
        self.list_active(body);
        outlook
    }

    fn list_active(&mut self, body: &Body) {
        self.scratch.active.clear();
        self.scratch
            .active
            .extend(body.lookout.near.iter().filter(|it| it.can_act).map(|it| it.id));
    }
}
