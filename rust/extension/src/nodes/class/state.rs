//! What every node keeps: its settings, and its link to its world.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cozy_physics_core::Limits;
use glam::DVec3;
use godot::prelude::*;

use super::Locked;
use crate::engine::{Dimension, Handle, callbacks};
use crate::world::{Membership, World};

/// The field that `#[class]` adds to a node's struct.
pub struct NodeCore<D: Dimension, S> {
    node: Handle<D::Spatial>,
    pub(super) settings: Locked<S>,
    /// Shared, so that a script may take the node out of its world in the middle of a call.
    pub(super) membership: Locked<Arc<Membership<D>>>,
    /// Whether the world has been told of the node.
    pub(super) is_added: AtomicBool,
}

impl<D: Dimension, S> NodeCore<D, S> {
    pub fn new(node: &Gd<D::Spatial>, settings: S) -> Self {
        let (membership, is_added) = Default::default();
        Self { node: Handle::of(node), settings: Locked::new(settings), membership, is_added }
    }
}

/// Access to a node's settings and world. `#[class]` implements it.
pub trait NodeState<D: Dimension>: Sized + 'static {
    type Settings: Clone;

    const PROPERTIES: &'static [&'static str];

    fn core(&self) -> &NodeCore<D, Self::Settings>;

    /// The state of `node`, if that is of this class and has not been freed.
    fn find(node: InstanceId) -> Option<Arc<Self>>;

    fn handle(&self) -> Handle<D::Spatial> {
        self.core().node
    }

    fn id(&self) -> InstanceId {
        self.handle().id()
    }

    /// None once a script has freed it.
    fn node(&self) -> Option<Gd<D::Spatial>> {
        self.handle().get()
    }

    /// Whether it is the top of a scene, which may get what it lacks from the scene it is put in.
    fn is_scene_root(&self) -> bool {
        self.node().is_some_and(|node| node.upcast_ref::<Node>().get_owner().is_none())
    }

    /// Turns the node's internal processing on or off, which sends it an event on each drawn frame.
    fn request_frames(&self, is_wanted: bool) {
        if let Some(mut node) = self.node() {
            node.upcast_mut::<Node>().set_process_internal(is_wanted);
        }
    }

    fn settings(&self) -> Self::Settings {
        self.core().settings.get()
    }

    /// A part of the settings. `part` must not call the engine.
    fn read<R>(&self, part: impl FnOnce(&Self::Settings) -> R) -> R {
        self.core().settings.with(|settings| part(settings))
    }

    /// Changes the settings without checking or publishing them, for values that no user has set.
    fn store(&self, change: impl FnOnce(&mut Self::Settings)) {
        self.core().settings.with(change);
    }

    /// The physics space of its world.
    fn space(&self) -> Option<Rid> {
        self.core().membership.with(|membership| membership.space())
    }

    /// Runs `work` on its world, if it has one and this thread is not already using it.
    fn with_world<R>(&self, work: impl FnOnce(&mut World<D>) -> R) -> Option<R> {
        self.core().membership.get().with(work)
    }

    /// Runs `work` on its world, if it has one: now, or once the world is free.
    fn tell_world(&self, work: impl FnOnce(&mut World<D>) + Send + Sync + 'static) {
        self.core().membership.get().tell(work);
    }

    /// Runs `work` from the event queue, unless the node has been freed by then.
    fn later(&self, work: impl FnOnce(&Self) + Send + Sync + 'static) {
        let node = self.id();
        callbacks::queue(move || _ = Self::find(node).map(|this| work(&this)));
    }

    /// Runs `work` now, or later if this thread is using the world.
    fn when_world_is_free(&self, work: impl FnOnce(&Self) + Send + Sync + 'static) {
        if self.space().is_some() && self.with_world(|_| ()).is_none() {
            self.later(work);
        } else {
            work(self);
        }
    }

    /// Answers a script's call of `method`, or reports why there is no answer.
    fn try_ask<R>(
        &self,
        method: &str,
        question: impl FnOnce(&mut World<D>) -> Result<R, String>,
    ) -> Option<R> {
        self.core().membership.get().ask(self.id(), method, question)
    }

    /// As [`Self::try_ask`], for a question that cannot be refused.
    fn ask<R: Default>(&self, method: &str, question: impl FnOnce(&mut World<D>) -> R) -> R {
        self.try_ask(method, |world| Ok(question(world))).unwrap_or_default()
    }

    /// As [`Self::ask`], for a question about a global `point`, which is checked first.
    fn ask_at<R: Default>(
        &self,
        method: &str,
        point: D::Vector,
        question: impl FnOnce(&mut World<D>, DVec3) -> R,
    ) -> R {
        self.ask_at_exact(method, D::widen(point), question)
    }

    /// The same for a `point` in 64 bits.
    fn ask_at_exact<R: Default>(
        &self,
        method: &str,
        point: DVec3,
        question: impl FnOnce(&mut World<D>, DVec3) -> R,
    ) -> R {
        let point = Limits::COORDINATE.check_each("point", point);
        self.try_ask(method, |world| Ok(question(world, point?))).unwrap_or_default()
    }
}
