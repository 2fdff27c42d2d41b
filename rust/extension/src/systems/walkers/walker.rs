//! What is kept of one walker.

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_sim::{Bounds, FreeFall};
use glam::{DAffine3, DVec3};
use godot::prelude::*;
use serde::{Deserialize, Serialize};

use super::deck::Deck;
use super::{WalkerContext, WalkerNodeSettings};
use crate::engine::{Dimension, Handle};

pub(super) enum WalkerBody<D: Dimension> {
    Character(Handle<D::CharacterBody>),
    Rigid(Handle<D::RigidBody>),
}

/// What carries a walker.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum WalkerGround<Id = InstanceId> {
    Space,
    Planet(Id),
    /// A ship, a lift, or any floor that is no fixed part of a planet.
    Floor(Id),
    /// Nothing: it drifts through vacuum on a path of its own.
    FreeFall,
}

impl<Id> WalkerGround<Id> {
    pub fn is_planet_or_space(&self) -> bool {
        matches!(self, Self::Planet(_) | Self::Space)
    }

    fn renamed<New>(self, rename: impl FnOnce(Id) -> Option<New>) -> Option<WalkerGround<New>> {
        Some(match self {
            Self::Space => WalkerGround::Space,
            Self::FreeFall => WalkerGround::FreeFall,
            Self::Planet(planet) => WalkerGround::Planet(rename(planet)?),
            Self::Floor(floor) => WalkerGround::Floor(rename(floor)?),
        })
    }
}

/// The vectors of a walker that turn with its ground.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct WalkerVectors {
    /// Over the ground.
    pub velocity: DVec3,
    pub up: DVec3,
    pub camera_up: DVec3,
}

impl WalkerVectors {
    pub(super) fn turned(self, turn: impl Fn(DVec3) -> DVec3) -> Self {
        Self { velocity: turn(self.velocity), up: turn(self.up), camera_up: turn(self.camera_up) }
    }
}

/// A character's state on its ground, kept while it is out of the tree or is being copied.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct SuspendedWalker {
    ground: WalkerGround<i64>,
    pose: DAffine3,
    vectors: WalkerVectors,
    floor_normal: Option<DVec3>,
    /// Its true position and velocity, in free fall.
    fall: Option<[DVec3; 2]>,
}

impl SuspendedWalker {
    /// The same record with its ground's node renamed. None if that has no new name.
    pub fn renamed(self, rename: impl FnOnce(i64) -> Option<i64>) -> Option<Self> {
        Some(Self { ground: self.ground.renamed(rename)?, ..self })
    }
}

pub(super) struct Walker<D: Dimension> {
    /// The body's node.
    pub node: Handle<D::Spatial>,
    pub body: WalkerBody<D>,
    pub settings: WalkerNodeSettings,
    pub ground: WalkerGround,
    /// The shown frame of that ground, as last seen.
    pub frame: Frame,
    /// This and the next three are in the ground's coordinates, where 64 bits keep it from creeping.
    pub pose: DAffine3,
    pub vectors: WalkerVectors,
    pub floor_normal: Option<DVec3>,
    /// The velocity of the conveyor belt that it stands on, or of the floor that it has just left.
    pub drift: DVec3,
    /// The seconds for which `drift` still counts.
    pub drift_time: f64,
    /// A character's path, while its ground is [`WalkerGround::FreeFall`].
    pub fall: Option<Box<FreeFall>>,
    /// What it knows of its floor's motion, while its ground is [`WalkerGround::Floor`].
    pub deck: Deck,
    /// The ships that the engine lets a character pass through, except in its own step.
    pub exceptions: Vec<Rid>,
    /// The box round its body's shapes, as last measured.
    pub bounds: Bounds,
    /// The velocity that its character's node was last given, while it is switched off.
    pub stale_velocity: Option<DVec3>,
    /// Whether it has yet to take its first step.
    pub is_new: bool,
    /// The local pose and the velocity that a character's node was given, to notice a script's
    /// edits. None until the node has been read.
    pub last_shown: Option<(DAffine3, DVec3)>,
    /// The seconds since it last stood; infinite after a jump.
    pub airborne: f64,
    /// The speed of the jump that its next step is to make.
    pub jump: Option<f64>,
    /// What takes the place of its `walk_velocity` in its next step, while it follows another machine.
    pub led_velocity: Option<DVec3>,
    /// Whether it floats with its head out of the water.
    pub is_treading: bool,
    /// How much higher it may climb on the bank that it is on.
    pub climb_left: f64,
    /// The right of its glider in its last step, in the ground's axes.
    pub glide_right: Option<(WalkerGround, DVec3)>,
    /// The speed that a rigid body was left with.
    pub last_speed: f64,
    /// Whether a rigid body's friction has been taken away.
    pub is_slippery: bool,
    /// Whether its node is about to jump, which must be neither drawn nor swept as a motion.
    pub is_teleported: bool,
}

