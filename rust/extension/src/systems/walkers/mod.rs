//! The walkers of a world: characters and rigid bodies that stand, walk and jump on any ground.

mod character;
mod ground;
mod rigid;
mod step;
mod walker;

use cozy_physics_core::landing::WalkerSettings;
use cozy_physics_sim::TrueState;
use glam::DVec3;
use godot::prelude::*;
pub use ground::WalkerContext;
use indexmap::{IndexMap, IndexSet};
pub use walker::{SuspendedWalker, WalkerVectors};
use walker::{Walker, WalkerBody, WalkerGround};

use crate::engine::{Dimension, Handle, report};

/// The seconds after walking off a floor in which a jump still counts.
const JUMP_GRACE_TIME: f64 = 0.1;

#[derive(Clone, Copy, Default)]
pub struct WalkerNodeSettings {
    pub gait: WalkerSettings,
    /// In the body's own axes.
    pub walk_velocity: DVec3,
}

pub struct Walkers<D: Dimension> {
    /// By the walker's own node.
    walkers: IndexMap<InstanceId, Walker<D>>,
    /// The walker node of each body that has one.
    by_body: IndexMap<InstanceId, InstanceId>,
    /// Walker nodes that have no body to themselves, and have been told so.
    idle: IndexSet<InstanceId>,
}

impl<D: Dimension> Default for Walkers<D> {
    fn default() -> Self {
        Self { walkers: IndexMap::new(), by_body: IndexMap::new(), idle: IndexSet::new() }
    }
}

/// The character or rigid body that a walker's `node` is a child of.
pub fn body_of<D: Dimension>(node: &Gd<D::Spatial>) -> Option<Gd<D::Spatial>> {
    let parent = node.upcast_ref::<Node>().get_parent()?.try_cast::<D::Spatial>().ok()?;
    let is_character = parent.clone().try_cast::<D::CharacterBody>().is_ok();
    (is_character || parent.clone().try_cast::<D::RigidBody>().is_ok()).then_some(parent)
}

pub fn no_body_message<D: Dimension>() -> String {
    format!(
        "It has nothing to move. Make it a child of a CharacterBody{0}D or a RigidBody{0}D.",
        D::AXES
    )
}

impl<D: Dimension> Walkers<D> {
    /// Adds a walker, or gives it new settings. Says whether it is new.
    pub fn put(&mut self, node: Handle<D::Spatial>, settings: WalkerNodeSettings) -> bool {
        if let Some(walker) = self.walkers.get_mut(&node.id()) {
            walker.settings = settings;
            return false;
        }
        let Some(mut spatial) = node.get() else { return false };
        let warning = match body_of::<D>(&spatial) {
            Some(body) if !self.by_body.contains_key(&body.instance_id()) => {
                spatial.upcast_mut::<Node>().set_physics_process_internal(true);
                self.by_body.insert(body.instance_id(), node.id());
                self.walkers.insert(node.id(), Walker::new(body, settings));
                return true;
            }
            Some(body) => format!(
                "{} has a walker already. Remove one of the two.",
                report::name_of(body.instance_id())
            ),
            None => no_body_message::<D>(),
        };
        if self.idle.insert(node.id()) {
            report::warning(node.id(), warning);
        }
        false
    }

    /// Gives what the walker needs if it returns at the same time.
    pub fn remove(&mut self, node: InstanceId) -> Option<SuspendedWalker> {
        self.idle.swap_remove(&node);
        let walker = self.walkers.swap_remove(&node)?;
        self.by_body.swap_remove(&walker.node.id());
        if let (WalkerBody::Rigid(ship), true) = (&walker.body, walker.is_slippery) {
            ship.get().inspect(|ship| D::set_slippery(ship, false));
        }
        walker.suspended()
    }

    /// Each walker node, with what its character's node does not show.
    pub fn suspended(&self) -> impl Iterator<Item = (InstanceId, SuspendedWalker)> {
        self.walkers.iter().filter_map(|(&node, walker)| Some((node, walker.suspended()?)))
    }

    /// Lets a walker that has been added again go on as it was, unless its character is elsewhere.
    pub fn resume(
        &mut self,
        node: InstanceId,
        suspended: &SuspendedWalker,
        cx: &mut WalkerContext<D>,
    ) {
        self.walkers.get_mut(&node).map(|walker| walker.resume(suspended, cx));
    }

    /// Whether `body` is a character that a walker moves.
    pub fn moves(&self, body: InstanceId) -> bool {
        self.of_body(body).is_some_and(Walker::is_character)
    }

