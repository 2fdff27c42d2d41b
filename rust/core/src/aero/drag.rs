//! The drag of steady air on a hull that keeps its attitude, for use in predictions.

use glam::{DMat3, DVec3};

use super::high_speed::drag_factor;
use super::hull::BALL;
use super::{Atmosphere, Craft, FluidEnvironment, Ground, RigidBody};
use crate::frame::Frame;
use crate::gravity::Snapshot;
use crate::orbit::Motion;
use crate::propulsion::Air;

/// A craft's hulls in a world's atmospheres, without wings, gusts or zones.
#[derive(Clone, Debug)]
pub struct Drag {
    /// The drag tensor at a density of 1 kg/m³, divided by the body's mass. `displacement` is
    /// scaled likewise.
    tensor: DMat3,
    /// What `tensor` would be with a drag coefficient of 1.
    area: DMat3,
    displacement: f64,
    airs: Vec<(Atmosphere, Ground)>,
    units_per_meter: f64,
}

impl Drag {
    /// The drag of the hulls of `craft`. `None` for a craft with no hull, or a world with no air.
    pub fn of(craft: &Craft, body: &RigidBody, fluids: &FluidEnvironment) -> Option<Self> {
        let tensor: DMat3 = craft.hulls.iter().map(|hull| hull.drag()).sum();
        let area: DMat3 = craft.hulls.iter().map(|hull| hull.area()).sum();
        let volume: f64 = craft.hulls.iter().map(|hull| hull.displaced_volume()).sum();
        let drag = Self::of_ball(0.0, fluids).filter(|_| !craft.hulls.is_empty())?;
        let scale = fluids.density_scale() / body.mass;
        Some(Self {
            tensor: body.axes * tensor * body.axes.transpose() * scale,
            area: body.axes * area * body.axes.transpose() * scale,
            displacement: volume * scale,
            ..drag
        })
    }

    /// The drag of a ball whose drag coefficient times area, over mass, is `area_per_mass`. `None`
    /// in a world with no air.
    pub fn of_ball(area_per_mass: f64, fluids: &FluidEnvironment) -> Option<Self> {
        let airs: Vec<_> = fluids.atmospheres().collect();
        let tensor = DMat3::IDENTITY * (area_per_mass * fluids.density_scale() / 2.0);
        (!airs.is_empty()).then(|| Self {
            tensor,
            area: tensor / BALL,
            displacement: 0.0,
            airs,
            units_per_meter: fluids.units_per_meter(),
        })
    }

    /// Converts a drag from the inner coordinates of `frame` to its outer ones.
    pub fn out_of(mut self, frame: &Frame) -> Self {
        let axes = DMat3::from_quat(frame.orientation);
        [self.tensor, self.area] = [self.tensor, self.area].map(|it| axes * it * axes.transpose());
        self.airs.iter_mut().for_each(|(_, ground)| *ground = ground.out_of(frame));
        self
    }

    pub(crate) fn scaled(self, factor: f64) -> Self {
        Self {
            tensor: self.tensor * factor,
            area: self.area * factor,
            displacement: self.displacement * factor,
            ..self
        }
    }

    /// For an `other` drag in the same air.
    pub(crate) fn plus(self, other: Self) -> Self {
        let displacement = self.displacement + other.displacement;
        Self {
            tensor: self.tensor + other.tensor,
            area: self.area + other.area,
            displacement,
            ..self
        }
    }

    /// The distance from the centre of `body` to the top of its atmospheres. Infinite if the world
    /// has a flat atmosphere.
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

    /// The duration of a step that ends just before the global `motion` crosses the top of an
    /// atmosphere. Infinite if it approaches none.
    pub(crate) fn time_to_atmosphere_top(&self, snapshot: &Snapshot, motion: Motion) -> f64 {
        let time_to = |(air, ground): &(Atmosphere, Ground)| {
            let ground = ground.as_of(snapshot);
            let (height, climb, bend) = ground.ascent(motion);
            let time = (air.top(&ground) - height) / climb;
            // The margin is twice the error that the path's curvature can cause, so the remaining
            // gap shrinks quadratically.
            let margin = (time * bend / climb).abs().clamp(1e-5, 0.5);
            if time >= 0.0 { time * (1.0 - margin) } else { f64::INFINITY }
        };
        self.airs.iter().map(time_to).fold(f64::INFINITY, f64::min)
    }

    /// The densest of its atmospheres at the global `point`.
    pub(crate) fn air_at(&self, snapshot: &Snapshot, point: DVec3) -> Air {
        let airs = self
            .airs
            .iter()
            .map(|(air, ground)| air.air_at(&ground.as_of(snapshot), point, self.units_per_meter));
        airs.max_by(|a, b| a.density.total_cmp(&b.density)).unwrap_or(Air::VACUUM)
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
            let density = air.density_at(&ground, point, self.units_per_meter);
            (
                ground.flow_at(point, density, air.wind, 0.0),
                air.sound_at(&ground, point, self.units_per_meter),
            )
        });
        flows.max_by(|a, b| a.0.density.total_cmp(&b.0.density)).map_or(
            DVec3::ZERO,
            |(flow, sound)| {
                let through = velocity - flow.motion.linear;
                (self.tensor
                    * through
                    * (through.length() * drag_factor(&self.tensor, &self.area, through, sound))
                    + (gravity - flow.acceleration) * self.displacement)
                    * -flow.density
            },
        )
    }
}
