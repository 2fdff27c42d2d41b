//! Gravity for one block of ships, as work that any thread can do.

use std::sync::Arc;

use cozy_physics_core::gravity::{Batch, Dominance, Snapshot};
use glam::DVec3;

use crate::helper::Work;

/// The input and output of the law for one block, and its working memory.
#[derive(Default)]
pub struct Job {
    pub points: Vec<DVec3>,
    pub dominances: Vec<Dominance>,
    pub accelerations: Vec<DVec3>,
    batch: Batch,
    /// Held only until the job is done, so that the sky can move on without copying it.
    pub snapshot: Option<Arc<Snapshot>>,
}

impl Work for Job {
    fn run(mut self) -> Self {
        if let Some(snapshot) = self.snapshot.take() {
            self.accelerations.resize(self.points.len(), DVec3::ZERO);
            self.batch.evaluate(
                &snapshot,
                &self.points,
                &mut self.accelerations,
                &mut self.dominances,
            );
        }
        self
    }
}
