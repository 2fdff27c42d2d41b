//! Before each step: which blocks can act, and how long a step cannot miss any.

use std::f64::consts::LN_2;

use super::contacts::ActiveContact;
use super::neighbour_cache::Neighbour;
use crate::Limits;
use crate::relativity::Contact;
use crate::relativity::block_set::BlockSet;
use crate::relativity::contact_pair::{BodyAtEvent, ContactPair};
use crate::relativity::shape::Gap;

// Lengths of steps, in radians of a contact's oscillation. A bounce takes π.
const LONGEST: f64 = 0.5;
const SHORT: f64 = 0.03;
/// The time from a surface within which one step goes all the way to it.
const NEAR: f64 = 0.002;
/// A step that is aimed at a surface ends this far past it.
const OVERSHOOT: f64 = 1e-7;

/// The inputs that bound how fast a body's motion can change.
#[derive(Clone, Copy)]
pub(super) struct MotionBounds {
    /// A bound on all its acceleration.
    pub acceleration: f64,
    pub thrust: f64,
    pub spin: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct StepPlan {
    /// The longest step, in the world's time.
    pub limit: f64,
    /// Steps shorter than this count against [`SHORT_STEP_ALLOWANCE`](super::SHORT_STEP_ALLOWANCE).
    pub shortest: f64,
    /// The greatest speed against a block that can act.
    pub speed: f64,
    /// Whether none of those blocks has damping or friction, whose forces have kinks.
    pub is_smooth: bool,
    /// Whether the closed form holds up to the limit.
    pub is_free: bool,
}

impl StepPlan {
    /// Plans the next step. Also marks in `near` the blocks that can act, and lists the contacts in
    /// `touching`. Blocks that stay out of reach for longer than `horizon` are not tested.
    pub fn new(
        block_set: &BlockSet,
        near: &mut [Neighbour],
        body_at_event: &BodyAtEvent,
        motion_bounds: MotionBounds,
        [limit, horizon]: [f64; 2],
        touching: &mut Vec<ActiveContact>,
    ) -> Self {
        touching.clear();
        let is_free = motion_bounds.spin == 0.0;
        let mut step_plan =
            Self { limit, shortest: f64::INFINITY, speed: 0.0, is_smooth: true, is_free };
        for neighbour in near {
            let time_out_of_reach = neighbour.out_of_reach_until - body_at_event.event.time;
            if time_out_of_reach > horizon {
                (step_plan.limit, neighbour.can_act) =
                    (step_plan.limit.min(time_out_of_reach), false);
                continue;
            }
            let (block, mut spare) = (&block_set.blocks[neighbour.id], None);
            let contact_pair = ContactPair::new(
                block,
                block.retarded_state(body_at_event.event, &mut spare),
                body_at_event,
            );
            step_plan.allow_for(neighbour, &contact_pair, body_at_event, motion_bounds, touching);
            if neighbour.can_act {
                step_plan.speed = step_plan.speed.max(contact_pair.velocity.length());
                step_plan.is_smooth &= block.material.is_elastic();
                step_plan.is_free = false;
            }
        }
        if !step_plan.is_free {
            // The error control does not watch the rotation.
            let BodyAtEvent { frame, .. } = body_at_event;
            let turning =
                (motion_bounds.spin + motion_bounds.thrust / frame.light.speed) / frame.gamma;
            step_plan.limit = step_plan.limit.min(0.1 / turning);
        }
        step_plan.shortest = step_plan.shortest.min(SHORT * limit);
        step_plan
    }

