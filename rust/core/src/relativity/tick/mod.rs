//! Takes one body through one tick.
//!
//! While no block can act, it follows the closed form. Otherwise it takes Runge-Kutta steps whose
//! error is controlled, and which are aimed to end on a block's surface, where the force has a kink.

mod contacts;
mod neighbour_cache;
mod step_plan;
mod stepper;

use std::collections::VecDeque;

use contacts::ActiveContact;
use neighbour_cache::CarriedResults;
pub(super) use neighbour_cache::NeighbourCache;
use step_plan::StepPlan;
use stepper::{EquationOfMotion, IntegratorState};

use super::block_set::BlockSet;
use super::body::RelativisticBody;
use super::contact_pair::BodyAtEvent;
use super::{BlockId, BodyId, ContactEvent, ContactEventKind, Event, KinematicState, Light};

/// The error allowed in one step, as a share of the speed against the blocks.
const TOLERANCE: f64 = 1e-8;
/// The error allowed where the force has kinks, across which a step underestimates its error.
const KINK_TOLERANCE: f64 = 1e-9;
/// The most steps that a body gets in one tick.
const MAX_STEPS: usize = 4096;
/// The number of very short steps that a body may take in one tick. Each long step allows two more.
/// A body that is wedged in a corner would otherwise take short steps without end.
const SHORT_STEP_ALLOWANCE: u32 = 64;
/// How often in one tick a body is lifted out of a block, before it is left where it is.
const MAX_LIFTS: usize = 8;

/// The parameters that all bodies share in one tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct TickParams {
    pub light: Light,
    pub span: f64,
    pub end: f64,
    /// The observer, for whom the bodies' pasts are kept.
    pub observer: Option<Event>,
}

/// The inputs and buffers for stepping bodies through one tick.
pub(super) struct Tick<'a> {
    pub params: TickParams,
    pub block_set: &'a BlockSet,
    pub events: &'a mut VecDeque<ContactEvent>,
    pub scratch: &'a mut Scratch,
}

/// Lists that are kept only to spare their allocation.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// The blocks that can act in the coming step.
    active: Vec<BlockId>,
    touching: Vec<ActiveContact>,
}

