//! The walkers of a world.

use cozy_physics_core::frame::{Frame, RigidState};
use glam::{DAffine3, DVec3};
use godot::prelude::*;
use indexmap::{IndexMap, IndexSet};

use super::{WalkerNodeSettings, no_body_message};
use crate::engine::{Dimension, Handle, report};

/// The seconds after walking off a floor in which a jump still counts.
const GRACE: f64 = 0.1;

#[derive(Clone, Copy)]
pub(super) enum Legs<D: Dimension> {
    /// With the platform layers that it had before we took over carrying it.
    Character(Handle<D::CharacterBody>, [u32; 2]),
    Rigid(Handle<D::RigidBody>),
}

/// What carries a walker.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Footing {
    Space,
    Planet(InstanceId),
    /// A ship, a lift, or any floor that is no fixed part of a planet.
    Floor(InstanceId),
}

/// The vectors of a walker that turn with its ground.
#[derive(Clone, Copy)]
pub struct Bearings {
    pub velocity: DVec3,
    pub up: DVec3,
    pub camera_up: DVec3,
}

impl Bearings {
    pub(super) fn turned(self, turn: impl Fn(DVec3) -> DVec3) -> Self {
        Self { velocity: turn(self.velocity), up: turn(self.up), camera_up: turn(self.camera_up) }
    }
}

pub(super) struct Walker<D: Dimension> {
    pub body: Handle<D::Spatial>,
    pub legs: Legs<D>,
    pub plan: WalkerNodeSettings,
    pub footing: Footing,
    /// Its ground as the engine was last shown it.
    pub ground: Frame,
    /// These three are in the ground's coordinates, where 64 bits keep it from creeping.
    pub place: DAffine3,
    pub bearings: Bearings,
    pub floor_normal: Option<DVec3>,
    /// The velocity of the belt that it stands on, in the same axes.
    pub drift: DVec3,
    /// The local pose and the velocity that a character's node was left with, to notice a script's
    /// changes. None until it has been taken up.
    pub left: Option<(DAffine3, DVec3)>,
    /// The seconds since it last stood; infinite after a jump.
    pub airborne: f64,
    pub jump: Option<f64>,
    /// Of a rigid body: the speed that it was left with, and whether its friction has been taken away.
    pub pace: f64,
    pub is_striding: bool,
    pub is_in_new_frame: bool,
}

pub struct Walkers<D: Dimension> {
    /// By the walker's own node.
    pub(super) list: IndexMap<InstanceId, Walker<D>>,
    /// Those that have no body to themselves, and have been told so.
    idle: IndexSet<InstanceId>,
}

impl<D: Dimension> Default for Walkers<D> {
    fn default() -> Self {
        Self { list: IndexMap::new(), idle: IndexSet::new() }
    }
}

/// The character or rigid body that a walker's `node` is a child of.
pub fn body_of<D: Dimension>(node: &Gd<D::Spatial>) -> Option<Gd<D::Spatial>> {
    let parent = node.upcast_ref::<Node>().get_parent()?.try_cast::<D::Spatial>().ok()?;
    let is_character = parent.clone().try_cast::<D::CharacterBody>().is_ok();
    (is_character || parent.clone().try_cast::<D::RigidBody>().is_ok()).then_some(parent)
}

impl<D: Dimension> Walkers<D> {
    /// Adds a walker, or gives it new settings.
    pub fn put(&mut self, node: Handle<D::Spatial>, plan: WalkerNodeSettings) {
        if let Some(walker) = self.list.get_mut(&node.id()) {
            walker.plan = plan;
            return;
        }
        let Some(mut spatial) = node.get() else { return };
        let complaint = match body_of::<D>(&spatial) {
            Some(body) if self.index_of(body.instance_id()).is_none() => {
                spatial.upcast_mut::<Node>().set_physics_process_internal(true);
                self.list.insert(node.id(), Walker::new(body, plan));
                return;
            }
            Some(body) => format!(
                "{} has a walker already. Remove one of the two.",
                report::name_of(body.instance_id())
            ),
            None => no_body_message::<D>(),
        };
        if self.idle.insert(node.id()) {
            report::warning(node.id(), complaint);
        }
    }

