//! The ragdolls' part in a world.

use cozy_physics_sim::{Bodies, Context, point_state};

use super::World;
use crate::engine::{Dimension, GodotEngine, callbacks};
use crate::systems::ragdolls::Ragdolls;

impl<D: Dimension> World<D> {
    /// Runs `work` on the ragdolls, if there are any.
    pub(super) fn with_ragdolls(
        &mut self,
        work: impl FnOnce(&mut Ragdolls, &Bodies<GodotEngine<D>>, &mut Context<GodotEngine<D>>),
    ) {
        if !self.ragdolls.is_empty() {
            let mut ragdolls = std::mem::take(&mut self.ragdolls);
            self.simulate(|sim, cx| work(&mut ragdolls, &sim.bodies, cx));
            self.ragdolls = ragdolls;
        }
    }

    /// Has the bones that have begun to simulate go on as their skeleton did, or as the ground does.
    /// The engine has stepped the world by `missed` seconds without them.
    pub(super) fn start_ragdolls(&mut self, missed: f64) {
        for bone in self.ragdolls.take_started() {
            let skeleton = callbacks::in_tree(bone).and_then(|it| it.get_parent()?.try_cast().ok());
            let Some((position, velocity)) = skeleton.map(|it| self.locate(&it)) else { continue };
            let ephemeris = self.celestials.ephemeris();
            let ground =
                ephemeris.snapshot().dominant_at(position).map(|it| ephemeris.true_ground(it));
            let Some(velocity) = velocity.or(ground.map(|it| it.velocity_at(position))) else {
                continue;
            };
            let state = point_state(position, velocity);
            Ragdolls::start(bone, ephemeris.frame().state_in(&state, 0.0).velocity, missed);
        }
    }
}
