//! What the particles of an emitter stay with once they have left it.

use cozy_physics_core::frame::Frame;
use cozy_physics_core::orbit::Motion;
use cozy_physics_sim::{ground, point_state};
use glam::{DAffine3, DMat3};
use godot::prelude::*;

use super::World;
use crate::engine::Dimension;

#[derive(Clone, Copy, PartialEq)]
pub enum ParticleReference {
    /// The emitter's place, and not its turn.
    Emitter,
    /// The ground of a celestial body. With none, it is the system's own frame.
    Ground(Option<InstanceId>),
    /// The ground of a flat surface, where that is drawn.
    Surface(InstanceId),
}

impl<D: Dimension> World<D> {
    /// The ground under an `emitter`, and whether what it emits is left behind on that: there is air,
    /// or it is low and slow, or nothing moves it.
    pub fn ground_for_particles(&mut self, emitter: &Gd<D::Spatial>) -> (ParticleReference, bool) {
        if let Some(surface) = self.surfaces.surface_under(emitter.instance_id()) {
            return (ParticleReference::Surface(surface), true);
        }
        let (position, velocity) = self.locate(emitter);
        let shown = D::global_pose(emitter).translation;
        let has_air = self.refresh_fluids().air_density_at(shown) > 0.0;
        let ephemeris = self.celestials.ephemeris();
        let planet = ephemeris.dominant_at(position);
        let is_under_way = velocity.is_some_and(|velocity| {
            let state = point_state(position, velocity);
            ground::is_under_way(&state, ephemeris.snapshot()) != Some(false)
        });
        (ParticleReference::Ground(planet), has_air || !is_under_way)
    }

    /// The global pose with which an `emitter` is drawn, and the turn from the axes in which its particles
    /// fall to the picture's.
    pub fn drawn_pose_of_emitter(&self, emitter: &Gd<D::Spatial>) -> (DAffine3, DMat3) {
        let map = self.surfaces.map_of_node(emitter.instance_id());
        (map * D::global_pose(emitter), map.matrix3)
    }

    /// The shown frame of a `reference` for this `emitter`. None if its planet has gone.
    pub fn frame_for_particles(
        &mut self,
        reference: ParticleReference,
        emitter: &Gd<D::Spatial>,
    ) -> Option<Frame> {
        let pose = self.drawn_pose_of_emitter(emitter).0;
        let ephemeris = self.celestials.ephemeris();
        match reference {
            ParticleReference::Surface(surface) => self.surfaces.drawn_frame(surface),
            ParticleReference::Emitter => {
                let origin = Motion::at_rest(pose.translation);
                Some(Frame { origin, ..ephemeris.shown_ground(None, 0.0) })
            }
            ParticleReference::Ground(None) => Some(ephemeris.shown_ground(None, 0.0)),
            ParticleReference::Ground(Some(planet)) => {
                Some(ephemeris.shown_ground(Some(ephemeris.index_of(planet)?), 0.0))
            }
        }
    }
}
