//! What a surface takes from its planet: its size, its motion and its gravity.

use std::f64::consts::TAU;
use std::ops::Range;

use cozy_physics_core::frame::Frame;
use cozy_physics_core::gravity::Dominance;
use cozy_physics_core::surface::{Globe, PointState, Strip};
use glam::{DVec2, DVec3};
use godot::prelude::*;

use crate::engine::fast_calls::FastCalls;
use crate::engine::{Dimension, report, scene};
use crate::systems::surfaces::surface::{Craft, Planet};
use crate::systems::surfaces::{Address, planar};
use crate::world::{Phase, World};

/// Lists that are kept for their memory.
#[derive(Default)]
pub struct Workbench {
    crafts: Vec<Craft>,
    /// The direction of the strip's x at each, in the world.
    axes: Vec<DVec2>,
    points: Vec<DVec3>,
    pulls: Vec<DVec3>,
    dominances: Vec<Dominance>,
    /// For each surface: its index, its centre, and the squared distances at which it takes crafts in.
    pub(super) shells: Vec<(usize, DVec2, Range<f64>)>,
}

/// A planet in the system's own coordinates.
pub(super) struct Truth {
    pub globe: Globe,
    acceleration: DVec2,
    spin_rate: f64,
}

impl Truth {
    /// What a craft feels, in the strip's axes, where its x runs along `axis` and the field has `gravity`.
    fn pull_on(&self, craft: &Craft, axis: DVec2, gravity: DVec3) -> DVec2 {
        let pull = gravity.truncate() * craft.gravity_scale - self.acceleration;
        DVec2::new(axis.dot(pull), axis.perp_dot(pull))
    }
}

/// With no field, nothing moves or turns.
fn globe_of(ground: &Frame, radius: f64, moves: bool) -> Globe {
    let (origin, pace) = (ground.origin, f64::from(moves));
    let centre = PointState {
        position: origin.position.truncate(),
        velocity: origin.velocity.truncate() * pace,
    };
    Globe {
        radius,
        centre,
        turn: ground.vector_out(DVec3::X).truncate().to_angle(),
        spin: ground.spin.z * pace,
    }
}

impl<D: Dimension> World<D> {
    /// Brings each surface up to date with its planet, or with its own circumference.
    pub fn follow_planets(&mut self) {
        let (has_field, step) =
            (self.has_field(), self.clock.step_taken() * f64::from(self.is_running()));
        let surfaces = &mut self.surfaces;
        for land in surfaces.list.values_mut() {
            let Some((node, body)) = land
                .settings
                .planet
                .and_then(|it| Some((it, self.celestials.registry().index_of(it)?)))
            else {
                land.set_strip(
                    Strip::new(land.settings.circumference).unwrap_or(land.strip()),
                    &mut surfaces.joints,
                );
                continue;
            };
            let settings = *self.celestials.present().system().body(body);
            let strip = Strip::new(TAU * settings.radius).unwrap_or(land.strip());
            land.set_strip(strip, &mut surfaces.joints);
            let (ground, radius) =
                (self.celestials.ground(Some(body), 0.0), strip.circumference() / TAU);
            let shown = [ground, ground.after(-step)].map(|it| globe_of(&it, radius, has_field));
            let (gravity, acceleration) =
                (settings.surface_gravity, ground.origin.acceleration.truncate());
            land.planet = Some(Planet { node, body, gravity, acceleration, shown })
                .filter(|_| !scene::in_editor());
        }
    }

    /// What is wrong with the planet of a surface.
    pub fn radius_error(&mut self, land: usize) -> Option<String> {
        let planet = self.surfaces.list[land].settings.planet?;
        let body = self.celestials.registry().index_of(planet)?;
        let radius = self.celestials.present().system().body(body).radius;
        Strip::new(TAU * radius).is_err().then(|| {
            let (name, most) = (report::name_of(planet), Strip::CIRCUMFERENCE.max() / TAU);
            format!("{name}'s radius of {radius} does not suit a surface. Use one from 163 to {most:.1e}.")
        })
    }

    /// Waits for a tick, since a planet may be given its radius after it is added.
    pub(super) fn report_misfits(&mut self) {
        for index in 0..self.surfaces.list.len() {
            let (misfit, land) = (self.radius_error(index), &mut self.surfaces.list[index]);
            if !std::mem::replace(&mut land.is_misfit, misfit.is_some()) {
                misfit.into_iter().for_each(|misfit| report::error(land.node.id(), misfit));
            }
        }
    }

    /// How far past the clock's time their nodes are: a step, while the server calls back into scripts.
    pub fn lead_of_residents(&self) -> f64 {
        if self.is_running() && self.clock.phase() == Phase::Synced {
            self.clock.lead()
        } else {
            0.0
        }
    }

