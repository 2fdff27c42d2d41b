//! What is kept of one walker.

use cozy_physics_core::frame::{Frame, RigidState};
use glam::{DAffine3, DVec3};
use godot::prelude::*;
use serde::{Deserialize, Serialize};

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
}

impl<Id> WalkerGround<Id> {
    fn renamed<New>(self, rename: impl FnOnce(Id) -> Option<New>) -> Option<WalkerGround<New>> {
        Some(match self {
            Self::Space => WalkerGround::Space,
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
    /// The velocity of the conveyor belt that it stands on.
    pub belt_velocity: DVec3,
    /// The local pose and the velocity that a character's node was given, to notice a script's
    /// edits. None until the node has been read.
    pub last_shown: Option<(DAffine3, DVec3)>,
    /// The seconds since it last stood; infinite after a jump.
    pub airborne: f64,
    /// The speed of the jump that its next step is to make.
    pub jump: Option<f64>,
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
            belt_velocity: DVec3::ZERO,
            last_shown: None,
            airborne: f64::INFINITY,
            jump: None,
            last_speed: 0.0,
            is_slippery: false,
            is_teleported: false,
        }
    }

    pub fn is_character(&self) -> bool {
        matches!(self.body, WalkerBody::Character(_))
    }

    /// In its ground's frame.
    pub fn state(&self) -> RigidState {
        RigidState { velocity: self.vectors.velocity, ..RigidState::at_rest(self.pose) }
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
        Some(SuspendedWalker { ground, pose, vectors, floor_normal })
    }

    pub fn resume(&mut self, suspended: &SuspendedWalker, cx: &mut WalkerContext<D>) -> Option<()> {
        let (&WalkerBody::Character(character), node) = (&self.body, self.node.get()?) else {
            return None;
        };
        let &SuspendedWalker { ground, pose, vectors, floor_normal } = suspended;
        let ground = ground.renamed(InstanceId::try_from_i64)?;
        let frame = cx.frame_of(ground, 0.0)?;
        let (expected, shown) =
            (frame.point_out(pose.translation), D::global_pose(&node).translation);
        let is_sound =
            RigidState { velocity: vectors.velocity, ..RigidState::at_rest(pose) }.fits_f32();
        (is_sound && expected.distance(shown) <= 1e-3 + 2e-6 * shown.length()).then_some(())?;
        (self.ground, self.frame, self.pose, self.vectors) = (ground, frame, pose, vectors);
        self.set_floor(floor_normal, 0.0);
        self.last_shown = Some((D::local_pose(&node), D::character_velocity(&character.get()?)));
        Some(())
    }
}