    /// Shortens the step as one block needs, and brings what is known of that block up to date.
    #[inline(always)]
    fn allow_for(
        &mut self,
        neighbour: &mut Neighbour,
        contact_pair: &ContactPair,
        body_at_event: &BodyAtEvent,
        motion_bounds: MotionBounds,
        touching: &mut Vec<ActiveContact>,
    ) {
        let (ContactPair { block, retarded_state, .. }, velocity) =
            (*contact_pair, contact_pair.drift());
        let (light, material, arm) =
            (body_at_event.frame.light, &block.material, body_at_event.contact_shape.arm());
        // Times below are in the block's frame. This factor converts them to the world's.
        let dilation = body_at_event.frame.gamma / contact_pair.gamma;
        let radian = material.rate(light, 0.0).recip();
        let speed = velocity.length()
            + arm * (motion_bounds.spin + motion_bounds.acceleration / light.speed);
        let is_straight = motion_bounds.acceleration == 0.0 && motion_bounds.spin == 0.0;
        let is_exact = is_straight && retarded_state.is_steady && block.shape.is_convex();
        let time_to = |distance: f64, closing: f64| match (retarded_state.is_steady, is_exact) {
            (false, _) => 0.0,
            // Along a straight line, the distance to a convex shape stays above its tangent.
            (_, true) => time_to_cover(distance, closing.max(0.0), 0.0),
            (_, false) => 0.9 * time_to_cover(distance, speed, motion_bounds.acceleration),
        };

        let at_origin = contact_pair.gap();
        let pull_distance = at_origin.distance - material.pull_range;
        let time_to_pull = time_to(pull_distance, -at_origin.normal.dot(velocity));
        let mut can_act = material.pull != 0.0 && time_to_pull < LONGEST * radian;
        let mut limit = if material.pull == 0.0 || can_act { f64::INFINITY } else { time_to_pull };

        let (mut rate, mut deepest) = (0.0, None::<(usize, Gap)>);
        for (point, gap @ Gap { distance, normal }) in contact_pair.gaps(at_origin).enumerate() {
            let closing = -normal.dot(velocity);
            if distance < 0.0 {
                rate += material.rate(light, -distance);
                deepest = deepest.filter(|it| it.1.distance < distance).or(Some((point, gap)));
            } else {
                let clear = time_to(distance, closing);
                if is_exact || clear >= LONGEST * radian {
                    limit = limit.min(clear + OVERSHOOT * radian);
                    continue;
                }
            }
            can_act = true;
            limit = limit.min(LONGEST * radian).min(step_toward(distance / closing, radian));
        }

        let radian = radian.min(rate.recip());
        if let Some((point, Gap { distance, normal })) = deepest {
            let depth = -distance;
            let is_buried = material.energy(depth) * light.inverse_square > LN_2;
            let find_lift = || {
                (retarded_state.frame.contraction() * normal * depth)
                    .clamp_length_max(Limits::LENGTH.max())
            };
            touching.push(ActiveContact {
                contact: Contact { block: neighbour.id, depth, normal, point },
                is_leaving: normal.dot(velocity) > 0.0,
                lift: is_buried.then(find_lift),
            });
            limit = limit.min(LONGEST * radian);
        }
        if can_act || limit < LONGEST * radian {
            self.shortest = self.shortest.min(SHORT * radian * dilation);
        }
        self.limit = self.limit.min(limit * dilation);
        neighbour.can_act = can_act;
        if retarded_state.is_steady {
            // On any path, a moving block's clocks gain less than 2γ times as fast as the world's.
            let clock_rate =
                if retarded_state.is_at_rest { 1.0 } else { 2.0 * retarded_state.frame.gamma };
            let room = at_origin.distance - arm - material.reach();
            neighbour.out_of_reach_until =
                body_at_event.event.time + room / (clock_rate * light.speed);
        }
    }
}

/// The step to take toward a surface that will be crossed in about `time`, if that is positive.
///
/// A kink just inside the end of a long step does far more harm than one in a very short step.
fn step_toward(time: f64, radian: f64) -> f64 {
    match time {
        time if time > NEAR * radian => 0.97 * time,
        0.0.. => time + OVERSHOOT * radian,
        _ => f64::INFINITY,
    }
}

/// The least time in which `distance` can be covered.
pub(super) fn time_to_cover(distance: f64, speed: f64, acceleration: f64) -> f64 {
    if distance < 0.0 {
        return 0.0;
    }
    let twice_mean = speed + (speed * speed + 2.0 * acceleration * distance).sqrt();
    if twice_mean > 0.0 { 2.0 * distance / twice_mean } else { f64::INFINITY }
}