    pub fn characters(&self) -> impl Iterator<Item = InstanceId> {
        self.walkers.values().filter(|walker| walker.is_character()).map(|walker| walker.node.id())
    }

    /// Whether the walker of `body` is on a floor.
    pub fn has_body_on_floor(&self, body: InstanceId) -> bool {
        self.of_body(body).is_some_and(|walker| walker.floor_normal.is_some())
    }

    pub fn is_on_floor(&self, node: InstanceId) -> bool {
        self.walkers.get(&node).is_some_and(|walker| walker.floor_normal.is_some())
    }

    /// The celestial body or the floor that carries a walker.
    pub fn ground_of(&self, node: InstanceId) -> Option<InstanceId> {
        match self.walkers.get(&node)?.ground {
            WalkerGround::Space => None,
            WalkerGround::Planet(ground) | WalkerGround::Floor(ground) => Some(ground),
        }
    }

    /// Has a walker jump in its next step, and says whether it can.
    pub fn jump(&mut self, node: InstanceId, speed: f64) -> bool {
        let walker =
            self.walkers.get_mut(&node).filter(|walker| walker.airborne <= JUMP_GRACE_TIME);
        walker.map(|walker| walker.jump = Some(speed)).is_some()
    }

    /// Moves the body of a walker by one `step`, and says whether it has just landed.
    pub fn step(&mut self, node: InstanceId, step: f64, cx: &mut WalkerContext<D>) -> bool {
        let Some(walker) = self.walkers.get_mut(&node) else { return false };
        let has_landed = match walker.body {
            WalkerBody::Character(character) => walker.step_character(character, step, cx),
            WalkerBody::Rigid(ship) => walker.step_rigid(ship, step, cx),
        };
        walker.jump = None;
        has_landed == Some(true)
    }

    /// A walker's vectors in shown axes.
    pub fn vectors(
        &mut self,
        node: InstanceId,
        cx: &mut WalkerContext<D>,
    ) -> Option<WalkerVectors> {
        let walker = self.walkers.get_mut(&node)?;
        walker.take_up_edits(cx);
        Some(walker.vectors.turned(|it| walker.frame.vector_out(it)))
    }

    /// The state of the character `body`, if a walker moves it.
    pub fn true_state(&mut self, body: InstanceId, cx: &mut WalkerContext<D>) -> Option<TrueState> {
        let walker = self.of_body_mut(body)?;
        walker.take_up_edits(cx)?;
        let ground = cx.frame_of(walker.ground, 0.0).unwrap_or(walker.frame);
        Some(TrueState(cx.celestials.frame().frame_out(&ground).state_out(&walker.state(), 0.0)))
    }

    /// Gives the character `body` this `state`, if a walker moves it.
    pub fn place(
        &mut self,
        body: InstanceId,
        state: &TrueState,
        cx: &mut WalkerContext<D>,
    ) -> Option<()> {
        self.of_body_mut(body)?.place(state, cx)
    }

    /// Takes up what scripts have done to the characters, before their ground moves on.
    pub fn take_up_edits(&mut self, cx: &mut WalkerContext<D>) {
        self.walkers.values_mut().for_each(|walker| _ = walker.take_up_edits(cx));
    }

    /// Puts every character where its ground is, `elapsed` seconds after it was last carried. A floor
    /// that was freed meanwhile is taken to have gone on as it did.
    pub fn carry(&mut self, elapsed: f64, cx: &mut WalkerContext<D>) {
        for walker in self.walkers.values_mut() {
            walker.frame = walker.frame.after(elapsed);
            walker.carry(cx);
        }
    }

    /// Tells the server where each character will be after the coming step. Left where its node is,
    /// its body would trail the ground by a tick, and hurl away whatever stood beside it.
    pub fn send_ahead(&mut self, cx: &mut WalkerContext<D>) {
        self.walkers.values_mut().for_each(|walker| _ = walker.send_ahead(cx));
    }

    /// Has the next carry count as a jump, and not as a motion.
    pub fn note_new_frame(&mut self) {
        self.walkers.values_mut().for_each(|walker| walker.is_teleported = true);
    }

    pub fn contains(&self, node: InstanceId) -> bool {
        self.walkers.contains_key(&node)
    }

    pub fn is_empty(&self) -> bool {
        self.walkers.is_empty()
    }

    fn of_body(&self, body: InstanceId) -> Option<&Walker<D>> {
        self.walkers.get(self.by_body.get(&body)?)
    }

    fn of_body_mut(&mut self, body: InstanceId) -> Option<&mut Walker<D>> {
        self.walkers.get_mut(self.by_body.get(&body)?)
    }
}
