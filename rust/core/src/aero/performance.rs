//! How a craft will glide, from a sweep through its angles of attack.

use glam::DVec3;

use super::{
    Atmosphere, AtmosphereModel, Craft, FluidEnvironment, Ground, MountedWing, RigidBody, Twist,
    Wrench,
};
use crate::orbit::Plane;

/// The sweep runs in steps of this many degrees, from the first of [`SWEEP`] to the last.
const STEP: f64 = 0.1;
const SWEEP: std::ops::Range<i32> = -200..450;

/// The still air and the gravity that a craft is tried in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlightConditions {
    /// In kg/m³.
    pub density: f64,
    /// The acceleration of its weight.
    pub gravity: f64,
    /// How many of the craft's units make a metre.
    pub units_per_meter: f64,
    /// The top of the craft, in its body's axes.
    pub up: DVec3,
    /// Each wing that feels a wake, and the wing that makes it.
    pub wakes: Vec<(usize, usize)>,
}

impl FlightConditions {
    /// At Earth's sea level, for a craft whose top is `up`.
    pub fn earth(units_per_meter: f64, up: DVec3) -> Self {
        let (density, gravity) = (super::SEA_LEVEL_DENSITY, 9.8 * units_per_meter);
        Self { density, gravity, units_per_meter, up, wakes: Vec::new() }
    }
}

/// A steady, straight descent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glide {
    /// Through the air.
    pub speed: f64,
    /// The distance that it covers for each unit of height.
    pub ratio: f64,
}

/// What a craft can do, with its controls as they are set.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Performance {
    /// The least speed at which its lift equals its weight.
    pub stall_speed: f64,
    /// Its flattest glide, if something holds it at that angle.
    pub best_glide: Glide,
    /// The glide that it settles into by itself. None if it dives, stalls or tumbles.
    pub trim: Option<Glide>,
    /// Where a rise in its angle of attack adds its lift, in the body's axes.
    pub neutral_point: DVec3,
    /// How far that is behind the centre of mass, over the main wing's mean chord. Below zero, it
    /// tumbles.
    pub static_margin: f64,
}

/// At one angle of attack, and a speed of one.
#[derive(Clone, Copy)]
struct Sample {
    lift: f64,
    drag: f64,
    /// Square to the main wing.
    normal: f64,
    /// Nose up, about the centre of mass.
    moment: f64,
}

impl Performance {
    /// None for a craft that has no level wing, or makes no lift.
    pub fn of(craft: &Craft, body: &RigidBody, trial: &FlightConditions) -> Option<Self> {
        let level = |wing: &MountedWing| wing.axes.y_axis.dot(trial.up).abs();
        let level_wings = craft.wings.iter().filter(|wing| level(wing) > 0.5);
        let main = level_wings.max_by(|a, b| a.wing.area.total_cmp(&b.wing.area))?;
        let tunnel = Tunnel::new(craft, body.centre, main, trial);
        let sweep = SWEEP.map(|step| tunnel.sample((f64::from(step) * STEP).to_radians()));
        let samples: Vec<_> = sweep.skip_while(|it| it.lift <= 0.0).collect();
        let pairs = || samples.iter().zip(&samples[1.min(samples.len())..]);
        let flying = || pairs().take_while(|(low, high)| high.lift > low.lift);

        let speed_for = |force: f64| (body.mass * trial.gravity / force).sqrt();
        let glide = |lift: f64, drag: f64| Glide {
            speed: speed_for(lift.hypot(drag)),
            ratio: lift / drag.max(1e-100),
        };
        let ratio = |(sample, _): &(&Sample, _)| glide(sample.lift, sample.drag).ratio;
        let best = flying().max_by(|a, b| ratio(a).total_cmp(&ratio(b)))?;
        let balanced = flying().find(|(low, high)| low.moment > 0.0 && high.moment <= 0.0);
        let (low, high) = balanced.unwrap_or(best);
        let behind = (low.moment - high.moment) / (high.normal - low.normal);
        Some(Self {
            stall_speed: speed_for(flying().last()?.1.lift),
            best_glide: glide(best.0.lift, best.0.drag),
            trim: balanced.map(|(low, high)| {
                let share = low.moment / (low.moment - high.moment);
                let between = |from: f64, to: f64| from + (to - from) * share;
                glide(between(low.lift, high.lift), between(low.drag, high.drag))
            }),
            neutral_point: body.centre + main.axes.z_axis * behind,
            static_margin: behind * main.wing.shape().span / main.wing.area,
        })
        .filter(|it| it.neutral_point.is_finite())
    }
}

struct Tunnel<'a> {
    craft: &'a Craft,
    centre: DVec3,
    main: &'a MountedWing,
    wakes: &'a [(usize, usize)],
    air: FluidEnvironment,
    /// In kilograms for each cubic unit.
    density: f64,
}

impl<'a> Tunnel<'a> {
    fn new(
        craft: &'a Craft,
        centre: DVec3,
        main: &'a MountedWing,
        trial: &'a FlightConditions,
    ) -> Self {
        let (mut air, mut still) =
            (FluidEnvironment::new(Plane::Xz, trial.units_per_meter), Atmosphere::earth(1.0));
        (still.model, still.density) = (AtmosphereModel::Uniform, trial.density);
        air.add_atmosphere(still, Ground::flat(DVec3::ZERO, DVec3::Y));
        let density = trial.density * air.density_scale();
        Self { craft, centre, main, wakes: &trial.wakes, air, density }
    }

    fn sample(&self, angle_of_attack: f64) -> Sample {
        let ((sin, cos), axes) = (angle_of_attack.sin_cos(), self.main.axes);
        let mut body = RigidBody::new(1.0);
        body.motion.linear = axes * DVec3::new(0.0, -sin, -cos);
        let (velocity, mut total) = (body.motion.linear, Wrench::default());
        for (index, wing) in self.craft.wings.iter().enumerate() {
            let ahead = self.wakes.iter().find(|(behind, _)| *behind == index);
            let downwash = ahead.map_or(DVec3::ZERO, |&(_, ahead)| {
                self.craft.read_wing(ahead, &body, &self.air, 0.0).downwash_at(wing.position)
            });
            let motion = Twist { linear: velocity - downwash, angular: DVec3::ZERO };
            let own = wing.wing.sample(motion.seen_in(&wing.axes), self.density, wing.controls);
            let Wrench { force, torque } = own.turned(&wing.axes);
            total += Wrench::at(wing.position - self.centre, force);
            total.torque += torque;
        }
        for hull in &self.craft.hulls {
            total += hull.steady_drag(velocity, self.centre) * self.density;
        }
        Sample {
            lift: total.force.dot(axes * DVec3::new(0.0, cos, -sin)),
            drag: -total.force.dot(velocity),
            normal: total.force.dot(axes.y_axis),
            moment: total.torque.dot(axes.x_axis),
        }
    }
}
