//! The wings that were last built. A fleet of equal aircraft shares them, and so fits in the cache.

use std::collections::VecDeque;
use std::sync::Arc;

use cozy_physics_core::aero::{Airfoil, Wing, WingShape};

const CAPACITY: usize = 64;

/// The one that was last asked for comes first.
#[derive(Default)]
pub struct WingCache(VecDeque<(Arc<Wing>, Option<Arc<Airfoil>>)>);

impl WingCache {
    /// Returns none for a `shape` that is out of range.
    pub fn get(&mut self, shape: WingShape, airfoil: Option<&Arc<Airfoil>>) -> Option<Arc<Wing>> {
        let known = self.0.iter().position(|(wing, its_airfoil)| {
            *wing.shape() == shape
                && its_airfoil.as_ref().map(Arc::as_ptr) == airfoil.map(Arc::as_ptr)
        });
        let entry = match known {
            Some(index) => self.0.remove(index)?,
            None => (Arc::new(Wing::new(shape, airfoil).ok()?), airfoil.cloned()),
        };
        self.0.truncate(CAPACITY - 1);
        self.0.push_front(entry);
        Some(Arc::clone(&self.0[0].0))
    }
}
