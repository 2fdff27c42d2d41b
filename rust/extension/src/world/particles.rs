//! What the particles of an emitter stay with once they have left it.

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::orbit::Motion;
use cozy_physics_sim::ground;
use glam::DAffine3;
use godot::prelude::*;

use super::World;
use crate::engine::Dimension;

#[derive(Clone, Copy, PartialEq)]
pub enum ParticleReference {
    /// The emitter's place, and not its turn.
    Emitter,
    /// The ground of a celestial body. With none, it is the system's own frame.
    Ground(Option<InstanceId>),
}

impl<D: Dimension> World<D> {
    /// The ground under an `emitter`, and whether what it emits is left behind on that: there is air,
    /// or it is low and slow, or nothing moves it.
    pub fn ground_for_particles(&mut self, emitter: &Gd<D::Spatial>) -> (ParticleReference, bool) {
        let (position, velocity) = self.locate(emitter);
        let shown = D::global_pose(emitter).translation;
        let has_air = self.environment_and_aero_bodies().0.air_density_at(shown) > 0.0;
        let ephemeris = self.celestials.ephemeris();
        let planet = ephemeris.snapshot().dominant_at(position).map(|it| ephemeris.id_of(it));
        let is_under_way = velocity.is_some_and(|velocity| {
            let state = RigidState {
                velocity,
                ..RigidState::at_rest(DAffine3::from_translation(position))
            };
            ground::is_under_way(&state, ephemeris.snapshot()) != Some(false)
        });
        // On a flat surface, a global position is no place on the planet.
        let is_on_surface = self.surfaces.carries(emitter.instance_id());
        (ParticleReference::Ground(planet), !is_on_surface && (has_air || !is_under_way))
    }

    /// The shown frame of a `reference` for this `emitter`. None if its planet has gone.
    pub fn frame_for_particles(
        &mut self,
        reference: ParticleReference,
        emitter: &Gd<D::Spatial>,
    ) -> Option<Frame> {
        let ephemeris = self.celestials.ephemeris();
        match reference {
            ParticleReference::Emitter => {
                let origin = Motion::at_rest(D::global_pose(emitter).translation);
                Some(Frame { origin, ..ephemeris.shown_ground(None, 0.0) })
            }
            ParticleReference::Ground(None) => Some(ephemeris.shown_ground(None, 0.0)),
            ParticleReference::Ground(Some(planet)) => {
                Some(ephemeris.shown_ground(Some(ephemeris.index_of(planet)?), 0.0))
            }
        }
    }
}
