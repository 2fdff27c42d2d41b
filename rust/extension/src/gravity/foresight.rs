//! What a prediction needs to know of a world and a ship.

use std::sync::Arc;

use cozy_physics_core::Limits;
use cozy_physics_core::aero::Drag;
use cozy_physics_core::gravity::{Dominance, System};
use cozy_physics_core::orbit::Motion;
use cozy_physics_core::prediction::{Forces, InitialState};
use glam::DVec3;
use godot::prelude::*;

use super::launch::Moment;
use crate::engine::{Dimension, scene};
use crate::world::World;

/// A ship or a bare point, ready to be followed.
#[derive(Clone)]
pub struct PathStart {
    pub forces: Forces,
    pub start: InitialState,
    /// The length of the engine's step.
    pub step: f64,
}

impl<D: Dimension> World<D> {
    pub fn system(&mut self) -> Arc<System> {
        Arc::clone(self.celestials.present().shared_system())
    }

    /// From a shown `position` and `velocity`. `area_per_mass` is the drag coefficient times the area, over the mass.
    pub fn path_start_from(
        &mut self,
        position: DVec3,
        velocity: DVec3,
        area_per_mass: f64,
    ) -> Result<PathStart, String> {
        Limits::COORDINATE.check_each("position", position)?;
        Limits::COORDINATE.check_each("velocity", velocity)?;
        let (mut forces, frame) = (self.bare_forces(None), self.celestials.frame());
        let drag =
            Drag::of_ball(area_per_mass, self.fluids.environment()).filter(|_| area_per_mass > 0.0);
        forces.drag = drag.map(|drag| drag.out_of(&frame));
        let Motion { position, velocity, .. } =
            frame.motion_out(Motion { velocity, ..Motion::at_rest(position) });
        checked(PathStart {
            forces,
            start: InitialState::new(self.fluid_time(), position, velocity),
            step: scene::expected_step(),
        })
    }

    pub fn path_start_of(&mut self, ship: &Gd<D::RigidBody>) -> Result<PathStart, String> {
        let (moment, id) = (self.moment_of(ship), ship.instance_id());
        let (forces, step) = self.forces_at(ship, &moment);
        let (centre, mut velocity) = (moment.state.centre(), moment.state.velocity);
        if !moment.frozen {
            let damped = (velocity - moment.frame.velocity_at(centre)) * forces.damping;
            velocity += (moment.frame.vector_out(forces.uniform) - damped) * (step / 2.0);
        }
        let owed = moment.frame.vector_out(self.fleet.debt_of(id).offset().as_dvec3());
        let mut start = InitialState::new(self.fluid_time() + moment.lead, centre + owed, velocity);
        start.dominance = Dominance::of(
            self.fleet.dominant_of(id).and_then(|it| self.celestials.registry().index_of(it)),
        );
        checked(PathStart { forces, start, step })
    }

    /// All that acts on `ship` while it coasts.
    pub fn forces_on(&mut self, ship: &Gd<D::RigidBody>) -> Forces {
        let moment = self.moment_of(ship);
        self.forces_at(ship, &moment).0
    }

    /// Also gives the length of the engine's step.
    fn forces_at(&mut self, ship: &Gd<D::RigidBody>, moment: &Moment) -> (Forces, f64) {
        let (id, step) = (
            ship.instance_id(),
            if self.has_field() { moment.last_step } else { scene::expected_step() },
        );
        let mut forces = self.bare_forces(Some(id));
        forces.gravity_scale = moment.felt_scale;
        match (self.surfaces.gravity_on(id), self.surfaces.planet_of(id)) {
            (Some(gravity), None) => (forces.uniform, forces.gravity_scale) = (gravity, 0.0),
            (Some(_), Some(_)) => forces.uniform = DVec3::ZERO,
            (None, _) => {}
        }
        self.surfaces.lower_floor_under(id, &mut forces);
        forces.drag = self
            .aero_bodies
            .drag_on(id, self.fluids.environment())
            .map(|it| it.out_of(&moment.frame));
        // The engine has no hand in the path of a stowed ship.
        let in_engine =
            f64::from(!self.fleet.index_of(id).is_some_and(|it| self.fleet.is_stowed(it)));
        forces.uniform *= moment.gravity_scale * in_engine;
        // The engine takes a share off in each step, which this rate matches.
        let lost = (D::total_damping(ship, self.space()) * step).clamp(0.0, 0.99);
        forces.damping = -(-lost).ln_1p() / step.max(1e-12) * in_engine;
        (forces, step)
    }

    /// The engine's own gravity, unless a field has replaced it.
    pub fn uniform_gravity(&self) -> DVec3 {
        let is_replaced =
            self.field().is_some_and(|(_, settings)| settings.replace_default_gravity);
        if is_replaced { DVec3::ZERO } else { D::default_gravity(self.space()) }
    }

    /// The index of `body`, if one is given.
    pub fn index_of_body(&self, body: Option<InstanceId>) -> Result<Option<usize>, String> {
        let elsewhere = |body| {
            format!(
                "{} is not in this world. Add it to the scene first.",
                crate::engine::report::name_of(body)
            )
        };
        body.map(|body| self.celestials.registry().index_of(body).ok_or_else(|| elsewhere(body)))
            .transpose()
    }

    /// Where a celestial body is drawn in this frame, which may be between two ticks.
    pub fn shown_position(&mut self, body: usize) -> DVec3 {
        let (before, share) = (self.clock.previous_time(), self.shown_share());
        let position =
            self.celestials.frame().point_in(self.celestials.present().motions()[body].position);
        if share < 1.0 {
            let then = self.celestials.present().system().motion_at(body, before).position;
            self.celestials.frame_at(before).point_in(then).lerp(position, share)
        } else {
            position
        }
    }

    /// The moment that this frame shows.
    pub fn shown_time(&self) -> f64 {
        self.fluid_time()
            - (self.clock.time - self.clock.previous_time()) * (1.0 - self.shown_share())
    }

    fn shown_share(&self) -> f64 {
        if self.is_running() { scene::interpolation_share() } else { 1.0 }
    }

    /// Paths end on the ground or the sea. With no field, nothing pulls but the engine's gravity.
    fn bare_forces(&mut self, ship: Option<InstanceId>) -> Forces {
        self.aero_nodes_changed();
        let mut forces = Forces::new(self.system());
        forces.gravity_scale = f64::from(self.has_field());
        (forces.uniform, forces.mooring) = (self.uniform_gravity(), self.celestials.view().mooring);
        if !self.zones.is_empty() {
            forces.zones = Arc::new(self.zones_felt_by(ship, Default::default()));
        }
        raise_floors(&mut forces, self.environment_and_aero_bodies().0.sea_levels());
        forces
    }
}

pub fn raise_floors(forces: &mut Forces, levels: impl Iterator<Item = (usize, f64)>) {
    for (body, level) in levels {
        let floor = &mut Arc::make_mut(&mut forces.floors)[body];
        *floor = floor.max(level);
    }
}

fn checked(path_start: PathStart) -> Result<PathStart, String> {
    Limits::COORDINATE.check_each("position", path_start.start.position)?;
    Limits::COORDINATE.check_each("velocity", path_start.start.velocity)?;
    Ok(path_start)
}
