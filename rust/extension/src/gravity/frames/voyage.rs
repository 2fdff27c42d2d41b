//! Ships that are jointed together, and pass the time beyond the engine's reach as one.

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::gravity::Snapshot;
use cozy_physics_core::orbit::Motion;
use cozy_physics_core::prediction::{Coast, ForceSampler};
use glam::DVec3;
use godot::prelude::*;

use crate::engine::{Dimension, Handle};
use crate::gravity::registry::CelestialRegistry;

/// A path that needs more steps than these in one tick goes straight on for the rest of it.
const MAX_STEPS: usize = 2000;
/// The seconds that a path is worked out ahead.
const FORESIGHT: f64 = 10.0;

pub enum Way {
    /// It has just been stowed or disturbed. It may be known to rest on a celestial body.
    Undecided(Option<InstanceId>),
    Coasting(Box<Coast>),
    /// On the ground of this celestial body, or at rest in the system.
    Riding(Option<InstanceId>),
}

impl Way {
    /// The celestial body that it is known to rest on.
    pub fn ground(&self) -> Option<InstanceId> {
        match *self {
            Self::Undecided(planet) | Self::Riding(planet) => planet,
            Self::Coasting(_) => None,
        }
    }
}

pub struct Hand<D: Dimension> {
    pub ship: Handle<D::RigidBody>,
    /// At rest in the voyage's frame.
    pub state: RigidState,
    /// The local position and the velocity that its node was left with, to notice a script's changes.
    pub left: [DVec3; 2],
}

pub struct Voyage<D: Dimension> {
    pub crew: Vec<Hand<D>>,
    pub way: Way,
    /// What the crew is fixed in, in true coordinates, at `time`.
    pub frame: Frame,
    pub time: f64,
}

impl<D: Dimension> Voyage<D> {
    /// A ship by itself, with this true `state` at `time`.
    pub fn alone(hand: Hand<D>, time: f64, rests_on: Option<InstanceId>) -> Self {
        let RigidState { velocity, spin, .. } = hand.state;
        let origin = Motion { position: hand.state.centre(), velocity, acceleration: DVec3::ZERO };
        let mut voyage =
            Self { crew: vec![hand], way: Way::Undecided(rests_on), frame: Frame::IDENTITY, time };
        voyage.board(Frame { spin, ..Frame::translating(origin) });
        voyage
    }

    /// Fixes the crew in another `frame` of the same moment.
    pub fn board(&mut self, frame: Frame) {
        for hand in &mut self.crew {
            let pose = frame.pose_in(self.frame.pose_out(hand.state.pose));
            hand.state =
                RigidState { mass_centre: hand.state.mass_centre, ..RigidState::at_rest(pose) };
        }
        self.frame = frame;
    }

    /// Its crew, each with its true state, as voyages of their own.
    pub fn disband(self) -> impl Iterator<Item = Self> {
        let Self { crew, way, frame, time } = self;
        let rests_on = way.ground();
        let alone = move |hand: Hand<D>| Hand { state: frame.state_out(&hand.state, 0.0), ..hand };
        crew.into_iter().map(move |hand| Self::alone(alone(hand), time, rests_on))
    }

    /// Takes a step toward `goal` unless its path is known that far, and says how far it is known.
    pub fn look_ahead(&mut self, probe: &mut ForceSampler, goal: f64) -> f64 {
        let Way::Coasting(coast) = &mut self.way else { return f64::INFINITY };
        if coast.horizon() < goal {
            coast.advance(probe, goal - coast.horizon() + FORESIGHT);
        }
        coast.horizon()
    }

    /// Moves on to the moment of `now`. A path that ends stays on the ground where it did.
    pub fn advance(
        &mut self,
        probe: &mut ForceSampler,
        now: &Snapshot,
        registry: &CelestialRegistry<D>,
    ) {
        let time = now.time();
        let known = (0..MAX_STEPS).map(|_| self.look_ahead(probe, time)).find(|&it| it >= time);
        if let Way::Coasting(coast) = &mut self.way {
            let end = coast.end().filter(|end| end.time <= time);
            let reached =
                end.map_or(if known.is_some() { time } else { coast.horizon() }, |it| it.time);
            let origin = coast.motion_at(probe, reached);
            self.frame = Frame { origin, ..self.frame.after(reached - self.time) };
            match end.map(|end| end.body) {
                Some(body) => {
                    let then = Snapshot::new(now.shared_system().clone(), reached);
                    self.board(body.map_or(Frame::IDENTITY, |body| Frame::ground(&then, body)));
                    self.way = Way::Riding(body.map(|body| registry.node(body).id()));
                }
                None => self.frame = self.frame.after(time - reached),
            }
        }
        if let Way::Riding(Some(planet)) = self.way
            && let Some(body) = registry.index_of(planet)
        {
            self.frame = Frame::ground(now, body);
        }
        self.time = time;
    }
}
