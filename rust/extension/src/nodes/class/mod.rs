//! What every class declaration builds on. A module that declares one imports all of this.

mod event;
mod kind;
mod setting;
mod state;

use std::sync::Arc;

pub use cozy_physics_macros::{class, methods};
pub use event::NodeEvent;
use godot::obj::WithBaseField;
use godot::prelude::*;
pub use kind::NodeKind;
use parking_lot::Mutex;
pub use setting::{Setting, check_color, choose, id_of, index_of, node_of};
pub use state::{NodeCore, NodeState};

pub use crate::engine::settings::default_units_per_meter;
use crate::engine::signals;

/// A declared struct in one dimension, and the Godot class that holds it.
pub trait Exposed {
    type Class: GodotClass;

    /// The state of `object`, which is not left borrowed.
    fn of(object: &Gd<Self::Class>) -> Arc<Self>;
    fn into_object(self) -> Gd<Self::Class>;
}

/// An object of the Godot class that is declared as `T`.
pub type Instance<T> = Gd<<T as Exposed>::Class>;

/// The first argument of a generated setter. gdext calls it with a `Gd`, but checks its type with a
/// `&mut`.
pub trait Receiver<T: GodotClass> {
    fn into_gd(self) -> Gd<T>;
}

impl<T: GodotClass> Receiver<T> for Gd<T> {
    fn into_gd(self) -> Gd<T> {
        self
    }
}

impl<T: WithBaseField> Receiver<T> for &mut T {
    fn into_gd(self) -> Gd<T> {
        self.to_gd()
    }
}

/// A value that is never locked while a script runs.
#[derive(Default)]
pub struct Locked<T>(Mutex<T>);

impl<T> Locked<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    pub fn get(&self) -> T
    where
        T: Clone,
    {
        self.0.lock().clone()
    }

    /// Returns the old value, since dropping an object can run its script.
    pub fn replace(&self, value: T) -> T {
        std::mem::replace(&mut self.0.lock(), value)
    }

    /// `work` must not call the engine.
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        work(&mut self.0.lock())
    }
}

impl<T: Inherits<Object>> Locked<Option<Gd<T>>> {
    /// Holds this `resource`, and has its `changed` signal call `method` of `node`.
    pub fn watch(&self, resource: Option<Gd<T>>, node: InstanceId, method: &str) {
        let Ok(node) = Gd::<Object>::try_from_instance_id(node) else { return };
        let callable = node.callable(method);
        if let Some(old) = self.replace(resource.clone()) {
            signals::set_connected(&mut old.upcast(), "changed", &callable, false);
        }
        if let Some(new) = resource {
            signals::set_connected(&mut new.upcast(), "changed", &callable, true);
        }
    }
}
