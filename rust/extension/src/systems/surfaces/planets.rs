//! What a surface takes from its planet: its size, its motion and its gravity.

use std::f64::consts::TAU;
use std::ops::Range;

use cozy_physics_core::frame::Frame;
use cozy_physics_core::gravity::Dominance;
use cozy_physics_core::surface::{Globe, PointState, Strip};
use glam::{DVec2, DVec3};
use godot::prelude::*;

use super::surface::{SurfaceCraft, SurfacePlanet};
use super::{BodyAddress, Surfaces};
use crate::engine::fast_calls::FastCalls;
use crate::engine::{Dimension, GodotEngine, report, scene, threads};
use crate::systems::celestials::CelestialSystem;
use cozy_physics_sim::Gravity;

/// What the surfaces need to know of the rest of their world.
pub struct Surroundings<'a, D: Dimension> {
    pub celestials: &'a mut CelestialSystem<D>,
    pub gravity: &'a mut Gravity<GodotEngine<D>>,
    /// The acceleration that air and water give a body, in the nodes' global axes.
    pub fluid_acceleration: &'a dyn Fn(InstanceId) -> DVec3,
    pub has_field: bool,
    pub field_has_focus: bool,
    /// The seconds that the planets moved on in this tick. Zero while the field is halted.
    pub step_taken: f64,
    /// The seconds by which the bodies' nodes are ahead of the planets.
    pub lead: f64,
}

impl<D: Dimension> Surroundings<'_, D> {
    /// The true gravity at a true `point`, zones included.
    fn gravity_at(&mut self, point: DVec3) -> DVec3 {
        self.gravity.acceleration_at(self.celestials.present(), point, |_| false)
    }

    /// The true acceleration that air and water give the centre of mass of bodies of these masses.
    pub(super) fn by_fluids(
        &mut self,
        parts: impl Iterator<Item = (InstanceId, f64)> + Clone,
    ) -> DVec2 {
        let mass: f64 = parts.clone().map(|(_, mass)| mass).sum();
        let force: DVec3 = parts.map(|(id, mass)| (self.fluid_acceleration)(id) * mass).sum();
        self.celestials.frame().vector_out(force / mass.max(f64::MIN_POSITIVE)).truncate()
    }
}

/// Lists that are kept between ticks, so that a tick allocates nothing.
#[derive(Default)]
pub struct Scratch {
    crafts: Vec<SurfaceCraft>,
    /// For each craft, the direction of the strip's x in the world.
    axes: Vec<DVec2>,
    points: Vec<DVec3>,
    pulls: Vec<DVec3>,
    dominances: Vec<Dominance>,
    /// For each surface: its node, its centre, and the squared distances at which it takes crafts in.
    pub shells: Vec<(InstanceId, DVec2, Range<f64>)>,
}

/// A planet in true coordinates, which no anchor or focus changes.
pub(super) struct TruePlanet {
    pub globe: Globe,
    acceleration: DVec2,
    spin_rate: f64,
}

impl TruePlanet {
    /// A craft's acceleration relative to the planet, in the axes of a strip whose x runs along `axis`.
    fn pull_on(&self, craft: &SurfaceCraft, axis: DVec2, gravity: DVec3) -> DVec2 {
        let pull = gravity.truncate() * craft.gravity_scale - self.acceleration;
        DVec2::new(axis.dot(pull), axis.perp_dot(pull))
    }
}

/// `moves` is false in a world with no field, where planets neither travel nor turn.
fn globe_of(ground: &Frame, radius: f64, moves: bool) -> Globe {
    let (origin, pace) = (ground.origin, f64::from(moves));
    let centre = PointState {
        position: origin.position.truncate(),
        velocity: origin.velocity.truncate() * pace,
    };
    let turn = ground.vector_out(DVec3::X).truncate().to_angle();
    Globe { radius, centre, turn, spin: ground.spin.z * pace }
}

impl Surfaces {
    /// Brings each surface up to date with its planet, or with its own circumference.
    pub fn follow_planets<D: Dimension>(&mut self, around: &mut Surroundings<D>) {
        for surface in self.list.values_mut().filter(|_| threads::is_main()) {
            let Some(node) = surface.settings.planet else {
                let strip = Strip::new(surface.settings.circumference).unwrap_or(surface.strip());
                surface.set_strip(strip, &mut self.joints);
                continue;
            };
            let Some(body) = around.celestials.registry().index_of(node) else { continue };
            let settings = *around.celestials.present().system().body(body);
            let strip = Strip::new(TAU * settings.radius).unwrap_or(surface.strip());
            surface.set_strip(strip, &mut self.joints);
            let (ground, radius) = (
                around.celestials.ephemeris().shown_ground(Some(body), 0.0),
                strip.circumference() / TAU,
            );
            let shown = [ground, ground.after(-around.step_taken)]
                .map(|it| globe_of(&it, radius, around.has_field));
            let (gravity, acceleration) =
                (settings.surface_gravity, ground.origin.acceleration.truncate());
            surface.planet = Some(SurfacePlanet { node, body, gravity, acceleration, shown })
                .filter(|_| !scene::in_editor());
            surface
                .settings
                .memory
                .set_planet_figures(Some([strip.circumference(), surface.gravity()]));
        }
    }

