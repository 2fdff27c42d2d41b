//! The air and the water as a frame draws them.

use cozy_physics_core::aero::{Atmosphere, AtmosphereModel, LocalWaves, VolumePlacement};
use cozy_physics_core::internal::HeightField;
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::World;
use crate::engine::{Dimension, scene};

/// An atmosphere as this frame draws it.
#[derive(Clone, Copy)]
pub struct ShownAir {
    pub centre: DVec3,
    pub radius: f64,
    /// The distances from the centre to its top, and to the sea or else 0.
    pub top: f64,
    pub sea: f64,
    /// The distance from the centre to the sea, or with no sea to the lowest ground.
    pub bottom: f64,
    pub scale_height: f64,
    /// How much it scatters, where Earth's air has 1.
    pub thickness: f64,
    /// The body that its planet goes round in the end.
    pub star: Option<InstanceId>,
}

/// A flat atmosphere is drawn as if it lay on a planet of this radius.
const EARTH_RADIUS: f64 = 6.371e6;
const EARTH_SCALE_HEIGHT: f64 = 8500.0;

impl<D: Dimension> World<D> {
    /// The moment that a picture of the waves is to show, which under physics interpolation lies between two ticks.
    pub fn shown_fluid_time(&self) -> f64 {
        if scene::physics_frame().is_some() {
            self.fluid_time()
        } else if self.has_field() {
            self.shown_time()
        } else {
            let is_paused = scene::tree().is_none_or(|it| it.is_paused());
            let step = self.fluid_clock.steps.filter(|_| !is_paused).map_or(0.0, |it| it.next);
            self.fluid_time() - step * (1.0 - scene::interpolation_share())
        }
    }

    /// The surface of an ocean or a volume as this frame shows it, for a camera at `point`.
    pub fn shown_waves(&mut self, water: InstanceId, point: DVec3) -> Option<LocalWaves> {
        let (water, lag) =
            (self.fluids.water_body(water)?, self.fluid_time() - self.shown_fluid_time());
        let offset = self.surfaces.flat_wrap().map_or(DVec3::ZERO, |it| it.1.extend(0.0));
        let mut waves = self.refresh_fluids().local_waves(water, point + offset, lag)?;
        waves.origin -= offset;
        Some(waves)
    }

    pub fn shown_air(&mut self, node: InstanceId, air: &Atmosphere) -> Option<ShownAir> {
        let planet = self.planet_above(node);
        let (centre, radius, sea) = match planet {
            Some(it) => (
                self.pose_of_planet(it, true)?.translation,
                self.celestials.radius_of(it)?,
                self.sea_of(it).map(|it| it.0),
            ),
            None => (
                D::global_pose(&Gd::try_from_instance_id(node).ok()?).translation
                    - D::UP * EARTH_RADIUS,
                EARTH_RADIUS,
                Some(0.0),
            ),
        };
        let own = if air.model == AtmosphereModel::Exponential {
            air.scale_height
        } else {
            EARTH_SCALE_HEIGHT
        };
        let height = if air.height > 0.0 { air.height } else { radius / 2.0 }.min(12.0 * own);
        let (registry, thickness) =
            (self.celestials.registry(), (air.density / 1.225).sqrt().min(4.0));
        let above = std::iter::successors(planet.and_then(|it| registry.index_of(it)), |&it| {
            registry[it].parent
        });
        let (star, sea) =
            (above.skip(1).last().map(|it| registry.id_of(it)), sea.map_or(0.0, |it| radius + it));
        let lowest = planet
            .and_then(|it| self.lands.terrain_on(it))
            .map_or(radius, |it| it.1.shape.levels()[0]);
        let shown = ShownAir {
            bottom: if sea > 0.0 { sea } else { lowest },
            centre,
            radius,
            top: radius + height,
            sea,
            scale_height: own.min(height / 7.0),
            thickness,
            star,
        };
        (centre.length() < 1e15 && thickness > 0.0).then_some(shown)
    }

    /// The holes in this `water` as this frame shows them. Each is the pose of a cube from −1 to 1.
    pub fn shown_holes(&mut self, water: InstanceId) -> Vec<DAffine3> {
        let lag = self.fluid_time() - self.shown_fluid_time();
        let offset = self.surfaces.flat_wrap().map_or(DVec3::ZERO, |it| it.1.extend(0.0));
        let ephemeris = self.celestials.ephemeris();
        let hole = |(node, size): (InstanceId, DVec3)| {
            let VolumePlacement { pose, frame, .. } = self.fluids.placement_of(node, ephemeris)?;
            let shift = frame.velocity_at(pose.translation) * lag + offset;
            Some(
                DAffine3::from_translation(-shift)
                    * pose
                    * DAffine3::from_scale(size / 2.0)
                    * DAffine3::from_translation(DVec3::NEG_Y),
            )
        };
        self.fluids.dry_volumes(water).filter_map(hole).collect()
    }
}