impl Tick<'_> {
    /// Steps one body through the tick. Returns whether it had to test any blocks.
    #[inline]
    pub fn step(&mut self, id: BodyId, body: &mut RelativisticBody) -> bool {
        let TickParams { light, span, end, observer } = self.params;
        if body.neighbour_cache.pass_clear_time(self.block_set, span) {
            body.leg.motion = KinematicState { time: end, ..body.leg.after(light, span) };
            body.record_free_flight(light, observer);
            return false;
        }
        let start = body.leg.motion;
        let was_free = self.step_near_blocks(id, body);
        body.leg.motion.time = end;
        match was_free {
            true => body.record_free_flight(light, observer),
            false => body.record_chord(light, start, observer),
        }
        true
    }

    /// Steps a body that may touch blocks. Returns whether it followed the closed form throughout.
    fn step_near_blocks(&mut self, id: BodyId, body: &mut RelativisticBody) -> bool {
        let (mut left, mut short_steps_left, mut lifts) =
            (self.params.span, SHORT_STEP_ALLOWANCE, 0);
        let (mut was_free, mut last_step) = (true, 0.0);
        let carried_results = body.neighbour_cache.take_results(self.block_set);
        let (mut step_plan, mut slope) =
            (carried_results.map(|it| it.step_plan), carried_results.and_then(|it| it.slope));
        self.list_active(body);
        for _ in 0..MAX_STEPS {
            if step_plan.is_none() {
                step_plan = Some(self.plan_step(body));
                if let Some((block, way)) = self.find_lift(body) {
                    self.notify(id, body, ContactEventKind::Lifted(block));
                    body.leg.motion.position += way;
                    body.neighbour_cache.invalidate_all();
                    (step_plan, was_free, slope, lifts) = (None, false, None, lifts + 1);
                    if lifts == MAX_LIFTS {
                        return false;
                    }
                } else {
                    self.update_contacts(id, body, last_step);
                }
            }
            let Some(ahead) = step_plan else { continue };
            if left <= 0.0 {
                body.neighbour_cache
                    .store_results(self.block_set, CarriedResults { step_plan: ahead, slope });
                return was_free;
            }
            let wanted = if ahead.is_free {
                ahead.limit
            } else {
                ahead.limit.min(body.neighbour_cache.stride)
            };
            let is_forced = short_steps_left == 0 && wanted <= ahead.shortest;
            let step = if is_forced { ahead.shortest } else { wanted }.min(left);
            short_steps_left = match wanted <= ahead.shortest {
                true => short_steps_left.saturating_sub(1) + u32::from(is_forced),
                false => short_steps_left + 2,
            };
            if ahead.is_free {
                body.leg.motion = body.leg.after(self.params.light, step);
                (body.neighbour_cache.force_sum, slope) = (0.0, None);
            } else if self.try_step(body, &ahead, step, is_forced, &mut slope) {
                was_free = false;
            } else {
                continue;
            }
            (left, last_step, step_plan) = (left - step, step, None);
        }
        self.notify(id, body, ContactEventKind::Stalled);
        body.neighbour_cache = NeighbourCache::new();
        false
    }

    /// Tries one step, and returns whether it was accepted. `slope` is the derivative at the body's
    /// state, if that is known.
    fn try_step(
        &self,
        body: &mut RelativisticBody,
        ahead: &StepPlan,
        step: f64,
        is_forced: bool,
        slope: &mut Option<stepper::Derivative>,
    ) -> bool {
        let forces = EquationOfMotion {
            light: self.params.light,
            block_set: self.block_set,
            active: &self.scratch.active,
            body,
        };
        let (time, state) = (body.leg.motion.time, IntegratorState::of(&body.leg.motion));
        let first = slope.get_or_insert_with(|| forces.slope(time, &state));
        let result = forces.step(time, &state, first, step);
        let force_sum = first.force_sum.max(result.slope.force_sum);
        let scale = ahead.speed + (force_sum + body.leg.thrust.length()) * step;
        let tolerance = if ahead.is_smooth { TOLERANCE } else { KINK_TOLERANCE };
        let excess = result.error / (tolerance * scale).max(f64::MIN_POSITIVE);
        let motion = result.state.motion(self.params.light, time + step);
        let motion = motion.filter(|_| excess <= 1.0 || is_forced);
        // The fourth root is a little more wary than the fifth, and much cheaper.
        let growth =
            if excess.is_finite() { (0.85 / excess.sqrt().sqrt()).clamp(0.2, 5.0) } else { 0.2 };
        let stride = &mut body.neighbour_cache.stride;
        // A step that was cut short is no evidence against a longer one.
        *stride = if growth >= 1.0 { stride.max(step * growth) } else { step * growth };
        let Some(motion) = motion else { return false };
        (body.leg.motion, body.neighbour_cache.force_sum, *slope) =
            (motion, result.slope.force_sum, Some(result.slope));
        true
    }

    fn plan_step(&mut self, body: &mut RelativisticBody) -> StepPlan {
        let body_at_event =
            BodyAtEvent::new(self.params.light, &body.contact_shape, &body.leg.motion);
        let thrust = body.leg.thrust.length();
        let list_lifetime = body.neighbour_cache.update_neighbours(
            self.block_set,
            &body_at_event,
            thrust,
            self.params.span,
        );
        let motion_bounds = step_plan::MotionBounds {
            acceleration: body.neighbour_cache.acceleration(thrust),
            thrust,
            spin: body.spin.length(),
        };
        // In free flight, testing every block now allows a long time with no tests.
        let near = &mut body.neighbour_cache.near;
        let is_busy = motion_bounds.spin != 0.0 || near.iter().any(|it| it.can_act);
        let times = [list_lifetime, if is_busy { self.params.span } else { f64::INFINITY }];
        let step_plan = StepPlan::new(
            self.block_set,
            near,
            &body_at_event,
            motion_bounds,
            times,
            &mut self.scratch.touching,
        );
        self.list_active(body);
        step_plan
    }

    fn list_active(&mut self, body: &RelativisticBody) {
        self.scratch.active.clear();
        self.scratch
            .active
            .extend(body.neighbour_cache.near.iter().filter(|it| it.can_act).map(|it| it.id));
    }
}
