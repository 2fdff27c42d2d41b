//! The fluids as one body meets them.

use glam::DVec3;

use super::RigidBody;
use crate::aero::fluid::{Air, Flow, Sea};
use crate::aero::hull::Surface;
use crate::aero::{FluidEnvironment, Twist, WavePlane};

/// A fluid, and the motion of the body's centre of mass through it.
#[derive(Clone, Copy, Default)]
pub(in crate::aero) struct Stream {
    pub density: f64,
    pub motion: Twist,
}

/// Vectors are in the body's axes.
pub(in crate::aero) struct Surroundings<'a> {
    pub weather: &'a FluidEnvironment,
    pub body: &'a RigidBody,
    /// The body's centre of mass.
    pub centre: DVec3,
    pub inverse_mass: f64,
    pub step: f64,
    pub air: Stream,
    pub water: Stream,
    /// Whether gusts or zones stir the air round the body.
    pub has_eddies: bool,
    /// What is felt on the planet: it leaves out what the body and the fluid fall with together.
    pub gravity: DVec3,
    /// The acceleration that joints, contacts and scripts seem to give it.
    pub pushed: DVec3,
    atmosphere: Option<&'a Air>,
    sea: Option<&'a Sea>,
}

impl<'a> Surroundings<'a> {
    /// For a body whose parts lie within `reach` of its origin. Its velocity is `lag` seconds old.
    #[inline(always)]
    pub fn new(weather: &'a FluidEnvironment, body: &'a RigidBody, reach: f64, lag: f64) -> Self {
        let point = body.to_global(body.centre);
        let (atmosphere, air) = weather.air_at(point, lag).unzip();
        let sea = weather.ocean_near(body.origin, reach).map(|ocean| weather.sea(ocean));
        let water = sea.map(|sea| weather.water_at(sea, point, lag));
        let stream = |flow: Option<Flow>| {
            let Flow { density, motion, .. } = flow.unwrap_or_default();
            Stream { density, motion: (body.motion - motion).seen_in(&body.axes) }
        };
        let carried = water.or(air).map_or(DVec3::ZERO, |flow| flow.acceleration);
        Self {
            weather,
            body,
            centre: body.centre,
            inverse_mass: body.mass.recip(),
            step: 0.0,
            air: stream(air),
            water: stream(water),
            has_eddies: atmosphere.is_some_and(|air| weather.has_eddies(air, body.origin, reach)),
            gravity: body.axes.mul_transpose_vec3(body.gravity - carried),
            pushed: DVec3::ZERO,
            atmosphere,
            sea,
        }
    }

    /// The water if any is near, and otherwise the air.
    #[inline(always)]
    pub fn densest(&self) -> &Stream {
        if self.sea.is_some() { &self.water } else { &self.air }
    }

    #[inline(always)]
    pub fn is_vacuum(&self) -> bool {
        self.atmosphere.is_none() && self.sea.is_none()
    }

    /// The air, with the eddy that is at a `point` of the body.
    #[inline(always)]
    pub fn stirred_air(&self, point: DVec3) -> Stream {
        let mut air = self.air;
        if self.has_eddies {
            air.motion.linear -= self.eddy(point);
        }
        air
    }

    /// What gusts and zones add to the air's velocity at a `point` of the body.
    pub fn eddy(&self, point: DVec3) -> DVec3 {
        let eddy = |air| self.weather.eddy_at(air, self.body.to_global(point));
        self.body.axes.mul_transpose_vec3(self.atmosphere.map_or(DVec3::ZERO, eddy))
    }

    /// The water's surface as seen from a `point` of the body, if any is near.
    #[inline(always)]
    pub fn surface_at(&self, point: DVec3, swell: &WavePlane) -> Option<Surface> {
        let (mut depth, mut normal) = self.sea?.depth_and_up(self.body.to_global(point));
        depth += swell.height;
        if swell.slope != DVec3::ZERO {
            let length;
            (normal, length) = (normal - swell.slope).normalize_and_length();
            depth /= length;
        }
        Some(Surface { normal: self.body.axes.mul_transpose_vec3(normal), depth })
    }
}
