//! The walkers of a world: characters and rigid bodies that stand, walk and jump on any ground.

mod character;
mod context;
mod deck;
mod following;
mod ground;
mod placing;
mod rigid;
mod step;
mod swimming;
mod walker;

pub use context::{WalkerContext, frame_of_state};
use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::landing::WalkerSettings;
use cozy_physics_sim::TrueState;
use glam::DVec3;
use godot::prelude::*;
use indexmap::{IndexMap, IndexSet};
pub use placing::Destination;
pub use walker::{SuspendedWalker, WalkerVectors};
use walker::{Walker, WalkerBody, WalkerGround};

use crate::engine::{Dimension, Handle, callbacks, report};

/// The seconds after walking off a floor in which a jump still counts.
const JUMP_GRACE_TIME: f64 = 0.1;

/// What a walker takes for up.
#[derive(Clone, Copy, PartialEq)]
pub enum UpMode {
    Gravity,
    /// Against gravity and its carrier's acceleration together.
    Felt,
}

#[derive(Clone, Copy)]
pub struct WalkerNodeSettings {
    pub enabled: bool,
    pub up_mode: UpMode,
    /// A character's, in kilograms.
    pub mass: f64,
    pub movement: WalkerSettings,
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
            if std::mem::replace(&mut walker.settings, settings).enabled && !settings.enabled {
                walker.switch_off();
            }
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
        let mut walker = self.walkers.swap_remove(&node)?;
        self.by_body.swap_remove(&walker.node.id());
        let suspended = walker.suspended();
        walker.switch_off();
        suspended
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
        self.of_body(body).is_some_and(Walker::moves_character)
    }

    /// Whether `body` is such a character, and has been read.
    pub fn has_record_of(&self, body: InstanceId) -> bool {
        self.of_body(body).is_some_and(|it| it.moves_character() && it.last_shown.is_some())
    }

    /// Whether `body` has a walker, even one that is switched off.
    pub fn has_body(&self, body: InstanceId) -> bool {
        self.by_body.contains_key(&body)
    }

    pub fn characters(&self) -> impl Iterator<Item = InstanceId> {
        self.walkers
            .values()
            .filter(|walker| walker.moves_character())
            .map(|walker| walker.node.id())
    }

    /// The celestial body or the floor that the walker of `body` stands on, unless it is in the air.
    pub fn floor_of_body(&self, body: InstanceId) -> Option<InstanceId> {
        self.of_body(body)?.floor_normal.and(self.ground_of(*self.by_body.get(&body)?))
    }

    /// The ship that carries the walker of `body`.
    pub fn ship_of_body(
        &mut self,
        body: InstanceId,
        cx: &mut WalkerContext<D>,
    ) -> Option<InstanceId> {
        let walker = self.of_body_mut(body)?;
        walker.take_up_edits(cx);
        Some(cx.ship_of(walker.ground)?.instance_id())
    }

    /// The ship that carries the character `body`, and its state in that ship's frame.
    pub fn state_on_ship(
        &mut self,
        body: InstanceId,
        cx: &mut WalkerContext<D>,
    ) -> Option<(InstanceId, RigidState)> {
        let walker = self.of_body_mut(body)?;
        walker.take_up_edits(cx)?;
        Some((cx.ship_of(walker.ground)?.instance_id(), walker.state()))
    }

    pub fn is_on_floor(&self, node: InstanceId) -> bool {
        self.walkers.get(&node).is_some_and(|walker| walker.floor_normal.is_some())
    }

    /// The celestial body or the floor that carries a walker.
    pub fn ground_of(&self, node: InstanceId) -> Option<InstanceId> {
        match self.walkers.get(&node)?.ground {
            WalkerGround::Space | WalkerGround::FreeFall => None,
            WalkerGround::Planet(ground) | WalkerGround::Floor(ground) => Some(ground),
        }
    }

    /// Has a walker jump in its next step, and says whether it can.
    pub fn jump(&mut self, node: InstanceId, speed: f64) -> bool {
        let walker = self
            .walkers
            .get_mut(&node)
            .filter(|walker| walker.airborne <= JUMP_GRACE_TIME || walker.is_treading);
        walker.map(|walker| walker.jump = Some(speed)).is_some()
    }

    /// Moves the body of a walker by one `step`, and says whether it has just landed.
    pub fn step(&mut self, node: InstanceId, step: f64, cx: &mut WalkerContext<D>) -> bool {
        let Some(walker) = self.walkers.get_mut(&node) else { return false };
        if !walker.settings.enabled {
            (!cx.has_field).then(|| walker.keep_seated(cx));
            return false;
        }
        // With a field, the tick does both.
        if !cx.has_field {
            walker.observe_deck(step, cx);
            walker.record_deck(cx);
        }
        let own_velocity = walker.settings.walk_velocity;
        walker.settings.walk_velocity = walker.led_velocity.take().unwrap_or(own_velocity);
        let has_landed = match walker.body {
            WalkerBody::Character(character) => walker.step_character(character, step, cx),
            WalkerBody::Rigid(ship) => walker.step_rigid(ship, step, cx),
        };
        (walker.jump, walker.settings.walk_velocity) = (None, own_velocity);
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
        let shown = walker.ground_frame(0.0, cx).unwrap_or(walker.frame);
        let ground = match &walker.fall {
            Some(fall) => Frame::translating(fall.motion()),
            None => cx.celestials.frame().frame_out(&shown),
        };
        Some(TrueState(ground.state_out(&walker.state(), 0.0)))
    }

    /// Puts the character `body` at this `destination`, if a walker moves it.
    pub fn place(
        &mut self,
        body: InstanceId,
        destination: Destination,
        cx: &mut WalkerContext<D>,
    ) -> Option<()> {
        self.of_body_mut(body)?.place(destination, cx)
    }

    /// Reads the characters that have only just been put on these `ships`, before those are moved.
    pub fn board(&mut self, ships: &[InstanceId], cx: &mut WalkerContext<D>) {
        for walker in self.walkers.values_mut() {
            match walker.last_shown {
                Some(_) if walker.is_on_one_of(ships) => walker.take_up_edits(cx),
                _ => walker.board_if_new(ships, cx),
            };
        }
    }

    /// Takes the walkers of these `ships` along, once those have been launched or placed.
    pub fn follow(&mut self, ships: &[InstanceId], has_jumped: bool, cx: &mut WalkerContext<D>) {
        for walker in self.walkers.values_mut() {
            if !walker.settings.enabled {
                walker.keep_seated(cx);
            } else if walker.is_on_one_of(ships) {
                walker.deck.forget_motion();
                walker.is_teleported |= has_jumped;
                walker.carry(cx);
            } else if ships.contains(&walker.node.id()) {
                // A rigid walker that is launched by itself finds its ground anew.
                walker.set_ground(WalkerGround::Space, Frame::IDENTITY);
                walker.is_new = true;
            }
        }
    }

    /// Finds what the engine's last `step` has done to each walker's floor.
    pub fn observe_decks(&mut self, step: f64, cx: &mut WalkerContext<D>) {
        self.walkers.values_mut().for_each(|walker| _ = walker.observe_deck(step, cx));
    }

    /// Notes the motion with which each walker's floor sets out on the coming step.
    pub fn record_decks(&mut self, cx: &mut WalkerContext<D>) {
        self.walkers.values_mut().for_each(|walker| walker.record_deck(cx));
    }

    /// Puts the characters' bodies where their nodes are, after a leap or a change of frame.
    pub fn teleport_bodies(&self) {
        self.walkers.values().for_each(|walker| _ = walker.teleport_body());
    }

    /// Takes up what scripts have done to the characters, before their ground moves on.
    pub fn take_up_edits(&mut self, cx: &mut WalkerContext<D>) {
        self.walkers.values_mut().for_each(|walker| _ = walker.take_up_edits(cx));
    }

    /// Hands each character whose floor has been freed to its planet, while the frame that it was shown
    /// in still holds. That floor is taken to have gone on as it did for `elapsed` seconds.
    pub fn leave_lost_floors(&mut self, elapsed: f64, cx: &mut WalkerContext<D>) {
        for walker in self.walkers.values_mut() {
            if matches!(walker.ground, WalkerGround::Floor(it) if callbacks::in_tree(it).is_none())
            {
                walker.frame = walker.frame.after(elapsed);
                walker.carry(cx);
            }
        }
    }

    /// Puts every character where its ground is, `elapsed` seconds after it was last carried. One in a
    /// seat gets the seat's velocity, with which it may be switched on again.
    pub fn carry(&mut self, elapsed: f64, cx: &mut WalkerContext<D>) {
        for walker in self.walkers.values_mut() {
            walker.frame = walker.frame.after(elapsed);
            walker.deck.forget_motion();
            if walker.settings.enabled {
                walker.carry(cx);
            } else {
                walker.keep_seated(cx);
            }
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
