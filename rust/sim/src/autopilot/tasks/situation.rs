//! What a task knows of its craft and of the world.

use std::ops::Deref;

use cozy_physics_core::frame::Frame;
use cozy_physics_core::orbit::Conic;
use cozy_physics_core::prediction::{Forces, InitialState};
use glam::{DMat3, DVec3};

use crate::autopilot::{Abilities, Bearings, Demand, Pointing};

/// The celestial body that a task is flown at.
#[derive(Clone, Copy, Debug)]
pub struct Planet {
    /// The distance from its centre to its ground, or to its sea if that is higher.
    pub radius: f64,
    /// The distance from its centre to the top of its air, or else 0.
    pub air_top: f64,
    /// The axis that it turns about, or else that orbits do.
    pub north: DVec3,
}

/// A docking port, in true coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Port {
    /// The frame that moves with it. It faces along −Z, with +Y up.
    pub frame: Frame,
    /// The middle of its craft.
    pub centre: DVec3,
    /// The distance from there that holds all of that craft.
    pub size: f64,
}

/// A craft and its surroundings, in true coordinates.
#[derive(Clone, Debug)]
pub struct Situation {
    /// The position of its centre of mass.
    pub position: DVec3,
    /// The velocity of its centre of mass, at the moment of `position`.
    pub velocity: DVec3,
    /// Its acceleration in free fall.
    pub gravity: DVec3,
    /// The frame of the ground. In a flat world it is the system's own.
    pub ground: Frame,
    /// None in a flat world, and in empty space.
    pub planet: Option<Planet>,
    /// From its centre of mass down to what it could land on, if that has been found.
    pub ground_distance: Option<f64>,
    /// From its centre of mass down to its lowest point.
    pub foot: f64,
    /// The distance from its centre of mass that holds all of it.
    pub size: f64,
    /// Its velocity through the air.
    pub air_velocity: DVec3,
    /// The dynamic pressure of `air_velocity`, in pascals.
    pub dynamic_pressure: f64,
    /// Its own port and the other, if it is to dock.
    pub ports: Option<[Port; 2]>,
    /// What a prediction of it starts from, if its task has asked.
    pub path: Option<(Forces, InitialState)>,
}

/// A [`Situation`], and what the autopilot knows by itself.
pub(super) struct FlightState<'a> {
    pub situation: &'a Situation,
    pub abilities: Abilities,
    pub time: f64,
    pub step: f64,
    pub is_flat: bool,
    pub units_per_meter: f64,
    /// The lead ship's axes.
    pub axes: DMat3,
    /// The angle by which it points wrong.
    pub error: f64,
    /// The acceleration by its engines in the last step, and the sum of all that they have given.
    pub thrust: DVec3,
    pub gained: DVec3,
    /// The acceleration that gravity and the main push do not explain, such as that of the wind.
    pub disturbance: DVec3,
}

impl Deref for FlightState<'_> {
    type Target = Situation;

    fn deref(&self) -> &Situation {
        self.situation
    }
}

