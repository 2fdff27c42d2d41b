//! State that nodes share, and that the engine may call back into while it is in use.

use std::cell::RefCell;
use std::time::Duration;

use parking_lot::ReentrantMutex;

use super::callbacks::Scope;
use super::threads;

/// How long another thread waits. The main one may be in a script that waits for that thread.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Guarded<T>(ReentrantMutex<RefCell<T>>);

impl<T> Guarded<T> {
    pub fn new(state: T) -> Self {
        Self(RefCell::new(state).into())
    }

    /// Runs `work` on the state. Other threads wait their turn.
    ///
    /// Gives none if this thread is already at work on it, which takes a script that the engine
    /// runs in the middle of our work, from a transform notification or a logger.
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> Option<R> {
        let _scope = Scope::open();
        let state =
            if threads::is_main() { self.0.lock() } else { self.0.try_lock_for(PATIENCE)? };
        let mut state = state.try_borrow_mut().ok()?;
        Some(work(&mut state))
    }
}