    /// The message for a `surface` whose planet is too small or too large.
    pub fn radius_error<D: Dimension>(
        &self,
        surface: InstanceId,
        celestials: &mut CelestialSystem<D>,
    ) -> Option<String> {
        let planet = self.list.get(&surface)?.settings.planet?;
        let body = celestials.registry().index_of(planet)?;
        let radius = celestials.present().system().body(body).radius;
        Strip::new(TAU * radius).is_err().then(|| {
            let (name, most) = (report::name_of(planet), Strip::CIRCUMFERENCE.max() / TAU);
            format!("{name}'s radius of {radius} does not suit a surface. Use one from 163 to {most:.1e}.")
        })
    }

    /// It is done on a tick, since a planet may be given its radius after it is added.
    pub(super) fn report_radius_errors<D: Dimension>(
        &mut self,
        celestials: &mut CelestialSystem<D>,
    ) {
        for index in 0..self.list.len() {
            let node = self.list[index].node.id();
            let error = self.radius_error(node, celestials);
            if !std::mem::replace(&mut self.list[index].has_radius_error, error.is_some()) {
                error.into_iter().for_each(|error| report::error(node, error));
            }
        }
    }

    /// The planet of a surface, at the moment that the bodies' nodes show.
    pub(super) fn true_planet<D: Dimension>(
        &self,
        index: usize,
        around: &mut Surroundings<D>,
    ) -> Option<TruePlanet> {
        let planet = self.list[index].planet?;
        let body = around.celestials.registry().index_of(planet.node)?;
        let ground = Frame::ground(around.celestials.ephemeris().after(around.lead), body);
        Some(TruePlanet {
            globe: globe_of(&ground, planet.shown[0].radius, around.has_field),
            acceleration: ground.origin.acceleration.truncate(),
            spin_rate: ground.spin_rate.z * f64::from(around.has_field),
        })
    }

    /// Queues the planet's forces on the crafts that are awake.
    pub(super) fn apply_planet_forces<D: Dimension>(
        &mut self,
        index: usize,
        around: &mut Surroundings<D>,
    ) {
        let Some(planet) = self.true_planet(index, around) else { return };
        let Scratch { crafts, axes, points, pulls, dominances, .. } = &mut self.scratch;
        let surface = &mut self.list[index];
        surface.climbers.clear();
        surface.list_crafts(crafts);
        points.clear();
        for frame in crafts.iter().map(|craft| planet.globe.frame_at(craft.centre.position)) {
            axes.push(frame.x_axis);
            points.push(frame.translation.extend(0.0));
        }
        pulls.resize(points.len(), DVec3::ZERO);
        if !around.gravity.has_zones() {
            dominances.clear();
            dominances.resize(points.len(), Dominance::of(surface.planet.map(|it| it.body)));
            around.gravity.by_celestials_at_each(
                around.celestials.present(),
                points,
                pulls,
                dominances,
            );
        } else {
            points.iter().zip(&mut *pulls).for_each(|(&at, pull)| *pull = around.gravity_at(at));
        }

        let (step, calls) = (self.tick.step, FastCalls::get());
        let midway =
            Globe { spin: planet.globe.spin + planet.spin_rate * step / 2.0, ..planet.globe };
        for ((craft, axis), &gravity) in crafts.drain(..).zip(axes.drain(..)).zip(&*pulls) {
            surface.apply_forces(
                &craft,
                &midway,
                planet.pull_on(&craft, axis, gravity),
                step,
                &calls,
            );
        }
    }

    /// A body's craft as its nodes show it, and the true velocity of that craft in the strip.
    pub(super) fn craft_and_velocity<D: Dimension>(
        &mut self,
        (index, key): BodyAddress,
        around: &mut Surroundings<D>,
    ) -> (SurfaceCraft, DVec2) {
        self.list[index].link(&self.joints);
        let craft = self.list[index].read_craft(key);
        // A craft that the ground holds up has no half step of falling to make up for.
        let is_flying = self.list[index].is_flying(&craft, self.tick.step);
        let Some(planet) = self.true_planet(index, around).filter(|_| is_flying) else {
            return (craft, craft.centre.velocity);
        };
        let (surface, frame) = (&self.list[index], planet.globe.frame_at(craft.centre.position));
        let pull =
            planet.pull_on(&craft, frame.x_axis, around.gravity_at(frame.translation.extend(0.0)));
        let parts = surface.islands.group_of(&key).iter().map(|&it| &surface.bodies[it]);
        let by_fluids =
            frame.matrix2.transpose() * around.by_fluids(parts.map(|it| (it.id(), it.motion.mass)));
        (craft, planet.globe.path_velocity(craft.centre, craft.last_step, pull + by_fluids))
    }
}