    /// At the moment that the residents' nodes show.
    pub(super) fn truth_of(&mut self, land: usize) -> Option<Truth> {
        let (planet, moves) = (self.surfaces.list[land].planet?, self.has_field());
        let body = self.celestials.registry().index_of(planet.node)?;
        let lead = self.lead_of_residents();
        let ground = Frame::ground(self.celestials.present_after(lead), body);
        Some(Truth {
            globe: globe_of(&ground, planet.shown[0].radius, moves),
            acceleration: ground.origin.acceleration.truncate(),
            spin_rate: ground.spin_rate.z * f64::from(moves),
        })
    }

    /// Queues the planet's forces on the crafts that are awake.
    pub(super) fn pull_residents(&mut self, land: usize) {
        let Some(truth) = self.truth_of(land) else { return };
        let mut bench = std::mem::take(&mut self.surfaces.workbench);
        self.surfaces.list[land].climbers.clear();
        self.surfaces.list[land].list_crafts(&mut bench.crafts);
        for frame in bench.crafts.iter().map(|craft| truth.globe.frame_at(craft.centre.position)) {
            bench.axes.push(frame.x_axis);
            bench.points.push(frame.translation.extend(0.0));
        }
        bench.pulls.resize(bench.points.len(), DVec3::ZERO);
        if self.zones.is_empty() {
            let body = self.surfaces.list[land].planet.map(|planet| planet.body);
            bench.dominances.clear();
            bench.dominances.resize(bench.points.len(), Dominance::of(body));
            self.batch.evaluate(
                self.celestials.present(),
                &bench.points,
                &mut bench.pulls,
                &mut bench.dominances,
            );
        } else {
            bench
                .points
                .iter()
                .zip(&mut bench.pulls)
                .for_each(|(&at, pull)| *pull = self.true_gravity(at, 0.0, None));
        }

        let (step, calls) = (self.surfaces.schedule.step, FastCalls::get());
        let midway = Globe { spin: truth.globe.spin + truth.spin_rate * step / 2.0, ..truth.globe };
        for ((craft, axis), &gravity) in
            bench.crafts.drain(..).zip(bench.axes.drain(..)).zip(&bench.pulls)
        {
            self.surfaces.list[land].steer(
                &craft,
                &midway,
                truth.pull_on(&craft, axis, gravity),
                step,
                &calls,
            );
        }
        bench.points.clear();
        self.surfaces.workbench = bench;
    }

    /// A resident's craft as its nodes show it, and the true velocity of that in the strip.
    pub(super) fn craft_in_flight(&mut self, (land, key): Address) -> (Craft, DVec2) {
        self.surfaces.list[land].link(&self.surfaces.joints);
        let craft = self.surfaces.list[land].look_at_craft(key);
        // What the ground holds up has no half step of falling to make up for.
        let is_flying = self.surfaces.list[land].is_flying(&craft, self.surfaces.schedule.step);
        let Some(truth) = self.truth_of(land).filter(|_| is_flying) else {
            return (craft, craft.centre.velocity);
        };
        let frame = truth.globe.frame_at(craft.centre.position);
        let pull = truth.pull_on(
            &craft,
            frame.x_axis,
            self.true_gravity(frame.translation.extend(0.0), 0.0, None),
        );
        let land = &self.surfaces.list[land];
        let parts = land.islands.group_of(&key).iter().map(|&it| &land.bodies[it]);
        let parts: Vec<_> = parts.map(|it| (it.id(), it.motion.mass)).collect();
        let by_fluids = frame.matrix2.transpose() * self.by_fluids(&parts);
        (craft, truth.globe.path_velocity(craft.centre, craft.stride, pull + by_fluids))
    }

    /// The true acceleration that air and water give some bodies of these masses, taken as one.
    pub(super) fn by_fluids(&mut self, parts: &[(InstanceId, f64)]) -> DVec2 {
        let mass: f64 = parts.iter().map(|&(_, mass)| mass).sum();
        let force: DVec3 =
            parts.iter().map(|&(id, mass)| self.aero_bodies.lasting_acceleration(id) * mass).sum();
        self.celestials.frame().vector_out(force / mass.max(f64::MIN_POSITIVE)).truncate()
    }

    /// Where a node is in the strip of a surface, whether it is on that or not.
    pub fn point_in_strip(&mut self, land: usize, node: &Gd<Node2D>) -> DVec2 {
        let position = planar::pose_of(node).translation;
        if let Some((_, key)) = self.surfaces.find_carrier(node).filter(|it| it.0 == land) {
            return self.surfaces.list[land].bodies[key].origin + position;
        }
        match (self.truth_of(land), Gd::try_from_instance_id(node.instance_id())) {
            (Some(truth), Ok(node)) => {
                let position = self.locate(&node).0.truncate();
                truth.globe.to_strip(PointState { position, velocity: DVec2::ZERO }).position
            }
            _ => self.surfaces.list[land].to_strip(position),
        }
    }
}
