//! The air and water at one body's position.

use glam::DVec3;

use super::RigidBody;
use crate::aero::fluid::{Flow, PlacedAtmosphere, PlacedOcean};
use crate::aero::hull::WaterSurface;
use crate::aero::{FluidEnvironment, Ground, Twist, WavePlane};

/// A fluid, and the motion of the body's centre of mass through it.
#[derive(Clone, Copy, Default)]
pub(in crate::aero) struct RelativeFlow {
    pub density: f64,
    pub motion: Twist,
    /// With 0, it is not compressible.
    pub speed_of_sound: f64,
}

/// The air and water at one body's position. Vectors are in the body's axes.
pub(in crate::aero) struct LocalFluids<'a> {
    pub fluids: &'a FluidEnvironment,
    pub body: &'a RigidBody,
    /// The body's centre of mass.
    pub centre: DVec3,
    pub inverse_mass: f64,
    pub step: f64,
    pub air: RelativeFlow,
    pub water: RelativeFlow,
    /// Whether gusts or wind zones affect the air round the body.
    pub has_gusts: bool,
    /// The apparent gravity: the body's gravity minus the acceleration of the fluid's planet.
    pub gravity: DVec3,
    /// The estimated acceleration by joints, contacts and scripts.
    pub external_acceleration: DVec3,
    atmosphere: Option<&'a PlacedAtmosphere>,
    sea: Option<&'a PlacedOcean>,
}

impl<'a> LocalFluids<'a> {
    /// The fluids round a body whose parts lie within `reach` of its origin. Its velocity is `lag`
    /// seconds old.
    #[inline(always)]
    pub fn new(fluids: &'a FluidEnvironment, body: &'a RigidBody, reach: f64, lag: f64) -> Self {
        let point = body.to_global(body.centre);
        let (atmosphere, air) = fluids.air_at(point, lag).unzip();
        let sea = fluids.ocean_near(body.origin, reach).map(|ocean| fluids.sea(ocean));
        let water = sea.map(|sea| fluids.water_at(sea, point, lag));
        let stream = |flow: Option<Flow>, speed_of_sound| {
            let Flow { density, motion, .. } = flow.unwrap_or_default();
            RelativeFlow {
                density,
                motion: (body.motion - motion).seen_in(&body.axes),
                speed_of_sound,
            }
        };
        let carried = water.or(air).map_or(DVec3::ZERO, |flow| flow.acceleration);
        Self {
            fluids,
            body,
            centre: body.centre,
            inverse_mass: body.mass.recip(),
            step: 0.0,
            air: stream(
                air,
                atmosphere.map_or(0.0, |it| it.sound_at(point, fluids.units_per_meter())),
            ),
            water: stream(water, 0.0),
            has_gusts: atmosphere.is_some_and(|air| fluids.has_gusts(air, body.origin, reach)),
            gravity: body.axes.mul_transpose_vec3(body.gravity - carried),
            external_acceleration: DVec3::ZERO,
            atmosphere,
            sea,
        }
    }

    /// The water if any is near, and otherwise the air.
    #[inline(always)]
    pub fn densest(&self) -> &RelativeFlow {
        if self.sea.is_some() { &self.water } else { &self.air }
    }

    #[inline(always)]
    pub fn is_vacuum(&self) -> bool {
        self.atmosphere.is_none() && self.sea.is_none()
    }

    /// The airflow at a `point` of the body, including gusts and wind zones.
    #[inline(always)]
    pub fn air_with_gusts(&self, point: DVec3) -> RelativeFlow {
        let mut air = self.air;
        if self.has_gusts {
            air.motion.linear -= self.eddy(point);
        }
        air
    }

    /// What gusts and zones add to the air's velocity at a `point` of the body.
    pub fn eddy(&self, point: DVec3) -> DVec3 {
        let eddy = |air| self.fluids.gust_at(air, self.body.to_global(point));
        self.body.axes.mul_transpose_vec3(self.atmosphere.map_or(DVec3::ZERO, eddy))
    }

    /// What the air lies on, if there is any.
    pub fn ground(&self) -> Option<&Ground> {
        self.atmosphere.map(PlacedAtmosphere::ground)
    }

    /// The water's surface as seen from a `point` of the body, if any is near.
    #[inline(always)]
    pub fn surface_at(&self, point: DVec3, wave_plane: &WavePlane) -> Option<WaterSurface> {
        let (mut depth, mut normal) = self.sea?.depth_and_up(self.body.to_global(point));
        depth += wave_plane.height;
        if wave_plane.slope != DVec3::ZERO {
            let length;
            (normal, length) = (normal - wave_plane.slope).normalize_and_length();
            depth /= length;
        }
        Some(WaterSurface { normal: self.body.axes.mul_transpose_vec3(normal), depth })
    }
}
