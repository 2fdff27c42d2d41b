//! A cache of the blocks near a body, so that most ticks need no search.

use glam::DVec3;

use super::step_plan::{StepPlan, time_to_cover};
use super::stepper::Derivative;
use crate::relativity::BlockId;
use crate::relativity::block_set::BlockSet;
use crate::relativity::contact_pair::BodyAtEvent;

/// A list of near blocks is made to last for this many seconds.
const LIST_LIFE: f64 = 0.25;

/// A block near a body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbour {
    pub id: BlockId,
    /// Whether it can act in the coming step.
    pub can_act: bool,
    /// The world time until which not even light could close the gap.
    pub out_of_reach_until: f64,
}

/// The results of one tick that the next can start from.
#[derive(Clone, Copy, Debug)]
pub(super) struct CarriedResults {
    pub step_plan: StepPlan,
    pub slope: Option<Derivative>,
}

#[derive(Debug)]
pub(in crate::relativity) struct NeighbourCache {
    /// The last tick's results. They are valid while the body is unchanged and the blocks keep this
    /// `revision`.
    carried_results: Option<CarriedResults>,
    revision: u64,
    /// All blocks that can act on the body within `radius` of `centre`, as found in this version of
    /// the spatial index.
    pub(super) near: Vec<Neighbour>,
    centre: DVec3,
    radius: f64,
    index_version: Option<u64>,
    /// The sum of the pulls of those blocks.
    pull: f64,
    /// The sum of the sizes of the blocks' forces, after the last step.
    pub(super) force_sum: f64,
    /// The longest step that is likely to be accurate.
    pub(super) stride: f64,
}

impl NeighbourCache {
    pub fn new() -> Self {
        Self {
            carried_results: None,
            revision: 0,
            near: Vec::with_capacity(16),
            centre: DVec3::ZERO,
            radius: 0.0,
            index_version: None,
            pull: 0.0,
            force_sum: 0.0,
            stride: f64::INFINITY,
        }
    }

    /// Drops the cached step, after the body's motion has changed.
    pub fn invalidate_step(&mut self) {
        self.carried_results = None;
    }

    /// Drops the cached step and the list of blocks, after the body's size or position has changed.
    pub fn invalidate_all(&mut self) {
        (self.carried_results, self.index_version) = (None, None);
    }

    /// If nothing can act for the next `span`, deducts that from the clear time and returns true.
    #[inline]
    pub(super) fn pass_clear_time(&mut self, block_set: &BlockSet, span: f64) -> bool {
        match &mut self.carried_results {
            Some(CarriedResults { step_plan: StepPlan { is_free: true, limit, .. }, .. })
                if self.revision == block_set.revision && *limit > span =>
            {
                *limit -= span;
                true
            }
            _ => false,
        }
    }

    pub(super) fn store_results(&mut self, block_set: &BlockSet, carried_results: CarriedResults) {
        (self.carried_results, self.revision) = (Some(carried_results), block_set.revision);
    }

    /// Takes the last tick's results. If anything has changed since, returns `None` and marks every
    /// block as in reach.
    pub(super) fn take_results(&mut self, block_set: &BlockSet) -> Option<CarriedResults> {
        let carried_results =
            self.carried_results.take().filter(|_| self.revision == block_set.revision);
        if carried_results.is_none() {
            self.near.iter_mut().for_each(|it| it.out_of_reach_until = f64::NEG_INFINITY);
        }
        carried_results
    }

    /// The most that the body is expected to accelerate by.
    pub(super) fn acceleration(&self, thrust: f64) -> f64 {
        thrust + self.pull + self.force_sum
    }

    /// Updates the list of nearby blocks, and returns the time for which it stays valid.
    pub(super) fn update_neighbours(
        &mut self,
        block_set: &BlockSet,
        body_at_event: &BodyAtEvent,
        thrust: f64,
        span: f64,
    ) -> f64 {
        let (position, speed) =
            (body_at_event.event.position, body_at_event.frame.velocity().length());
        let (light, life) = (body_at_event.frame.light.speed, LIST_LIFE.max(span / 8.0));
        // The pulls of the blocks found can invalidate the list at once, so a second pass allows
        // for them.
        for _ in 0..2 {
            let (acceleration, room) =
                (self.acceleration(thrust), self.radius - position.distance(self.centre));
            let time = time_to_cover(room, speed, acceleration).max(room / light);
            if self.index_version == Some(block_set.index_version) && time > life / 8.0 {
                return time;
            }
            let travel = (speed + acceleration * life / 2.0).min(light) * life;
            (self.centre, self.radius) = (position, travel.max(1e-9));
            let size = body_at_event.contact_shape.arm() + body_at_event.contact_shape.radius();
            self.near.clear();
            self.pull = 0.0;
            block_set.search(position, self.radius, size, |id| {
                let out_of_reach_until = f64::NEG_INFINITY;
                self.near.push(Neighbour { id, can_act: false, out_of_reach_until });
                self.pull += block_set.blocks[id].material.pull.abs();
            });
            self.index_version = Some(block_set.index_version);
        }
        life / 8.0
    }
}
