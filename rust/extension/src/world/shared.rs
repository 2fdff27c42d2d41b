//! Finds the one [`World`] of each physics space.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, Weak};

use godot::prelude::*;
use once_cell::sync::Lazy;
use parking_lot::Mutex;

use super::World;
use crate::engine::monitors::Cost;
use crate::engine::{Dimension, Guarded, callbacks, physics_thread};

static WORLDS: Lazy<Mutex<HashMap<Rid, Weak<dyn Any + Send + Sync>>>> = Lazy::new(Mutex::default);

/// A share in a world's state, which lives as long as any of our nodes is in that world.
#[derive(Clone)]
pub struct SharedWorld<D: Dimension> {
    space: Rid,
    state: Arc<Guarded<World<D>>>,
}

impl<D: Dimension> SharedWorld<D> {
    /// The world of `space`, if one of our nodes is in it.
    pub fn find(space: Rid) -> Option<Self> {
        let state = WORLDS.lock().get(&space)?.upgrade()?.downcast().ok()?;
        Some(Self { space, state })
    }

    /// The world that has a record of `node`, or whose field it is.
    pub fn knowing(node: InstanceId) -> Option<Self> {
        let spaces: Vec<_> = WORLDS.lock().keys().copied().collect();
        let knows = |it: &mut World<D>| it.has_record_of(node) || it.settings_of(node).is_some();
        spaces.into_iter().filter_map(Self::find).find(|world| world.with(knows) == Some(true))
    }

    pub fn find_or_create(space: Rid) -> Self {
        Self::find(space).unwrap_or_else(|| {
            let state = Arc::new(Guarded::new(World::new(space)));
            let mut worlds = WORLDS.lock();
            worlds.retain(|_, world| world.strong_count() > 0);
            worlds.insert(space, Arc::downgrade(&state) as _);
            Self { space, state }
        })
    }

    pub fn space(&self) -> Rid {
        self.space
    }

    /// See [`Guarded::with`].
    pub fn with<R>(&self, work: impl FnOnce(&mut World<D>) -> R) -> Option<R> {
        self.state.with(|world| physics_thread::flushing_after::<D, _>(|| work(world)))
    }

    /// As [`Self::with`], and counts the time toward one of the debugger's monitors.
    pub fn timed<R>(&self, cost: Cost, work: impl FnOnce(&mut World<D>) -> R) -> Option<R> {
        self.with(|world| {
            let _stopwatch = cost.measure();
            work(world)
        })
    }

    /// Runs `work` now if it can, and otherwise from the event queue.
    pub fn with_or_later(&self, work: impl FnOnce(&mut World<D>) + Send + Sync + 'static) {
        let mut work = Some(work);
        let mut attempt = move |world: &mut World<D>| work.take().map(|work| work(world));
        if self.with(&mut attempt).is_none() {
            let world = self.clone();
            callbacks::queue(move || _ = world.with(attempt));
        }
    }
}