impl<D: Dimension> Walker<D> {
    pub fn new(node: Gd<D::Spatial>, settings: WalkerNodeSettings) -> Self {
        let body = match node.clone().try_cast::<D::CharacterBody>() {
            Ok(character) => WalkerBody::Character(Handle::of(&character)),
            Err(node) => WalkerBody::Rigid(Handle::of(&node.cast())),
        };
        Self {
            node: Handle::of(&node),
            body,
            settings,
            ground: WalkerGround::Space,
            frame: Frame::IDENTITY,
            pose: DAffine3::IDENTITY,
            vectors: WalkerVectors { velocity: DVec3::ZERO, up: D::UP, camera_up: D::UP },
            floor_normal: None,
            drift: DVec3::ZERO,
            drift_time: 0.0,
            fall: None,
            deck: Deck::default(),
            exceptions: Vec::new(),
            bounds: Bounds::default(),
            stale_velocity: None,
            is_new: true,
            last_shown: None,
            airborne: f64::INFINITY,
            jump: None,
            led_velocity: None,
            is_treading: false,
            climb_left: 0.0,
            glide_right: None,
            last_speed: 0.0,
            is_slippery: false,
            is_teleported: false,
        }
    }

    /// Whether its body is a character, and it is switched on.
    pub fn moves_character(&self) -> bool {
        self.settings.enabled && matches!(self.body, WalkerBody::Character(_))
    }

    /// Leaves its body to the game. It starts afresh when it is switched on again.
    pub fn switch_off(&mut self) {
        if let (WalkerBody::Rigid(ship), true) = (&self.body, self.is_slippery) {
            ship.get().inspect(|ship| D::set_slippery(ship, false));
        }
        self.set_exceptions(Vec::new());
        if let Some(node) = self.node.get() {
            let stale_velocity = self.last_shown.map(|(_, it)| it).or(self.stale_velocity);
            *self = Self { stale_velocity, ..Self::new(node, self.settings) };
        }
    }

    pub fn is_on_one_of(&self, ships: &[InstanceId]) -> bool {
        matches!(self.ground, WalkerGround::Floor(floor) if ships.contains(&floor))
    }

    /// Reads the size of its body.
    pub fn measure(&mut self) {
        self.bounds = self.node.get().and_then(|node| D::bounds(&node)).unwrap_or_default();
    }

    /// In its ground's frame.
    pub fn state(&self) -> RigidState {
        RigidState { velocity: self.vectors.velocity, ..RigidState::at_rest(self.pose) }
    }

    pub fn shown_state(&self) -> RigidState {
        self.frame.state_out(&self.state(), 0.0)
    }

    pub fn shown_position(&self) -> DVec3 {
        self.frame.point_out(self.pose.translation)
    }

    /// The middle of its bounds, in its ground's coordinates.
    pub fn middle(&self) -> DVec3 {
        self.pose.transform_point3(self.bounds.centre)
    }

    /// Records the floor on which a `step` has ended, and says whether it has just landed.
    pub fn set_floor(&mut self, floor_normal: Option<DVec3>, step: f64) -> bool {
        let has_landed = floor_normal.is_some() && self.airborne > step * 1.5;
        self.airborne = if floor_normal.is_some() { 0.0 } else { self.airborne + step };
        self.floor_normal = floor_normal;
        has_landed
    }

    pub fn suspended(&self) -> Option<SuspendedWalker> {
        let Self { pose, vectors, floor_normal, .. } = *self;
        let ground = self.last_shown.and(self.ground.renamed(|it| Some(it.to_i64())))?;
        let fall = self.fall.as_ref().map(|it| [it.motion().position, it.motion().velocity]);
        Some(SuspendedWalker { ground, pose, vectors, floor_normal, fall })
    }

    pub fn resume(&mut self, suspended: &SuspendedWalker, cx: &mut WalkerContext<D>) -> Option<()> {
        let (&WalkerBody::Character(character), node) = (&self.body, self.node.get()?) else {
            return None;
        };
        let &SuspendedWalker { ground, pose, vectors, floor_normal, fall } = suspended;
        let ground = ground.renamed(InstanceId::try_from_i64).filter(|_| self.settings.enabled)?;
        let fall = fall.filter(|it| it.iter().all(|it| it.length() < 1e18));
        let mut fall = fall.map(|[position, velocity]| {
            Box::new(FreeFall::new(position, velocity, cx.clock.time()))
        });
        let frame = match &mut fall {
            Some(fall) => cx.frame_of_fall(fall, 0.0),
            None => cx.frame_of(ground, 0.0).filter(|_| ground != WalkerGround::FreeFall)?,
        };
        let (expected, shown) =
            (frame.point_out(pose.translation), D::global_pose(&node).translation);
        let is_sound =
            RigidState { velocity: vectors.velocity, ..RigidState::at_rest(pose) }.fits_f32();
        (is_sound && expected.distance(shown) <= 1e-3 + 2e-6 * shown.length()).then_some(())?;
        (self.ground, self.frame, self.pose, self.vectors) = (ground, frame, pose, vectors);
        (self.fall, self.is_new) = (fall, false);
        self.measure();
        self.set_floor(floor_normal, 0.0);
        self.last_shown = Some((D::local_pose(&node), D::character_velocity(&character.get()?)));
        Some(())
    }
}
