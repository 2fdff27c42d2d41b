//! A physics engine of ten lines, and the reference glider to fly in it.

use std::sync::Arc;

use cozy_physics_core::aero::*;
use cozy_physics_core::glam::{DAffine3, DMat3, DQuat, DVec3};
use cozy_physics_core::orbit::Plane;

pub const GRAVITY: f64 = 9.8;
pub const AIR: f64 = 1.225;

/// A changed copy of a struct that cannot be written out field by field.
pub fn with<T>(mut value: T, change: impl FnOnce(&mut T)) -> T {
    change(&mut value);
    value
}

pub fn level_ground() -> Ground {
    Ground::flat(DVec3::ZERO, DVec3::Y)
}

pub fn vacuum() -> FluidEnvironment {
    FluidEnvironment::new(Plane::Xz, 1.0)
}

pub fn wind(velocity: DVec3) -> FluidEnvironment {
    let air = with(Atmosphere::earth(1.0), |air| {
        (air.model, air.wind) = (AtmosphereModel::Uniform, velocity)
    });
    with(vacuum(), |fluids| fluids.add_atmosphere(air, level_ground()))
}

pub fn still_air() -> FluidEnvironment {
    wind(DVec3::ZERO)
}

/// With a sea whose surface is at `y` = 0.
pub fn flooded(fluids: FluidEnvironment) -> FluidEnvironment {
    with(fluids, |fluids| fluids.add_ocean(Ocean::fresh(), level_ground()))
}

pub struct Flight {
    pub craft: Craft,
    pub body: RigidBody,
    pub fluids: FluidEnvironment,
    pub inertia: DVec3,
    pub step: f64,
}

impl Flight {
    pub fn new(mass: f64, inertia: DVec3, fluids: FluidEnvironment) -> Self {
        let mut body = RigidBody::new(mass);
        body.gravity = DVec3::NEG_Y * GRAVITY;
        body.inertia = Inertia::from_inverse(DMat3::from_diagonal(inertia.recip()));
        Self { craft: Craft::default(), body, fluids, inertia, step: 1.0 / 60.0 }
    }

    /// The reference glider with its mass and inertia times `weight`, at about its trimmed speed.
    pub fn glider(weight: f64, fluids: FluidEnvironment) -> Self {
        let mut flight =
            Self::new(300.0 * weight, DVec3::new(600.0, 2100.0, 1600.0) * weight, fluids);
        let main = with(WingShape::new(12.0, 1.25), |it| {
            (it.taper, it.dihedral) = (0.6, 5_f64.to_radians())
        });
        for (shape, position, axes) in [
            (main, [0.0, 0.0, -0.2], DMat3::from_rotation_x(4_f64.to_radians())),
            (
                WingShape::new(3.0, 0.6),
                [0.0, 1.2, 4.5],
                DMat3::from_rotation_x(-1_f64.to_radians()),
            ),
            (
                WingShape::new(1.2, 0.8),
                [0.0, 0.6, 4.5],
                DMat3::from_rotation_z(90_f64.to_radians()),
            ),
        ] {
            flight.add_wing(with(shape, |it| it.span_efficiency = 0.9), position.into(), axes);
        }
        let fuselage = with(HullSettings::default(), |it| {
            (it.drag_coefficient, it.reference_area) = (1.0, 0.08)
        });
        flight.body.motion.linear = DVec3::new(0.0, -1.1, -23.6);
        flight.with_hull(fuselage, &[])
    }

    pub fn add_wing(&mut self, shape: WingShape, position: DVec3, axes: DMat3) {
        let mut wing = MountedWing::new(Arc::new(Wing::new(shape, None).unwrap()), position, axes);
        wing.travel = 25_f64.to_radians();
        self.craft.wings.push(wing);
        self.craft.rebuild(&self.body);
    }

    pub fn with_hull(mut self, settings: HullSettings, solids: &[Solid]) -> Self {
        let mut hull = Hull::default();
        hull.rebuild(&settings, solids, DAffine3::IDENTITY, self.body.mass, &self.fluids);
        self.craft.hulls.push(hull);
        self.craft.rebuild(&self.body);
        self
    }

    pub fn pilot(&mut self, change: impl FnOnce(&mut PilotSettings)) {
        let settings = with(PilotSettings::new(1.0), change);
        self.craft.pilot.get_or_insert_with(|| Box::new(Pilot::new(settings, DMat3::IDENTITY)));
        self.craft.rebuild(&self.body);
        self.craft.pilot.as_mut().unwrap().set(settings, &mut self.craft.wings);
    }

    pub fn output(&mut self) -> AeroOutput {
        self.craft.step(&self.body, &self.fluids, StepLengths { last: self.step, next: self.step })
    }

    /// As Godot steps: velocity first, and no gyroscopic torque.
    pub fn tick(&mut self) {
        let (Wrench { force, torque }, body) = (self.output().wrench, &mut self.body);
        body.motion.linear += (force / body.mass + body.gravity) * self.step;
        body.motion.angular +=
            body.axes * (body.axes.transpose() * torque / self.inertia) * self.step;
        body.origin += body.motion.linear * self.step;
        let turn = DQuat::from_scaled_axis(body.motion.angular * self.step);
        body.axes = DMat3::from_quat((turn * DQuat::from_mat3(&body.axes)).normalize());
    }

    /// Calls `watch` after each tick.
    pub fn fly(&mut self, seconds: f64, mut watch: impl FnMut(&mut Self)) {
        for _ in 0..(seconds / self.step).round() as usize {
            self.tick();
            watch(self);
        }
    }

    pub fn wait(&mut self, seconds: f64) {
        self.fly(seconds, |_| {});
    }

    pub fn velocity(&self) -> DVec3 {
        self.body.motion.linear
    }

    pub fn energy(&self) -> f64 {
        let spin = self.body.axes.transpose() * self.body.motion.angular;
        let per_mass =
            self.velocity().length_squared() / 2.0 - self.body.gravity.dot(self.body.origin);
        self.body.mass * per_mass + spin.dot(self.inertia * spin) / 2.0
    }

    /// The mean time between the peaks of `value` in the next `seconds`.
    pub fn period_of(&mut self, seconds: f64, value: impl Fn(&Self) -> f64) -> f64 {
        let mut values = Vec::new();
        self.fly(seconds, |flight| values.push(value(flight)));
        let is_peak = |&i: &usize| values[i] > values[i - 1] && values[i] >= values[i + 1];
        let peaks: Vec<_> = (1..values.len() - 1).filter(is_peak).collect();
        (peaks[peaks.len() - 1] - peaks[0]) as f64 * self.step / (peaks.len() - 1) as f64
    }
}
