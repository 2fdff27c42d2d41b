//! A body's equation of motion, and one Dormand-Prince step along it.

use glam::{DQuat, DVec3, DVec4};

use crate::relativity::body::Body;
use crate::relativity::encounter::{Encounter, Visitor};
use crate::relativity::scenery::Scenery;
use crate::relativity::{BlockId, Event, Light, Motion};

/// For each stage after the first: its share of the step, and its weights for the earlier slopes.
/// The last stage is the result.
const STAGES: [(f64, &[f64]); 6] = [
    (0.2, &[0.2]),
    (0.3, &[3.0 / 40.0, 9.0 / 40.0]),
    (0.8, &[44.0 / 45.0, -56.0 / 15.0, 32.0 / 9.0]),
    (8.0 / 9.0, &[19372.0 / 6561.0, -25360.0 / 2187.0, 64448.0 / 6561.0, -212.0 / 729.0]),
    (1.0, &[9017.0 / 3168.0, -355.0 / 33.0, 46732.0 / 5247.0, 49.0 / 176.0, -5103.0 / 18656.0]),
    (1.0, &[35.0 / 384.0, 0.0, 500.0 / 1113.0, 125.0 / 192.0, -2187.0 / 6784.0, 11.0 / 84.0]),
];
/// The weights that give the result less its fourth-order twin.
const ERROR: [f64; 7] = [
    71.0 / 57600.0,
    0.0,
    -71.0 / 16695.0,
    71.0 / 1920.0,
    -17253.0 / 339200.0,
    22.0 / 525.0,
    -1.0 / 40.0,
];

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
    pub fn of(motion: &Motion) -> Self {
        let Motion { position, proper_time, proper_velocity, rotation, .. } = *motion;
        Self { position, proper_time, proper_velocity, rotation: rotation.into() }
    }

    /// There is none if the step overflowed.
    pub fn motion(&self, light: Light, time: f64) -> Option<Motion> {
        let Self { position, proper_time, proper_velocity, rotation } = *self;
        let rotation = DQuat::from_vec4(rotation.try_normalize()?);
        let proper_velocity = proper_velocity.clamp_length_max(light.top_proper_speed());
        (position + proper_velocity + proper_time).is_finite().then_some(Motion {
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

pub(super) struct Trial {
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

    pub fn step(&self, time: f64, start: &State, first: &Slope, span: f64) -> Trial {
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
        Trial { state, slope, error: in_own_frame.length() * span }
    }
}
