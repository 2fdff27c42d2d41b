//! A reference to an object that somebody else owns.

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use godot::prelude::*;

/// Names an object of class `T` that may be freed at any time. Unlike a `Gd`, it is plain data.
pub struct Handle<T> {
    id: InstanceId,
    class: PhantomData<fn() -> T>,
}

impl<T: GodotClass> Handle<T> {
    pub fn of(object: &Gd<T>) -> Self {
        Self { id: object.instance_id_unchecked(), class: PhantomData }
    }

    /// The object, unless it has been freed.
    pub fn get(self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.id).ok()
    }

    /// Runs `work` as a deferred call, unless the object has been freed by then.
    pub fn later(self, work: impl Fn(Gd<T>) + Send + Sync + 'static) {
        super::threads::defer(move || _ = self.get().map(work));
    }

    pub fn id(self) -> InstanceId {
        self.id
    }
}

// Derived versions of these would ask the same of `T`.

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<T> Eq for Handle<T> {}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

/// Lets a map of handles be asked about any object.
impl<T> std::borrow::Borrow<InstanceId> for Handle<T> {
    fn borrow(&self) -> &InstanceId {
        &self.id
    }
}
