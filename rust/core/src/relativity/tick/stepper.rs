//! A body's equation of motion, and one Dormand-Prince step along it.

use glam::{DQuat, DVec3, DVec4};

use crate::dormand_prince::{ERROR, STAGES};
use crate::relativity::block_set::BlockSet;
use crate::relativity::body::RelativisticBody;
use crate::relativity::contact_pair::{BodyAtEvent, ContactPair};
use crate::relativity::{BlockId, Event, KinematicState, Light};

/// Under a sharp edge the force would jump from one face's normal to the other's. A contact point
/// can get caught on that jump, since a force also moves it by changing the body's contraction.
const BLEND: f64 = 0.02;

/// The integrated state of a body, or its derivative with respect to world time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct IntegratorState {
    position: DVec3,
    proper_time: f64,
    proper_velocity: DVec3,
    rotation: DVec4,
}

impl IntegratorState {
    pub fn of(motion: &KinematicState) -> Self {
        let KinematicState { position, proper_time, proper_velocity, rotation, .. } = *motion;
        Self { position, proper_time, proper_velocity, rotation: rotation.into() }
    }

    /// The body's state at `time`, or `None` if the step overflowed.
    pub fn motion(&self, light: Light, time: f64) -> Option<KinematicState> {
        let Self { position, proper_time, proper_velocity, rotation } = *self;
        let rotation = DQuat::from_vec4(rotation.try_normalize()?);
        let proper_velocity = proper_velocity.clamp_length_max(light.top_proper_speed());
        (position + proper_velocity + proper_time).is_finite().then_some(KinematicState {
            time,
            position,
            proper_velocity,
            rotation,
            proper_time,
        })
    }

    #[inline]
    fn plus(self, change: &Self, span: f64) -> Self {
        Self {
            position: self.position + change.position * span,
            proper_time: self.proper_time + change.proper_time * span,
            proper_velocity: self.proper_velocity + change.proper_velocity * span,
            rotation: self.rotation + change.rotation * span,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Derivative {
    change: IntegratorState,
    /// The sum of the sizes of the blocks' forces, even where they cancel.
    pub force_sum: f64,
}

pub(super) struct StepResult {
    pub state: IntegratorState,
    pub slope: Derivative,
    /// The estimated error of the velocity, in the body's own frame.
    pub error: f64,
}

/// The forces on a body during one step.
pub(super) struct EquationOfMotion<'a> {
    pub light: Light,
    pub block_set: &'a BlockSet,
    pub active: &'a [BlockId],
    pub body: &'a RelativisticBody,
}

impl EquationOfMotion<'_> {
    pub fn slope(&self, time: f64, state: &IntegratorState) -> Derivative {
        let RelativisticBody { leg, spin, contact_shape, .. } = self.body;
        let (frame, rotation) =
            (self.light.frame(state.proper_velocity), DQuat::from_vec4(state.rotation));
        let event = Event::new(time, state.position);
        let body_at_event = BodyAtEvent { contact_shape, event, frame, rotation, blend: BLEND };
        let (mut acceleration, mut force_sum) = (DVec3::ZERO, 0.0);
        if leg.thrust != DVec3::ZERO {
            acceleration = frame.to_world(Event::new(0.0, rotation * leg.thrust)).position;
        }
        for &id in self.active {
            let (block, mut spare) = (&self.block_set.blocks[id], None);
            let contact_pair = ContactPair::new(
                block,
                block.retarded_state(body_at_event.event, &mut spare),
                &body_at_event,
            );
            let force = contact_pair.force();
            acceleration += contact_pair.acceleration(force);
            force_sum += force.abs().element_sum();
        }
        let half_turn = |rate: DVec3| DQuat::from_vec4((rate / 2.0).extend(0.0));
        let thomas_precession = acceleration.cross(state.proper_velocity) * frame.boost_factor;
        let mut turning = half_turn(thomas_precession) * rotation;
        if *spin != DVec3::ZERO {
            turning += rotation * half_turn(*spin);
        }
        let aging = frame.gamma.recip();
        let change = IntegratorState {
            position: state.proper_velocity * aging,
            proper_time: aging,
            proper_velocity: acceleration * aging,
            rotation: DVec4::from(turning) * aging,
        };
        Derivative { change, force_sum }
    }

    pub fn step(
        &self,
        time: f64,
        start: &IntegratorState,
        first: &Derivative,
        span: f64,
    ) -> StepResult {
        let (mut changes, mut state, mut slope) = ([first.change; 7], *start, *first);
        for (stage, (share, weights)) in STAGES.into_iter().enumerate() {
            let terms = changes.iter().zip(weights);
            state = terms.fold(*start, |sum, (change, weight)| sum.plus(change, weight * span));
            slope = self.slope(time + share * span, &state);
            changes[stage + 1] = slope.change;
        }
        let terms = changes.iter().zip(ERROR).map(|(it, weight)| it.proper_velocity * weight);
        let in_own_frame =
            self.light.frame(state.proper_velocity).contraction() * terms.sum::<DVec3>();
        StepResult { state, slope, error: in_own_frame.length() * span }
    }
}
