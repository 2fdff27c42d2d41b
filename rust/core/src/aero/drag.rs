//! What steady air does to a hull that keeps its attitude: the part of a step that can be foreseen.

use glam::{DMat3, DVec3};

use super::{Atmosphere, Craft, FluidEnvironment, Ground, RigidBody};
use crate::frame::Frame;
use crate::gravity::Snapshot;
use crate::orbit::Motion;

/// A craft's hulls in a world's atmospheres, without wings, gusts or zones.
#[derive(Clone, Debug)]
pub struct Drag {
    /// Both are for a density of 1 kg/m³, and over the body's mass.
    tensor: DMat3,
    displacement: f64,
    airs: Vec<(Atmosphere, Ground)>,
    units_per_meter: f64,
}

impl Drag {
    /// None for a craft with no hull, or a world with no air.
    pub fn of(craft: &Craft, body: &RigidBody, weather: &FluidEnvironment) -> Option<Self> {
        let tensor: DMat3 = craft.hulls.iter().map(|hull| hull.drag()).sum();
        let volume: f64 = craft.hulls.iter().map(|hull| hull.displaced_volume()).sum();
        let drag = Self::of_ball(0.0, weather).filter(|_| !craft.hulls.is_empty())?;
        let scale = weather.density_scale() / body.mass;
        Some(Self {
            tensor: body.axes * tensor * body.axes.transpose() * scale,
            displacement: volume * scale,
            ..drag
        })
    }

    /// Of a thing whose drag coefficient times its area, over its mass, is `area_per_mass`.
    pub fn of_ball(area_per_mass: f64, weather: &FluidEnvironment) -> Option<Self> {
        let airs: Vec<_> = weather.atmospheres().collect();
        let tensor = DMat3::IDENTITY * (area_per_mass * weather.density_scale() / 2.0);
        (!airs.is_empty()).then(|| Self {
            tensor,
            displacement: 0.0,
            airs,
            units_per_meter: weather.units_per_meter(),
        })
    }

    /// The drag that was found in the inner coordinates of `frame`, in its outer ones.
    pub fn out_of(mut self, frame: &Frame) -> Self {
        let axes = DMat3::from_quat(frame.orientation);
        self.tensor = axes * self.tensor * axes.transpose();
        self.airs.iter_mut().for_each(|(_, ground)| *ground = ground.out_of(frame));
        self
    }

    /// The distance from the centre of `body` beyond which none of its own air is, nor a flat one.
    pub(crate) fn ceiling(&self, body: usize) -> f64 {
        let top = |(air, ground): &(Atmosphere, Ground)| match ground.planet_and_radius() {
            Some((planet, radius)) => {
                if planet == body {
                    radius + air.top(ground)
                } else {
                    0.0
                }
            }
            None => f64::INFINITY,
        };
        self.airs.iter().map(top).fold(0.0, f64::max)
    }

    /// A step from the global `motion` that ends just short of the next top of an air, if it heads for one.
    pub(crate) fn time_to_a_top(&self, snapshot: &Snapshot, motion: Motion) -> f64 {
        let time_to = |(air, ground): &(Atmosphere, Ground)| {
            let ground = ground.as_of(snapshot);
            let (height, climb, bend) = ground.ascent(motion);
            let time = (air.top(&ground) - height) / climb;
            // Twice what the bend can change that time by, so that each step squares the gap.
            let doubt = (time * bend / climb).abs().clamp(1e-5, 0.5);
            if time >= 0.0 { time * (1.0 - doubt) } else { f64::INFINITY }
        };
        self.airs.iter().map(time_to).fold(f64::INFINITY, f64::min)
    }

    pub(crate) fn acceleration(
        &self,
        snapshot: &Snapshot,
        point: DVec3,
        velocity: DVec3,
        gravity: DVec3,
    ) -> DVec3 {
        let flows = self.airs.iter().map(|(air, ground)| {
            let ground = ground.as_of(snapshot);
            ground.flow_at(
                point,
                air.density_at(&ground, point, self.units_per_meter),
                air.wind,
                0.0,
            )
        });
        flows.max_by(|a, b| a.density.total_cmp(&b.density)).map_or(DVec3::ZERO, |flow| {
            let through = velocity - flow.motion.linear;
            (self.tensor * through * through.length()
                + (gravity - flow.acceleration) * self.displacement)
                * -flow.density
        })
    }
}