impl FlightState<'_> {
    /// The craft's offset from the planet's centre.
    pub fn offset(&self) -> DVec3 {
        self.position - self.ground.origin.position
    }

    pub fn bearings(&self) -> Bearings {
        Bearings {
            offset: self.offset(),
            velocity: self.velocity - self.ground.origin.velocity,
            up: self.up(),
            to_target: DVec3::ZERO,
        }
    }

    /// The unit vector away from the planet, or else against gravity. It is zero where nothing
    /// pulls.
    pub fn up(&self) -> DVec3 {
        if self.planet.is_some() { self.offset() } else { -self.gravity }.normalize_or_zero()
    }

    /// The pull of the planet alone.
    pub fn pull(&self) -> f64 {
        (self.ground.origin.acceleration - self.gravity).dot(self.up())
    }

    /// Its conic under [`Self::pull`], if it had this `velocity` relative to the planet.
    pub fn conic(&self, velocity: DVec3) -> Conic {
        let offset = self.offset();
        Conic { gm: self.pull() * offset.length_squared(), offset, velocity }
    }

    pub fn ground_velocity(&self) -> DVec3 {
        self.velocity - self.ground.velocity_at(self.position)
    }

    /// How its velocity over the ground changes with the engines off, in axes that stay level.
    pub fn free_acceleration(&self) -> DVec3 {
        let (ground, velocity, up) = (&self.ground, self.ground_velocity(), self.up());
        let apparent = ground.vector_out(ground.apparent(
            ground.point_in(self.position),
            ground.vector_in(velocity),
            self.gravity,
        ));
        let curvature = self.planet.map_or(0.0, |_| self.offset().length().recip());
        apparent
            + up * (velocity.reject_from_normalized(up).length_squared() * curvature)
            + self.disturbance
    }

    /// The level way to a `point` of the ground's coordinates, round the planet, and how far above it is.
    pub fn way_to(&self, point: DVec3) -> (DVec3, f64) {
        let (up, goal) = (self.up(), self.ground.vector_out(point));
        if self.planet.is_none() {
            let offset = goal - self.offset();
            return (offset.reject_from_normalized(up), offset.dot(up));
        }
        let aside = goal.reject_from_normalized(up);
        let distance =
            aside.length().atan2(goal.dot(up)) * goal.length().min(self.offset().length());
        (aside.normalize_or_zero() * distance, goal.length() - self.offset().length())
    }

    /// The direction in which the main engines push.
    pub fn thrust_axis(&self) -> DVec3 {
        self.axes * self.abilities.axis
    }

    /// The seconds that the craft takes to lean into a correction.
    pub fn lean_time(&self) -> f64 {
        self.abilities.turn_time(0.15)
    }

    /// The seconds in which the throttle corrects an error of speed.
    pub fn throttle_time(&self) -> f64 {
        2.0 * self.step + 2.0 * self.abilities.main_lag
    }

    /// Points the main engines along `direction`, and has them give this `acceleration`.
    pub fn pushing(&self, direction: DVec3, acceleration: f64) -> Demand {
        let pointing = direction.try_normalize().map(|direction| Pointing {
            axis: self.abilities.axis,
            direction,
            ..Pointing::default()
        });
        Demand { pointing, main: acceleration, ..Demand::default() }
    }

    /// How much of its push a craft may use that is to point along `direction`: none beyond 45°.
    pub fn alignment(&self, direction: DVec3) -> f64 {
        ((self.thrust_axis().dot(direction.normalize_or_zero()) - 0.7) / 0.25).clamp(0.0, 1.0)
    }
}

/// Estimates [`FlightState::disturbance`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Disturbance {
    estimate: DVec3,
    /// The time, the velocity and the gravity at the last step.
    last: Option<(f64, DVec3, DVec3)>,
}

impl Disturbance {
    pub fn update(&mut self, flight: &FlightState) -> DVec3 {
        let last = self.last.replace((flight.time, flight.velocity, flight.gravity));
        let Some((time, velocity, gravity)) =
            last.filter(|(time, ..)| (0.5..1.5).contains(&((flight.time - time) / flight.step)))
        else {
            self.estimate = DVec3::ZERO;
            return self.estimate;
        };
        let (elapsed, abilities) = (flight.time - time, &flight.abilities);
        let is_by_main = abilities.main > 0.0 && flight.alignment(flight.thrust) > 0.0;
        let pushed = if is_by_main {
            flight.thrust.project_onto_normalized(flight.thrust_axis())
        } else {
            flight.thrust
        };
        let seen =
            (flight.velocity - velocity) / elapsed - gravity.midpoint(flight.gravity) - pushed;
        // More than this is a collision, or a script that has set the velocity.
        let most = 2.0 * (abilities.main + abilities.jets + flight.pull().abs());
        self.estimate = self
            .estimate
            .lerp(seen.clamp_length_max(most), (elapsed / flight.lean_time().max(0.2)).min(1.0));
        self.estimate
    }
}
