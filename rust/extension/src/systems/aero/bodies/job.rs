//! The step of one block of craft, as work that any thread can do.

use std::sync::Arc;

use cozy_physics_core::aero::{AeroOutput, Craft, FluidEnvironment, RigidBody, StepLengths};

use crate::engine::fast_calls::prefetch;
use cozy_physics_sim::worker::Job;

/// The two threads write to separate lists, so that few lines of memory pass between them.
#[derive(Default)]
pub struct AeroJob {
    /// Each craft's index among the rigid bodies, and its body.
    bodies: Vec<(usize, RigidBody)>,
    /// The borrowed crafts, and then empty ones to swap for the next.
    #[allow(clippy::vec_box, reason = "the boxes are swapped with those of the bodies")]
    crafts: Vec<Box<Craft>>,
    outputs: Vec<AeroOutput>,
    /// Held only until the job is done, so that the environment can be updated without copying it.
    conditions: Option<(Arc<FluidEnvironment>, StepLengths)>,
}

impl AeroJob {
    pub fn begin(&mut self, environment: &Arc<FluidEnvironment>, steps: StepLengths) {
        self.bodies.clear();
        self.conditions = Some((Arc::clone(environment), steps));
    }

    /// Leaves an empty craft in place of `craft`.
    #[inline]
    pub fn borrow(&mut self, index: usize, craft: &mut Box<Craft>, body: &RigidBody) {
        if self.crafts.len() == self.bodies.len() {
            self.crafts.push(Box::default());
        }
        std::mem::swap(&mut self.crafts[self.bodies.len()], craft);
        self.bodies.push((index, *body));
    }

    /// Each index, with the craft to swap back and its output.
    pub fn results(&mut self) -> impl Iterator<Item = (usize, &mut Box<Craft>, AeroOutput)> {
        let indices = self.bodies.iter().map(|&(index, _)| index);
        indices
            .zip(&mut self.crafts)
            .zip(&self.outputs)
            .map(|((index, craft), &output)| (index, craft, output))
    }
}

impl Job for AeroJob {
    fn run(mut self) -> Self {
        let Some((environment, steps)) = self.conditions.take() else { return self };
        self.outputs.clear();
        for (place, (_, body)) in self.bodies.iter().enumerate() {
            self.bodies.get(place + 2).into_iter().for_each(prefetch);
            self.crafts.get(place + 2).into_iter().for_each(|craft| prefetch(&**craft));
            self.crafts.get(place + 1).into_iter().for_each(|craft| prefetch_parts(craft));
            self.outputs.push(self.crafts[place].step(body, &environment, steps));
        }
        self
    }
}

#[inline]
pub fn prefetch_parts(craft: &Craft) {
    craft.wings.iter().for_each(prefetch);
    craft.hulls.iter().for_each(prefetch);
}
