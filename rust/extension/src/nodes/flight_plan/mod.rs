//! `CozyFlightPlan2D` and `CozyFlightPlan3D`.

mod plan;

use cozy_physics_core::prediction::Burn;
use godot::prelude::*;
use plan::{AimTarget, FlightPlan, describe};

use super::class::*;
use super::gravity_body::GravityBody;
use super::trajectory::CozyTrajectory;
use crate::engine::{Dimension, Handle, report};

/// A ship or a bare point, and the burns that are planned for it.
///
/// It predicts, plans transfers and aims, from wherever the ship is when it is asked. It needs no
/// gravity field: in a flat world it uses the engine's own gravity.
#[class(base = RefCounted)]
pub struct CozyFlightPlan<D: Dimension> {
    plan: Locked<FlightPlan<D>>,
}

#[methods]
impl<D: Dimension> CozyFlightPlan<D> {
    /// A plan for `ship`, with its gravity scale, damping and hull.
    #[func]
    fn for_ship(ship: Option<Gd<D::RigidBody>>) -> Instance<Self> {
        let plan =
            FlightPlan { node: ship.map(|it| Handle::of(&it.upcast())), ..FlightPlan::default() };
        Self { plan: Locked::new(plan) }.into_object()
    }

    /// A plan for a point with this global `position` and `velocity`, in the world of `node`.
    /// `area_per_mass` is its drag coefficient times its area, over its mass.
    #[func]
    fn for_point(
        node: Option<Gd<D::Spatial>>,
        position: D::Vector,
        velocity: D::Vector,
        #[opt(default = 0.0)] area_per_mass: f64,
    ) -> Instance<Self> {
        let plan = FlightPlan {
            node: node.as_ref().map(Handle::of),
            start: Some((D::widen(position), D::widen(velocity))),
            area_per_mass: Some(area_per_mass),
            burns: Vec::new(),
        };
        Self { plan: Locked::new(plan) }.into_object()
    }

    /// Starts it from this global `position` and `velocity` from now on. A frozen ship can so stand
    /// for a gun's shells.
    #[func]
    fn set_start(&self, position: D::Vector, velocity: D::Vector) {
        self.plan.with(|plan| plan.start = Some((D::widen(position), D::widen(velocity))));
    }

    /// Plans a change of velocity at `time` on the field's clock: along the motion round the
    /// dominant body, out of the orbit's plane (not in 2D), and away from the body.
    #[func]
    fn add_burn(
        &self,
        this: InstanceId,
        time: f64,
        prograde: f64,
        #[opt(default = 0.0)] normal: f64,
        #[opt(default = 0.0)] radial: f64,
    ) {
        let added = self.plan.with(|plan| plan.add(Burn { time, prograde, normal, radial }));
        report::or_error(this, added.map_err(|reason| format!("add_burn: {reason}")));
    }

    /// Its burns in order, each with `time`, `prograde`, `normal` and `radial`.
    #[func]
    fn get_burns(&self) -> Array<VarDictionary> {
        self.burns().iter().map(describe).collect()
    }

    /// Removes every burn.
    #[func]
    fn clear_burns(&self) {
        self.plan.with(|plan| plan.burns.clear());
    }

    /// Gives the ship each burn whose time has come, removes it, and returns how many there were.
    /// Call it on every physics tick, and the ship follows the plan. End a time warp before a burn, or
    /// the burn is late by up to one warped tick.
    #[func]
    fn fly_due_burns(&self, this: InstanceId) -> i64 {
        let flown = self.plan.get().fly_due_burns(this);
        self.plan.with(|plan| plan.burns.drain(..flown.min(plan.burns.len())).len() as i64)
    }

    /// Its path for `duration` seconds, with the burns, relative to `body`. With a null `body`, the
    /// path is global.
    #[func]
    fn predict(
        &self,
        this: InstanceId,
        duration: f64,
        body: Option<Instance<GravityBody<D>>>,
    ) -> Instance<CozyTrajectory<D>> {
        CozyTrajectory::<D>::holding(self.plan.get().predict(this, duration, id_of(body)))
    }

    /// Adds the burn that takes it past `body`, `periapsis` from the centre; 0 is twice the radius.
    /// That is a moon, a sibling or the parent of the body that it orbits. It gives the burn,
    /// `arrival_time` and `found`; or `found` as false, and a `reason`.
    #[func]
    fn add_transfer(
        &self,
        this: InstanceId,
        body: Option<Instance<GravityBody<D>>>,
        #[opt(default = 0.0)] periapsis: f64,
    ) -> VarDictionary {
        let add = |burn| self.plan.with(|plan| plan.add(burn));
        self.plan.get().transfer(this, id_of(body), periapsis, add)
    }

    /// The launch at `speed` that hits a `target` which moves steadily over its ground. It gives
    /// `found`, the `velocity` that the gun adds, the `linear_velocity` to give a shell during a
    /// physics tick, and the `time` of flight. If `found` is false, `reason` is "out of range" or
    /// "blocked".
    #[func]
    fn aim(
        &self,
        this: InstanceId,
        target: D::Vector,
        target_velocity: D::Vector,
        speed: f64,
        #[opt(default = false)] high_arc: bool,
    ) -> VarDictionary {
        let target = AimTarget::Point(D::widen(target), D::widen(target_velocity));
        self.plan.get().aim(this, target, speed, high_arc)
    }

    /// As `aim`, for a target that flies a predicted `path`.
    #[func]
    fn aim_at_path(
        &self,
        this: InstanceId,
        path: Option<Instance<CozyTrajectory<D>>>,
        speed: f64,
        #[opt(default = false)] high_arc: bool,
    ) -> VarDictionary {
        let target = AimTarget::Path(path.and_then(|it| CozyTrajectory::<D>::of(&it).path.clone()));
        self.plan.get().aim(this, target, speed, high_arc)
    }
}

impl<D: Dimension> CozyFlightPlan<D> {
    pub fn burns(&self) -> Vec<Burn> {
        self.plan.with(|plan| plan.burns.clone())
    }
}
