//! Gravity for one block of bodies, as work that any thread can do.

use std::sync::Arc;

use cozy_physics_core::gravity::{Batch, Dominance, Snapshot};
use glam::DVec3;

use crate::worker::Job;

/// The input and output of the law for one block, and its working memory.
#[derive(Default)]
pub(super) struct GravityJob {
    pub points: Vec<DVec3>,
    pub dominances: Vec<Dominance>,
    pub accelerations: Vec<DVec3>,
    batch: Batch,
    /// Held only until the job is done, so that the ephemeris can move on without copying it.
    pub snapshot: Option<Arc<Snapshot>>,
}

impl Job for GravityJob {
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
