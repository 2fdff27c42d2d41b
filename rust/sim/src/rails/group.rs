//! An assembly and its passengers, which move as one along a path that is worked out in 64 bits.

use std::hash::Hash;

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::prediction::{Coast, ForceSampler};
use glam::DVec3;

use crate::{Ephemeris, TrueState};

/// A path that needs more steps than these in one tick goes straight on for the rest of it.
const MAX_STEPS: usize = 2000;
/// The seconds that a far body's path is worked out ahead.
pub(super) const LOOK_AHEAD: f64 = 10.0;

/// A member that turns more slowly than this relative to its craft, in radians per second, stops with it.
const LEAST_OWN_SPIN: f64 = 0.1;

/// A group that comes near again within these seconds of being stopped goes on as it was moving. After a
/// load, the frame takes a tick or two to reach the focus.
const SHORT_STOP: f64 = 0.1;

/// What a group's frame follows.
pub(crate) enum Path<Id> {
    /// The group is new or has been disturbed. It may be known to rest on this celestial body.
    Undecided(Option<Id>),
    Coasting(Box<Coast>),
    /// The ground of this celestial body.
    Grounded(Id),
    /// Nothing: the frame stays as it is.
    Fixed,
}

impl<Id: Copy> Path<Id> {
    /// The celestial body that the group is known to rest on.
    pub fn ground(&self) -> Option<Id> {
        match *self {
            Self::Undecided(planet) => planet,
            Self::Grounded(planet) => Some(planet),
            Self::Coasting(_) | Self::Fixed => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Member<Id> {
    pub id: Id,
    /// In the group's frame. It keeps its place there, and has its own motion again afterwards.
    pub state: RigidState,
    /// The local position and the velocity that a far body's node was given, to notice edits.
    pub last_shown: [DVec3; 2],
    /// Whether the engine has yet to tell its node of a step that it took before it went on rails.
    pub awaits_sync: bool,
    /// Whether it has just been given its state, as by a load, and has no path yet.
    pub is_placed: bool,
}

pub(crate) struct RailsGroup<Id> {
    /// Never empty. Parents come before the bodies under them.
    pub members: Vec<Member<Id>>,
    /// The heaviest member, whose assembly decides the path.
    pub main: Id,
    pub path: Path<Id>,
    /// In true coordinates, at `time`.
    pub frame: Frame,
    pub time: f64,
    /// If it was placed on the move and stopped at once: when, and its velocity in the ground's coordinates.
    pub stop: Option<(f64, DVec3)>,
}

impl<Id: Copy + Eq + Hash> RailsGroup<Id> {
    /// Bodies whose states have yet to be read.
    pub fn new(ids: impl IntoIterator<Item = Id>, main: Id, time: f64) -> Self {
        let member = |id| Member {
            id,
            state: RigidState::default(),
            last_shown: [DVec3::ZERO; 2],
            awaits_sync: false,
            is_placed: false,
        };
        let members = ids.into_iter().map(member).collect();
        Self {
            members,
            main,
            path: Path::Undecided(None),
            frame: Frame::IDENTITY,
            time,
            stop: None,
        }
    }

    /// One far body, with this `state` at `time`.
    pub fn of_one(id: Id, state: TrueState, time: f64, ground: Option<Id>) -> Self {
        let mut group = Self { path: Path::Undecided(ground), ..Self::new([id], id, time) };
        group.members[0].state = state.0;
        group.stop_in(state.centre_frame());
        group
    }

    pub fn leader(&self) -> Id {
        self.members[0].id
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.members.iter().map(|member| member.id)
    }

    pub fn true_state(&self, member: &Member<Id>) -> TrueState {
        TrueState(self.frame.state_out(&member.state, 0.0))
    }

    /// What a `member` goes back to the engine as, if the group has only just been stopped.
    pub fn resumed(&self, member: &Member<Id>) -> Option<Member<Id>> {
        let (time, velocity) = self.stop.filter(|it| self.time - it.0 <= SHORT_STOP)?;
        let mut state = RigidState { velocity, ..member.state };
        state.pose.translation += velocity * (self.time - time);
        Some(Member { state, ..*member })
    }

    /// Makes `frame`, which is of the same moment, the group's. The members keep their true states.
    pub fn change_frame(&mut self, frame: Frame) {
        for Member { state, .. } in &mut self.members {
            *state = frame.state_in(&self.frame.state_out(state, 0.0), 0.0);
        }
        self.frame = frame;
    }

    /// As [`Self::change_frame`], and puts the members at rest there. Wheels keep turning.
    pub fn stop_in(&mut self, frame: Frame) {
        self.change_frame(frame);
        let main = self.members.iter().find(|it| it.id == self.main);
        let common = main.map_or(DVec3::ZERO, |main| main.state.spin);
        for Member { state, .. } in &mut self.members {
            let own = Some(state.spin - common).filter(|it| it.length() >= LEAST_OWN_SPIN);
            (state.velocity, state.spin) = (DVec3::ZERO, own.unwrap_or_default());
        }
    }

    /// Each member as an undecided group of its own.
    pub fn split(&self) -> impl Iterator<Item = Self> {
        self.members.iter().map(|member| {
            let mut group =
                Self::of_one(member.id, self.true_state(member), self.time, self.path.ground());
            group.members[0] = Member { state: group.members[0].state, ..*member };
            group
        })
    }

    /// Unless the path is known as far as `goal`, works out one more step, of at most `reach`
    /// seconds past that. Gives the time up to which it is known.
    pub fn look_ahead(&mut self, sampler: &mut ForceSampler, goal: f64, reach: f64) -> f64 {
        let Path::Coasting(coast) = &mut self.path else { return f64::INFINITY };
        if coast.horizon() < goal {
            coast.advance(sampler, goal - coast.horizon() + reach);
        }
        coast.horizon()
    }

    /// Moves the frame on to the time of the `ephemeris`. A path that ends stays where it did.
    pub fn advance(&mut self, sampler: &mut ForceSampler, ephemeris: &Ephemeris<Id>) {
        let time = ephemeris.time();
        let is_known = (0..MAX_STEPS).any(|_| self.look_ahead(sampler, time, LOOK_AHEAD) >= time);
        if let Path::Coasting(coast) = &mut self.path {
            let end = coast.end().filter(|end| end.time <= time);
            let reached = end.map_or(if is_known { time } else { coast.horizon() }, |end| end.time);
            let origin = coast.motion_at(sampler, reached);
            self.frame = Frame { origin, ..self.frame.after(reached - self.time) };
            match end.map(|end| end.body) {
                Some(Some(body)) => {
                    self.stop_in(Frame::ground_at(ephemeris.system(), body, reached));
                    self.path = Path::Grounded(ephemeris.id_of(body));
                }
                Some(None) => {
                    self.stop_in(Frame::IDENTITY);
                    self.path = Path::Fixed;
                }
                None => self.frame = self.frame.after(time - reached),
            }
        }
        if let Path::Grounded(planet) = self.path
            && let Some(body) = ephemeris.index_of(planet)
        {
            self.frame = ephemeris.true_ground(body);
        }
        self.time = time;
    }
}