    pub fn remove(&mut self, node: InstanceId) {
        self.idle.swap_remove(&node);
        match self.list.swap_remove(&node) {
            Some(Walker { legs: Legs::Character(character, layers), .. }) => {
                character.get().map(|mut it| D::replace_platform_layers(&mut it, layers));
            }
            Some(Walker { legs: Legs::Rigid(ship), is_striding: true, .. }) => {
                ship.get().inspect(|it| D::set_slippery(it, false));
            }
            _ => {}
        }
    }

    /// Of the walker that moves `body`.
    pub(super) fn index_of(&self, body: InstanceId) -> Option<usize> {
        self.list.values().position(|walker| walker.body.id() == body)
    }

    /// Whether `body` is a character that a walker moves.
    pub fn moves(&self, body: InstanceId) -> bool {
        self.characters().any(|character| character.id() == body)
    }

    pub fn characters(&self) -> impl Iterator<Item = Handle<D::Spatial>> {
        self.list.values().filter(|it| matches!(it.legs, Legs::Character(..))).map(|it| it.body)
    }

    pub fn is_on_floor(&self, body: InstanceId) -> bool {
        self.index_of(body).is_some_and(|index| self.list[index].floor_normal.is_some())
    }

    pub fn note_new_frame(&mut self) {
        self.list.values_mut().for_each(|walker| walker.is_in_new_frame = true);
    }

    pub fn stands(&self, node: InstanceId) -> bool {
        self.list.get(&node).is_some_and(|walker| walker.floor_normal.is_some())
    }

    pub fn ground_of(&self, node: InstanceId) -> Option<InstanceId> {
        match self.list.get(&node)?.footing {
            Footing::Space => None,
            Footing::Planet(ground) | Footing::Floor(ground) => Some(ground),
        }
    }

    pub fn jump(&mut self, node: InstanceId, speed: f64) -> bool {
        let walker = self.list.get_mut(&node).filter(|walker| walker.airborne <= GRACE);
        walker.map(|walker| walker.jump = Some(speed)).is_some()
    }
}

impl<D: Dimension> Walker<D> {
    fn new(body: Gd<D::Spatial>, plan: WalkerNodeSettings) -> Self {
        let legs = match body.clone().try_cast::<D::CharacterBody>() {
            // Godot's own following of platforms is a tick late, and would add to ours.
            Ok(mut it) => {
                Legs::Character(Handle::of(&it), D::replace_platform_layers(&mut it, [0; 2]))
            }
            Err(body) => Legs::Rigid(Handle::of(&body.cast())),
        };
        Self {
            body: Handle::of(&body),
            legs,
            plan,
            footing: Footing::Space,
            ground: Frame::IDENTITY,
            place: DAffine3::IDENTITY,
            bearings: Bearings { velocity: DVec3::ZERO, up: D::UP, camera_up: D::UP },
            floor_normal: None,
            drift: DVec3::ZERO,
            left: None,
            airborne: f64::INFINITY,
            jump: None,
            pace: 0.0,
            is_striding: false,
            is_in_new_frame: false,
        }
    }

    /// In its ground's frame.
    pub fn state(&self) -> RigidState {
        RigidState { velocity: self.bearings.velocity, ..RigidState::at_rest(self.place) }
    }

    /// Records how a `step` has ended, and says whether it has just landed.
    pub fn touch(&mut self, floor_normal: Option<DVec3>, step: f64) -> bool {
        let has_landed = floor_normal.is_some() && self.airborne > step * 1.5;
        self.airborne = if floor_normal.is_some() { 0.0 } else { self.airborne + step };
        self.floor_normal = floor_normal;
        has_landed
    }
}
