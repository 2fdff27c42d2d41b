//! A body's equation of motion, and one Dormand-Prince step along it.

use glam::{DQuat, DVec3, DVec4};

use crate::dormand_prince::{ERROR, STAGES};
use crate::relativity::body::Body;
use crate::relativity::encounter::{Encounter, Visitor};
use crate::relativity::scenery::Scenery;
use crate::relativity::{BlockId, Event, KinematicState, Light};

/// Under a sharp edge the force would jump from one face's normal to the other's. A contact point
/// can get caught on that jump, since a force also moves it by changing the body's contraction.
const BLEND: f64 = 0.02;

/// What is integrated, or its change in each second of the world's.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct State {
    position: DVec3,
    proper_time: f64,
    proper_velocity: DVec3,
    rotation: DVec4,
}

impl State {
    pub fn of(motion: &KinematicState) -> Self {
        let KinematicState { position, proper_time, proper_velocity, rotation, .. } = *motion;
        Self { position, proper_time, proper_velocity, rotation: rotation.into() }
    }

    /// There is none if the step overflowed.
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
pub(super) struct Slope {
    change: State,
    /// The sum of the sizes of the blocks' forces, even where they cancel.
    pub strain: f64,
}

pub(super) struct StepResult {
    pub state: State,
    pub slope: Slope,
    /// Of the velocity, in the body's own frame.
    pub error: f64,
}

/// All that acts on a body during one step.
pub(super) struct Forces<'a> {
    pub light: Light,
    pub scenery: &'a Scenery,
    pub active: &'a [BlockId],
    pub body: &'a Body,
}

impl Forces<'_> {
    pub fn slope(&self, time: f64, state: &State) -> Slope {
        let Body { leg, spin, form, .. } = self.body;
        let (frame, rotation) =
            (self.light.frame(state.proper_velocity), DQuat::from_vec4(state.rotation));
        let event = Event::new(time, state.position);
        let visitor = Visitor { form, event, frame, rotation, blend: BLEND };
        let (mut acceleration, mut strain) = (DVec3::ZERO, 0.0);
        if leg.thrust != DVec3::ZERO {
            acceleration = frame.to_world(Event::new(0.0, rotation * leg.thrust)).position;
        }
        for &id in self.active {
            let (block, mut spare) = (&self.scenery.blocks[id], None);
            let encounter =
                Encounter::new(block, block.presence(visitor.event, &mut spare), &visitor);
            let force = encounter.force();
            acceleration += encounter.acceleration(force);
            strain += force.abs().element_sum();
        }
        let half_turn = |rate: DVec3| DQuat::from_vec4((rate / 2.0).extend(0.0));
        let thomas_precession = acceleration.cross(state.proper_velocity) * frame.lean;
        let mut turning = half_turn(thomas_precession) * rotation;
        if *spin != DVec3::ZERO {
            turning += rotation * half_turn(*spin);
        }
        let aging = frame.gamma.recip();
        let change = State {
            position: state.proper_velocity * aging,
            proper_time: aging,
            proper_velocity: acceleration * aging,
            rotation: DVec4::from(turning) * aging,
        };
        Slope { change, strain }
    }

    pub fn step(&self, time: f64, start: &State, first: &Slope, span: f64) -> StepResult {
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
