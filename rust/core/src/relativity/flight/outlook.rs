//! Before each step: which blocks can act, and how long a step cannot miss any.

use std::f64::consts::LN_2;

use super::contacts::Touch;
use super::lookout::Neighbour;
use crate::Limits;
use crate::relativity::Contact;
use crate::relativity::encounter::{Encounter, Visitor};
use crate::relativity::scenery::Scenery;
use crate::relativity::shape::Gap;

// Lengths of steps, in radians of a contact's oscillation. A bounce takes π.
const LONGEST: f64 = 0.5;
const SHORT: f64 = 0.03;
/// From this near, one step goes all the way to a surface.
const NEAR: f64 = 0.002;
/// A step that is aimed at a surface ends this far past it.
const OVERSHOOT: f64 = 1e-7;

/// What is known to change a body's motion.
#[derive(Clone, Copy)]
pub(super) struct Drive {
    /// A bound on all its acceleration.
    pub acceleration: f64,
    pub thrust: f64,
    pub spin: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    /// The longest step, in the world's time.
    pub limit: f64,
    /// Steps below this try the tick's patience.
    pub shortest: f64,
    /// The greatest speed against a block that can act.
    pub speed: f64,
    /// Whether none of those blocks has damping or friction, whose forces have kinks.
    pub is_smooth: bool,
    /// Whether the closed form holds up to the limit.
    pub is_free: bool,
}

impl Outlook {
    /// Also marks in `near` the blocks that can act, and lists those that it is `touching`. Those
    /// that stay out of reach for longer than `horizon` are not looked at.
    pub fn new(
        scenery: &Scenery,
        near: &mut [Neighbour],
        visitor: &Visitor,
        drive: Drive,
        [limit, horizon]: [f64; 2],
        touching: &mut Vec<Touch>,
    ) -> Self {
        touching.clear();
        let is_free = drive.spin == 0.0;
        let mut outlook =
            Self { limit, shortest: f64::INFINITY, speed: 0.0, is_smooth: true, is_free };
        for neighbour in near {
            let respite = neighbour.out_of_reach_until - visitor.event.time;
            if respite > horizon {
                (outlook.limit, neighbour.can_act) = (outlook.limit.min(respite), false);
                continue;
            }
            let (block, mut spare) = (&scenery.blocks[neighbour.id], None);
            let encounter =
                Encounter::new(block, block.presence(visitor.event, &mut spare), visitor);
            outlook.allow_for(neighbour, &encounter, visitor, drive, touching);
            if neighbour.can_act {
                outlook.speed = outlook.speed.max(encounter.velocity.length());
                outlook.is_smooth &= block.material.is_elastic();
                outlook.is_free = false;
            }
        }
        if !outlook.is_free {
            // The error control does not watch the rotation.
            let Visitor { frame, .. } = visitor;
            let turning = (drive.spin + drive.thrust / frame.light.speed) / frame.gamma;
            outlook.limit = outlook.limit.min(0.1 / turning);
        }
        outlook.shortest = outlook.shortest.min(SHORT * limit);
        outlook
    }

    /// Shortens the step as one block needs, and brings what is known of that block up to date.
    #[inline(always)]
    fn allow_for(
        &mut self,
        neighbour: &mut Neighbour,
        encounter: &Encounter,
        visitor: &Visitor,
        drive: Drive,
        touching: &mut Vec<Touch>,
    ) {
        let (Encounter { block, presence, .. }, velocity) = (*encounter, encounter.drift());
        let (light, material, arm) = (visitor.frame.light, &block.material, visitor.form.arm());
        // Times here are the block's, until this turns them into the world's.
        let dilation = visitor.frame.gamma / encounter.gamma;
        let radian = material.rate(light, 0.0).recip();
        let speed = velocity.length() + arm * (drive.spin + drive.acceleration / light.speed);
        let is_straight = drive.acceleration == 0.0 && drive.spin == 0.0;
        let is_exact = is_straight && presence.is_steady && block.shape.is_convex();
        let time_to = |distance: f64, closing: f64| match (presence.is_steady, is_exact) {
            (false, _) => 0.0,
            // Along a straight line, the distance to a convex shape stays above its tangent.
            (_, true) => time_to_cover(distance, closing.max(0.0), 0.0),
            (_, false) => 0.9 * time_to_cover(distance, speed, drive.acceleration),
        };

        let at_origin = encounter.gap();
        let pull_distance = at_origin.distance - material.pull_range;
        let time_to_pull = time_to(pull_distance, -at_origin.normal.dot(velocity));
        let mut can_act = material.pull != 0.0 && time_to_pull < LONGEST * radian;
        let mut limit = if material.pull == 0.0 || can_act { f64::INFINITY } else { time_to_pull };

        let (mut rate, mut deepest) = (0.0, None::<(usize, Gap)>);
        for (point, gap @ Gap { distance, normal }) in encounter.gaps(at_origin).enumerate() {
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
            let way_out = || {
                (presence.frame.contraction() * normal * depth)
                    .clamp_length_max(Limits::LENGTH.max())
            };
            touching.push(Touch {
                contact: Contact { block: neighbour.id, depth, normal, point },
                is_leaving: normal.dot(velocity) > 0.0,
                lift: is_buried.then(way_out),
            });
            limit = limit.min(LONGEST * radian);
        }
        if can_act || limit < LONGEST * radian {
            self.shortest = self.shortest.min(SHORT * radian * dilation);
        }
        self.limit = self.limit.min(limit * dilation);
        neighbour.can_act = can_act;
        if presence.is_steady {
            // On any path, a moving block's clocks gain less than 2γ times as fast as the world's.
            let haste = if presence.is_at_rest { 1.0 } else { 2.0 * presence.frame.gamma };
            let room = at_origin.distance - arm - material.reach();
            neighbour.out_of_reach_until = visitor.event.time + room / (haste * light.speed);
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
